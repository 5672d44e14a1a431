/* Loads materials and prints their shaders. */
#ifndef MOTE_TESTS_SHADE_SHADED_H
#define MOTE_TESTS_SHADE_SHADED_H

#include "support/test.h"

/* In the text, ' stands for ". It must have no errors. */
mote_effect *shaded_load(const char *json);
/* To be freed. */
char *shaded_source(const mote_shader *shader, mote_dialect dialect, mote_shader_stage stage);

#endif

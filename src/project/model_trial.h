/* Assimp can crash or hang on a damaged model, so another run of mote reads each one first. */
#ifndef MOTE_PROJECT_MODEL_TRIAL_H
#define MOTE_PROJECT_MODEL_TRIAL_H

#include "asset/assets.h"

/* That run's arguments are this word and the model's path. */
#define MOTE_MODEL_TRIAL_WORD "--try-model"

/* Names the program to run, before any load. The text must last as long as there are loads. */
void mote_model_trial_use(const char *program);

/* For mote_asset_cache_isolate. With no program, or one that cannot start, every model passes. */
mote_model_trial mote_try_model;

/* The whole of that run. */
_Noreturn void mote_model_trial_serve(const char *path);

#endif

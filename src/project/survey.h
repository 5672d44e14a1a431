/* Which part of an effect's time is worth showing or measuring, found by playing it. */
#ifndef MOTE_PROJECT_SURVEY_H
#define MOTE_PROJECT_SURVEY_H

#include "project/play.h"

/* All in seconds. */
typedef struct mote_survey {
  bool endless;
  double settled; /* when an endless effect has reached its steady state; 0 for a one-shot */
  double length;  /* all of a one-shot, or a whole number of an endless effect's longest cycle */
  double fullest; /* the instant that shows most */
} mote_survey;

mote_survey mote_survey_effect(mote_effect *effect, const mote_play *play);

#endif

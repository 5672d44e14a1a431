/* Chooses the `quality` that holds a frame rate.
 *
 * Quality thins births, so a change shows in the frame time only as the older particles die. After
 * each change it waits for that before it judges again. */
#ifndef MOTE_VIEWER_MODEL_AUTO_QUALITY_H
#define MOTE_VIEWER_MODEL_AUTO_QUALITY_H

#define MOTE_AUTO_QUALITY_FLOOR 0.05

/* It smooths the time that frames take, and compares that with the budget. It lowers the quality
 * soon after frames become too long, and raises it only after they have been short for a while. */
typedef struct mote_auto_quality {
  double budget;     /* seconds for a frame */
  double quality;    /* MOTE_AUTO_QUALITY_FLOOR..1 */
  double average;    /* seconds that a frame has taken lately */
  double waited;     /* seconds since the last change */
  double slow, fast; /* seconds for which frames have been too long, or short */
  double peak;       /* of `average`, while they have been short */
  double patience;   /* seconds for which frames must be short before a rise */
  int direction;     /* of the last change */
} mote_auto_quality;

mote_auto_quality mote_auto_quality_start(double target_fps);

/* One frame took `work` seconds to make, `elapsed` after the last. `lag` is how long the effect's
 * particles live. */
void mote_auto_quality_observe(mote_auto_quality *auto_quality, double work, double elapsed,
                               double lag);

#endif

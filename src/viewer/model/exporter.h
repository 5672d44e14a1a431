/* The export dialog without its controls. No GL. */
#ifndef MOTE_VIEWER_MODEL_EXPORTER_H
#define MOTE_VIEWER_MODEL_EXPORTER_H

#include "viewer/model/export_form.h"
#include "viewer/model/export_job.h"

typedef enum mote_export_step {
  MOTE_EXPORT_IDLE,
  MOTE_EXPORT_WANTED, /* it starts once there is a plan */
  MOTE_EXPORT_ASKING, /* whether to replace the files that `message` names */
  MOTE_EXPORT_RUNNING,
  MOTE_EXPORT_CANCELLING,
  /* These three are as idle, with a `message`. */
  MOTE_EXPORT_DONE,
  MOTE_EXPORT_CANCELLED,
  MOTE_EXPORT_FAILED
} mote_export_step;

/* The dialog has no drawing and no checks of its own: it runs the command that it shows. Soon after
 * each change it makes a dry run, whose plan gives the framing, the times and any objection. While
 * it is open it steers the playback's camera, so that a frame inside the picture shows exactly what
 * will be exported. */
typedef struct mote_exporter {
  bool open;
  mote_export_form form;
  char *program;
  void (*wake)(void);
  char *effect_path; /* that the form was last fitted to */

  mote_strings words;
  char *command;   /* the words, for a shell; NULL while there is an obstacle */
  unsigned loads;  /* of the playback's, when the command was made */
  double plan_due; /* when to make the dry run; infinite once it has started */
  mote_export_job *planner;
  bool has_plan; /* for this command; an older one stays in `plan` meanwhile */
  mote_export_plan plan;
  char problem[MOTE_EXPORT_MESSAGE_SIZE]; /* why there will be no plan, or empty */

  mote_view shown;   /* what the playback was last given: the form's view, widened */
  float widening;    /* 0 if it has been given none */
  double shown_time; /* the fullest instant, once the playback has been sent there; or NAN */

  mote_export_step step;
  mote_export_job *job;
  mote_export_news news; /* of the job */
  bool ruinous;          /* its dry run or its job has said so */
  double began;          /* when its first frame was drawn */
  char *saved;           /* what to say if it succeeds */
  char message[2 * MOTE_EXPORT_MESSAGE_SIZE];
} mote_exporter;

/* `program` is the path of mote. `wake` is called, on another thread, when an update is due. */
void mote_exporter_start(mote_exporter *exporter, const char *program, void (*wake)(void));
void mote_exporter_stop(mote_exporter *exporter); /* cancels any export */

/* An export that is running goes on after the dialog has closed. */
void mote_exporter_open(mote_exporter *exporter, mote_playback *playback);
void mote_exporter_close(mote_exporter *exporter, mote_playback *playback);

/* Call it once a frame. `widening` is the picture's height over the frame's. Returns when it needs
 * to be called again at the latest. */
double mote_exporter_update(mote_exporter *exporter, mote_playback *playback, float widening,
                            double now);

/* Also the answer "yes" to the question of replacing files. */
void mote_exporter_export(mote_exporter *exporter, mote_playback *playback);
void mote_exporter_cancel(mote_exporter *exporter);
bool mote_exporter_is_busy(const mote_exporter *exporter);

#endif

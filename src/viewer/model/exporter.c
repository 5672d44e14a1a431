#include "viewer/model/exporter.h"

#include "base/path.h"
#include "export/writer.h"
#include "lint/ruin.h"
#include "os/command_line.h"
#include "os/output.h"
#include "sim/inspect.h"
#include "viewer/model/host.h"

#include <stdlib.h>
#include <string.h>

#define PLAN_DELAY 0.25 /* seconds without a change, so that a drag makes one dry run */

static const char STOPPED[] = "The export stopped without a reason. It may have run out of memory.";

void mote_exporter_start(mote_exporter *exporter, const char *program, void (*wake)(void)) {
  *exporter = (mote_exporter){.program = mote_heap_format("%s", program),
                              .wake = wake,
                              .plan_due = INFINITY,
                              .shown_time = NAN};
  mote_export_form_start(&exporter->form);
}

static void forget_plan(mote_exporter *exporter, double due) {
  mote_export_job_stop(exporter->planner);
  exporter->planner = NULL;
  exporter->has_plan = false;
  exporter->plan_due = due;
  exporter->problem[0] = '\0';
}

static void forget_command(mote_exporter *exporter) {
  forget_plan(exporter, INFINITY);
  mote_strings_clear(&exporter->words);
  free(exporter->command);
  exporter->command = NULL;
}

void mote_exporter_stop(mote_exporter *exporter) {
  mote_export_job_stop(exporter->job);
  forget_command(exporter);
  mote_export_form_stop(&exporter->form);
  free(exporter->program);
  free(exporter->effect_path);
  free(exporter->saved);
}

bool mote_exporter_is_busy(const mote_exporter *exporter) {
  return exporter->job || exporter->step == MOTE_EXPORT_WANTED;
}

void mote_exporter_open(mote_exporter *exporter, mote_playback *playback) {
  mote_export_form *form = &exporter->form;
  exporter->open = true;
  form->view = mote_stage_view(playback->stage);
  form->framing = playback->settings.has_view ? MOTE_FRAMING_VIEW : MOTE_FRAMING_AUTOMATIC;
  form->fullest = !playback->transport.paused || playback->transport.time == 0;
  exporter->shown_time = NAN;
  /* An export has the effect where the file puts it. */
  if (playback->swinging) {
    mote_playback_toggle_swing(playback);
  }
  if (mote_v3_length(playback->anchor) > 0) {
    mote_playback_place(playback, mote_v3(0, 0, 0));
    mote_playback_seek(playback, playback->transport.time);
  }
}

void mote_exporter_close(mote_exporter *exporter, mote_playback *playback) {
  if (exporter->widening > 0) {
    mote_playback_set_view(playback, &exporter->form.view);
    playback->settings.has_view = exporter->form.framing != MOTE_FRAMING_AUTOMATIC;
  }
  exporter->open = false;
  exporter->widening = 0;
  exporter->step = exporter->job ? exporter->step : MOTE_EXPORT_IDLE;
  playback->changed = true;
  forget_command(exporter);
}

/* ---- Keeping in step with the playback ---- */

static void suit_effect(mote_exporter *exporter, const mote_playback *playback) {
  if (!exporter->effect_path || strcmp(exporter->effect_path, playback->path) != 0) {
    free(exporter->effect_path);
    exporter->effect_path = mote_heap_format("%s", playback->path);
    mote_timing timing = mote_instance_timing(mote_stage_world(playback->stage),
                                              mote_stage_instance(playback->stage));
    exporter->form.loop = !isfinite(timing.end);
    exporter->plan.frames = 0;
    mote_export_form_set_name(&exporter->form, "");
    if (exporter->step == MOTE_EXPORT_WANTED) { /* it was another effect that was wanted */
      exporter->step = MOTE_EXPORT_IDLE;
    }
  }
}

static bool is_same_point(mote_vec3 a, mote_vec3 b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_same_view(const mote_view *a, const mote_view *b) {
  return is_same_point(a->position, b->position) && is_same_point(a->target, b->target) &&
         a->fov == b->fov && a->height == b->height && a->orthographic == b->orthographic;
}

/* Moving the camera, or the playhead of a still, takes over from what mote had chosen. */
static void follow_user(mote_exporter *exporter, const mote_playback *playback) {
  mote_export_form *form = &exporter->form;
  const mote_stage_settings *settings = &playback->settings;
  if (!settings->has_view) {
    form->framing = MOTE_FRAMING_AUTOMATIC;
    form->view = mote_stage_view(playback->stage);
  } else if (exporter->widening > 0 && !is_same_view(&settings->view, &exporter->shown)) {
    mote_view moved = settings->view;
    bool orbits = is_same_point(moved.target, form->view.target) &&
                  mote_v3_length(mote_v3_sub(mote_view_frame(&moved).axis[2],
                                             mote_view_frame(&form->view).axis[2])) > 1e-4f;
    form->framing =
        form->framing == MOTE_FRAMING_ANGLE && orbits ? form->framing : MOTE_FRAMING_VIEW;
    moved.fov = form->view.fov;
    moved.height /= exporter->widening;
    form->view = moved;
  }
  if (form->kind != MOTE_EXPORT_STILL || !form->fullest) {
    exporter->shown_time = NAN;
  } else if (!isnan(exporter->shown_time)) {
    form->fullest = playback->transport.time == exporter->shown_time;
  }
}

static void show_plan(mote_exporter *exporter, mote_playback *playback, float widening) {
  mote_export_form *form = &exporter->form;
  const mote_stage_camera *camera = mote_playback_effect(playback)->stage->camera;
  if (exporter->has_plan && form->framing != MOTE_FRAMING_VIEW) {
    mote_uniforms now = mote_stage_uniforms(playback->stage);
    bool may_move = form->framing == MOTE_FRAMING_AUTOMATIC && mote_camera_is_placed(camera);
    form->view = mote_framing_apply(&exporter->plan.view, may_move ? camera : NULL, &now);
  }
  exporter->widening = widening;
  exporter->shown = form->view;
  mote_view_widen(&exporter->shown, widening);
  if (!playback->settings.has_view || !is_same_view(&playback->settings.view, &exporter->shown)) {
    mote_playback_set_view(playback, &exporter->shown);
  }
  if (exporter->has_plan && form->kind == MOTE_EXPORT_STILL && form->fullest &&
      exporter->shown_time != exporter->plan.time) {
    exporter->shown_time = exporter->plan.time;
    playback->transport.paused = true;
    mote_playback_seek(playback, exporter->plan.time);
  }
}

/* ---- Planning ---- */

/* Why no command would give what is on show, or NULL. */
static const char *find_obstacle(const mote_exporter *exporter, const mote_playback *playback) {
  if (playback->status.failed) {
    return "The file has errors. Mend them first.";
  }
  if (!mote_playback_effect(playback)) {
    return "Open an effect first.";
  }
  if (playback->status.unsaved) {
    return "An export is made from the file, and your last edit is not saved there.";
  }
  char *output = mote_export_form_output(&exporter->form, playback->path);
  char *numbered = mote_sequence_path(output, 0);
  bool mistaken = numbered && exporter->form.kind != MOTE_EXPORT_SEQUENCE;
  free(numbered);
  free(output);
  return mistaken ? "A name or folder with %d in it stands for a sequence. Choose another." : NULL;
}

/* An answer about files, or a result, was for the command as it was. */
static void drop_answer(mote_exporter *exporter) {
  exporter->step = mote_exporter_is_busy(exporter) ? exporter->step : MOTE_EXPORT_IDLE;
}

static void make_command(mote_exporter *exporter, mote_playback *playback, double now) {
  const char *obstacle = find_obstacle(exporter, playback);
  if (obstacle) {
    forget_command(exporter);
    drop_answer(exporter);
    snprintf(exporter->problem, sizeof exporter->problem, "%s", obstacle);
    return;
  }
  mote_strings_clear(&exporter->words);
  mote_export_form_words(&exporter->form, playback, &exporter->words);
  char *command = mote_shell_line(&exporter->words);
  if (!exporter->command || strcmp(command, exporter->command) != 0 ||
      exporter->loads != playback->status.loads) {
    forget_plan(exporter, now + (exporter->command ? PLAN_DELAY : 0));
    drop_answer(exporter);
    playback->changed = true; /* the picture shows the background and the glow */
  }
  free(exporter->command);
  exporter->command = command;
  exporter->loads = playback->status.loads;
}

static mote_ruin find_ruin(const mote_playback *playback) {
  const mote_effect *effect = mote_playback_effect(playback);
  float *params = mote_heap_array((size_t)effect->param_count + 1, 4 * sizeof *params);
  for (int i = 0; i < effect->param_count; i++) {
    mote_stage_settings_param_values(&playback->settings, effect, &effect->params[i],
                                     params + 4 * i);
  }
  mote_ruin ruin =
      mote_ruin_find(effect, params, (float)playback->settings.play->quality, NULL, NULL);
  free(params);
  return ruin;
}

/* A dry run plays the effect unthinned, so that of a ruinous one waits to be asked for. */
static void start_plan(mote_exporter *exporter, const mote_playback *playback) {
  mote_ruin ruin = exporter->step == MOTE_EXPORT_WANTED ? (mote_ruin){0} : find_ruin(playback);
  exporter->plan_due = INFINITY;
  if (*ruin.text) {
    snprintf(exporter->problem, sizeof exporter->problem,
             "This effect reaches %s, so an export may take minutes and gigabytes. Press Export to "
             "go ahead.",
             ruin.text);
  } else {
    exporter->planner =
        mote_export_job_start(exporter->program, &exporter->words, "--dry-run", exporter->wake);
  }
}

static void make_plan(mote_exporter *exporter, const mote_playback *playback, double now) {
  if (now >= exporter->plan_due) {
    start_plan(exporter, playback);
  }
  if (!exporter->planner) {
    return;
  }
  mote_export_news news = mote_export_job_news(exporter->planner);
  exporter->ruinous = news.ruinous;
  if (!news.ended) {
    return;
  }
  exporter->has_plan = mote_export_job_stop(exporter->planner) && news.has_plan;
  exporter->planner = NULL;
  if (exporter->has_plan) {
    exporter->plan = news.plan;
  } else {
    snprintf(exporter->problem, sizeof exporter->problem, "%s", *news.error ? news.error : STOPPED);
  }
}

/* ---- Exporting ---- */

/* Words the question and returns true, if any file would be replaced. */
static bool would_replace(mote_exporter *exporter, const char *output) {
  bool numbered = exporter->form.kind == MOTE_EXPORT_SEQUENCE;
  mote_strings taken = {0};
  for (int i = 0; i < (numbered ? exporter->plan.frames : 2); i++) {
    char *path = numbered ? mote_sequence_path(output, i)
                          : mote_heap_format("%s", i ? exporter->plan.atlas : output);
    if (*path && !mote_path_is_free(path)) {
      mote_strings_add(&taken, mote_path_name(path));
    }
    free(path);
  }
  size_t count = taken.count;
  if (count == 1) {
    snprintf(exporter->message, sizeof exporter->message, "%s is there already. Replace it?",
             taken.items[0]);
  } else if (count > 1) {
    snprintf(exporter->message, sizeof exporter->message, "%s %s %s are there already. Replace %s?",
             taken.items[0], count > 2 ? "to" : "and", taken.items[count - 1],
             count > 2 ? "them all" : "them");
  }
  mote_strings_clear(&taken);
  return count > 0;
}

static char *describe_result(const mote_exporter *exporter, const char *output) {
  const mote_export_plan *plan = &exporter->plan;
  if (exporter->form.kind != MOTE_EXPORT_SEQUENCE) {
    return mote_heap_format("%s %s%s%s", MOTE_IN_BROWSER ? "Downloaded" : "Saved",
                            MOTE_IN_BROWSER ? mote_path_name(output) : output,
                            *plan->atlas ? " and " : "", mote_path_name(plan->atlas));
  }
  if (MOTE_IN_BROWSER) {
    return mote_heap_format("Downloaded %d frame%s", plan->frames, plan->frames == 1 ? "" : "s");
  }
  char *next = mote_sequence_path(output, plan->frames);
  char *text = mote_heap_format(
      "Saved %d frame%s in %.*s%s", plan->frames, plan->frames == 1 ? "" : "s",
      (int)(mote_path_name(next) - next), next,
      mote_path_is_free(next) ? "" : ", where later frames of an earlier export remain.");
  free(next);
  return text;
}

static void run(mote_exporter *exporter, bool may_replace) {
  char *output = mote_export_form_output(&exporter->form, exporter->effect_path);
  if (!may_replace && !MOTE_IN_BROWSER && would_replace(exporter, output)) {
    exporter->step = MOTE_EXPORT_ASKING;
  } else {
    exporter->step = MOTE_EXPORT_RUNNING;
    exporter->news = (mote_export_news){0};
    free(exporter->saved);
    exporter->saved = describe_result(exporter, output);
    exporter->job =
        mote_export_job_start(exporter->program, &exporter->words, "--progress", exporter->wake);
  }
  free(output);
}

void mote_exporter_export(mote_exporter *exporter, mote_playback *playback) {
  if (exporter->step == MOTE_EXPORT_ASKING) {
    run(exporter, true);
  } else if (!exporter->job && exporter->command) {
    exporter->step = MOTE_EXPORT_WANTED;
    /* The command must hold still until it has been planned. */
    playback->transport.paused |=
        exporter->form.kind == MOTE_EXPORT_STILL || !playback->seed_locked;
    if (*exporter->problem) {
      forget_plan(exporter, 0); /* its cause may have gone */
    }
  }
}

void mote_exporter_cancel(mote_exporter *exporter) {
  if (exporter->job) {
    mote_export_job_cancel(exporter->job);
  } else if (exporter->planner) {
    forget_plan(exporter, 0); /* it may be one that runs only when asked for */
  }
  exporter->step = exporter->job ? MOTE_EXPORT_CANCELLING : MOTE_EXPORT_IDLE;
}

static void follow_job(mote_exporter *exporter, double now) {
  exporter->began = exporter->news.total ? exporter->began : now;
  exporter->news = mote_export_job_news(exporter->job);
  const mote_export_news *news = &exporter->news;
  exporter->ruinous |= news->ruinous;
  if (!news->ended) {
    return;
  }
  bool succeeded = mote_export_job_stop(exporter->job);
  exporter->job = NULL;
  if (succeeded) {
    exporter->step = MOTE_EXPORT_DONE;
    snprintf(exporter->message, sizeof exporter->message, "%s%s%s", exporter->saved,
             *news->warning ? "\n" : "", news->warning);
  } else if (exporter->step == MOTE_EXPORT_CANCELLING) {
    exporter->step = MOTE_EXPORT_CANCELLED;
    snprintf(exporter->message, sizeof exporter->message, "Cancelled. No file was changed.");
  } else {
    exporter->step = MOTE_EXPORT_FAILED;
    snprintf(exporter->message, sizeof exporter->message, "%s",
             *news->error ? news->error : STOPPED);
  }
}

double mote_exporter_update(mote_exporter *exporter, mote_playback *playback, float widening,
                            double now) {
  if (exporter->job) {
    follow_job(exporter, now);
  }
  if (!exporter->open) {
    return INFINITY;
  }
  bool has_effect = mote_playback_effect(playback) != NULL;
  if (has_effect) {
    suit_effect(exporter, playback);
    follow_user(exporter, playback);
  }
  make_command(exporter, playback, now);
  make_plan(exporter, playback, now);
  if (has_effect) {
    show_plan(exporter, playback, widening);
  }
  bool edits_saved = playback->status.orders_done == playback->orders_given;
  if (exporter->step == MOTE_EXPORT_WANTED && *exporter->problem) {
    exporter->step = MOTE_EXPORT_IDLE;
  } else if (exporter->step == MOTE_EXPORT_WANTED && exporter->has_plan && edits_saved) {
    run(exporter, false);
  }
  return exporter->plan_due;
}

#include "viewer/viewer.h"

#include "asset/assets.h"
#include "base/hash.h"
#include "os/platform.h"
#include "os/terminal.h"
#include "project/find.h"
#include "project/model_trial.h"
#include "sim/inspect.h"
#include "viewer/panels/panels.h"
#include "viewer/probe.h"
#include "viewer/shortcuts.h"
#include "viewer/stage_image.h"

#include <stdlib.h>

#define ASSET_CACHE_BYTES ((size_t)256 << 20)
#define SMOOTHING 0.1

/* A popup takes this many frames to find its size and appear. */
enum { SETTLING_FRAMES = 3 };

struct mote_viewer {
  const mote_viewer_options *options;
  mote_asset_cache *cache;
  mote_load_options loading;
  mote_app app;
  mote_stage_image picture;
  const char *probe;
  mote_text marks;
  double shortest_frame, last_frame;
  int frames_due;
  bool animated; /* the last frame was one of a run */
  unsigned loads_seen, notices_seen, faults_seen;
  uint32_t errors_printed; /* their hash */
  bool sets_checked;
  int status;
};

/* A file that is listed already may be listed by another path. */
static const char *listed_path(const mote_listing *listing, const char *path) {
  mote_disk_entry wanted = mote_entry_at(path);
  for (size_t i = 0; wanted.inode && i < listing->count; i++) {
    mote_disk_entry listed = mote_entry_at(listing->items[i].path);
    if (listed.device == wanted.device && listed.inode == wanted.inode) {
      return listing->items[i].path;
    }
  }
  return path;
}

static void take_drops(mote_app *app) {
  mote_strings *drops = mote_window_drops(app->window);
  mote_found found = {0};
  for (size_t i = 0; i < drops->count; i++) {
    mote_library_add(app->library, drops->items[i]);
  }
  if (drops->count) {
    mote_find_effects((const char *const *)drops->items, drops->count, true, &found);
    if (found.files.count) {
      mote_app_open(app, listed_path(&app->listing, found.files.items[0]), 0);
    } else {
      mote_app_say(app, "There are no effects in %s", drops->items[0]);
    }
  }
  mote_found_clear(&found);
  mote_strings_clear(drops);
}

/* Among several effects, a --set is meant for those that have the param. */
static void check_sets(mote_viewer *v, const mote_effect *effect) {
  const mote_viewer_options *options = v->options;
  v->sets_checked = true;
  if (options->path_count == 1 && mote_entry_at(options->paths[0]).kind == MOTE_ENTRY_FILE) {
    v->status = mote_play_check(options->play, effect);
  }
}

static void print_new_errors(mote_viewer *v) {
  const mote_loaded *failed = v->app.playback.status.failed;
  const mote_report *report = failed ? failed->document->report : NULL;
  uint32_t errors = 0;
  for (size_t i = 0; i < mote_report_count(report); i++) {
    errors = mote_hash_text(errors, mote_report_diagnostic(report, i)->text);
  }
  if (errors != v->errors_printed) {
    v->errors_printed = errors;
    mote_print_report(stderr, report);
  }
}

static bool collect_from_threads(mote_viewer *v) {
  mote_app *app = &v->app;
  const mote_status *status = &app->playback.status;
  bool has_news = mote_playback_collect(&app->playback);
  has_news |= mote_library_collect(app->library, &app->listing);
  if (status->notices != v->notices_seen) {
    v->notices_seen = status->notices;
    app->ui.now = mote_clock_seconds();
    const mote_fault *fault = &status->fault;
    if (fault->count == v->faults_seen ||
        !mote_ui_typing_resume(&app->ui, fault->expression, fault->start, fault->end,
                               fault->message)) {
      mote_app_say(app, "%s", status->notice);
    }
    v->faults_seen = fault->count;
  }
  if (status->loads != v->loads_seen) {
    v->loads_seen = status->loads;
    mote_library_focus(app->library, app->playback.path);
  }
  if (has_news) {
    print_new_errors(v);
  }
  if (status->good && !v->sets_checked) {
    check_sets(v, status->good->document->effect);
  }
  if (!app->playback.path && app->listing.count && !MOTE_IN_BROWSER) { /* a page chooses */
    mote_app_browse(app, 1);
  }
  return has_news;
}

static void adjust_quality(mote_viewer *v, double work, double elapsed) {
  mote_playback *playback = &v->app.playback;
  mote_auto_quality *auto_quality = &v->app.auto_quality;
  if (auto_quality->budget > 0 && mote_playback_is_running(playback)) {
    mote_timing timing = mote_instance_timing(mote_stage_world(playback->stage),
                                              mote_stage_instance(playback->stage));
    double lag = fmin(timing.settle, timing.end) / playback->transport.speed;
    mote_auto_quality_observe(auto_quality, work, elapsed, lag);
    playback->settings.quality = (float)(auto_quality->quality * v->options->play->quality);
  }
}

static void play_sounds(mote_app *app) {
  bool allowed = mote_window_may_sound(app->window);
  mote_effect *effect = allowed ? mote_stage_effect(app->playback.stage) : NULL;
  float volume = 0;
  if (effect && effect->stage->music.sound) {
    mote_uniforms uniforms = mote_stage_uniforms(app->playback.stage);
    volume = (float)mote_value_uniform(&effect->stage->music_volume, &uniforms);
  }
  mote_audio_play_music(app->audio, effect, volume,
                        app->playback.transport.paused || app->silenced);
  mote_cue_player_run(&app->cues, &app->playback, allowed && !app->silenced ? app->audio : NULL);
}

/* Returns whether the camera is walking. */
static bool take_keys(mote_app *app, const mote_input_frame *input, double elapsed) {
  if (app->pending.dragging && input->im.key == MOTE_IM_KEY_ESCAPE) {
    mote_app_cancel_drag(app);
  }
  if (app->ui.typing.id || mote_im_is_typing() || app->pending.dragging || app->pending.cancelled) {
    return false;
  }
  for (int i = 0; i < input->key_count; i++) {
    mote_shortcut_press(app, &input->keys[i]);
  }
  return mote_shortcut_walk(app, elapsed);
}

static void note_costs(mote_costs *costs, double simulation, double interval) {
  double weight = costs->interval > 0 ? SMOOTHING : 1;
  costs->simulation += (simulation - costs->simulation) * weight;
  costs->interval += (interval - costs->interval) * weight;
}

static void draw_frame(mote_viewer *v, double now) {
  mote_app *app = &v->app;
  mote_playback *playback = &app->playback;
  double elapsed = v->animated ? now - v->last_frame : 0;
  bool focusing = app->ui.typing.id && app->ui.typing.frames_to_focus > 0;
  mote_input_frame input = mote_window_take_input(app->window, focusing);
  input.im.seconds = (float)(now - v->last_frame);
  v->last_frame = now;

  app->ui.now = now;
  app->ui.input = input.im;
  bool walking = take_keys(app, &input, elapsed);
  take_drops(app);
  mote_playback_advance(playback, elapsed);
  mote_ui_begin(&app->ui, &input.im, now);
  mote_panels_draw(app);
  if (!input.im.buttons[MOTE_BUTTON_LEFT]) {
    mote_app_end_drag(app);
  }
  mote_playback_sync(playback);
  play_sounds(app);

  mote_stage_image_show(&v->picture, app, &input);
  if (app->wants_screenshot) {
    app->wants_screenshot = false;
    mote_stage_image_save(&v->picture, app);
  }
  mote_ui_end(&app->ui);
  if (elapsed > 0 && mote_playback_is_running(playback)) {
    note_costs(&app->costs, playback->update_seconds, elapsed);
    adjust_quality(v, mote_stage_image_finish(app) - now, elapsed);
  }
  mote_window_present(app->window);

  v->animated = walking || mote_playback_is_running(playback);
  v->frames_due -= v->frames_due > 0;
  if (v->probe) {
    bool idle = !v->frames_due && !mote_window_has_input(app->window);
    mote_probe_write(v->probe, app, &v->marks, idle);
  }
}

double mote_viewer_next_frame(const mote_viewer *v) {
  if (!mote_window_wants_frame(v->app.window)) {
    return INFINITY;
  }
  double wanted = v->animated || v->frames_due ? 0 : v->app.ui.wake_at;
  return fmax(wanted, v->last_frame + v->shortest_frame);
}

bool mote_viewer_is_running(const mote_viewer *v) {
  return !v->app.quitting && !mote_window_is_closing(v->app.window) && v->status == MOTE_EXIT_OK;
}

void mote_viewer_turn(mote_viewer *v, bool woken) {
  if (collect_from_threads(v) || woken || mote_window_has_input(v->app.window)) {
    v->frames_due = SETTLING_FRAMES;
  }
  double now = mote_clock_seconds();
  if (now >= mote_viewer_next_frame(v)) {
    draw_frame(v, now);
  }
}

mote_app *mote_viewer_app(mote_viewer *v) { return &v->app; }

void mote_viewer_drop_graphics(mote_viewer *v) {
  mote_target_destroy(&v->picture.target);
  mote_painter_destroy(v->picture.painter);
  v->picture.painter = NULL;
  mote_gallery_destroy(v->app.gallery);
  v->app.gallery = mote_gallery_create(&v->loading);
  mote_im_drop_graphics();
}

bool mote_viewer_make_graphics(mote_viewer *v) {
  v->picture.painter = mote_painter_create(mote_window_loader);
  return v->picture.painter != NULL;
}

static void start_app(mote_viewer *v) {
  const mote_load_options *loading = &v->loading;
  const mote_viewer_options *options = v->options;
  mote_app *app = &v->app;
  app->loading = loading;
  app->panels = !options->no_ui;
  app->fill.share = 1;
  app->ui.marks = v->probe ? &v->marks : NULL;
  app->audio = mote_audio_create();
  app->library = mote_library_start(loading, options->profile, mote_window_wake);
  if (options->target_fps > 0) {
    app->auto_quality = mote_auto_quality_start(options->target_fps);
  }
  mote_playback_start(&app->playback, loading, options->play, mote_window_wake);
  app->playback.transport.paused = options->paused;
  for (size_t i = 0; i < options->path_count; i++) {
    mote_library_add(app->library, options->paths[i]);
  }
  app->home_folder = options->folder;
  mote_panels_start(app);
  draw_frame(v, mote_clock_seconds()); /* which measures the picture that the effect must fit */
  if (options->first) {
    mote_app_open(app, options->first, options->time);
  }
}

static void stop_app(mote_app *app) {
  mote_app_end_drag(app);
  mote_panels_stop(app);
  mote_audio_destroy(app->audio);
  mote_playback_stop(&app->playback);
  mote_library_stop(app->library);
  mote_listing_clear(&app->listing);
  free(app->selected);
  mote_changes_clear(&app->pending.changes);
}

static void prepare_loading(mote_viewer *v) {
  v->cache = mote_asset_cache_create(ASSET_CACHE_BYTES);
  if (!v->cache) {
    mote_heap_exhausted();
  }
  mote_asset_cache_isolate(v->cache, mote_try_model);
  v->loading = mote_default_load_options();
  mote_asset_hooks(&v->loading, v->cache);
  v->loading.load_stage = true;
}

mote_viewer *mote_viewer_start(const mote_viewer_options *options, mote_window *window) {
  mote_viewer *v = mote_heap_array(1, sizeof *v);
  if (!mote_viewer_make_graphics(v)) {
    free(v);
    return NULL;
  }
  v->options = options;
  v->app.window = window;
  v->probe = getenv("MOTE_VIEW_PROBE");
  /* A little faster than the screen, for where the driver does not wait for it. */
  v->shortest_frame = 0.9 / fmax(mote_window_refresh_rate(), options->target_fps);
  prepare_loading(v);
  start_app(v);
  return v;
}

int mote_viewer_stop(mote_viewer *v) {
  int status = v->status;
  stop_app(&v->app);
  mote_asset_cache_destroy(v->cache);
  mote_target_destroy(&v->picture.target);
  mote_painter_destroy(v->picture.painter);
  mote_text_destroy(&v->marks);
  free(v);
  return status;
}

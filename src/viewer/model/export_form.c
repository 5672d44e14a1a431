#include "viewer/model/export_form.h"

#include "base/number.h"
#include "base/path.h"
#include "os/platform.h"

#include <stdlib.h>
#include <string.h>

/* Enough for any time on the ruler, and few enough to hide the rounding of a sum. */
enum { TIME_DIGITS = 12, LENS_DIGITS = 6 };

static const char *const extensions[] = {".png", ".png", ".gif", ".webp", "_%04d.png"};

/* So that the command can be run from any folder. */
static char *absolute(const char *path) {
  char *here = mote_path_is_absolute(path) ? NULL : mote_real_path(".");
  char *whole = here ? mote_heap_format("%s/%s", here, path) : mote_heap_format("%s", path);
  free(here);
  return whole;
}

void mote_export_form_start(mote_export_form *form) {
  *form =
      (mote_export_form){.kind = MOTE_EXPORT_SHEET,
                         .formats = {[MOTE_EXPORT_STILL] = {1280, 720, .supersample = 2},
                                     [MOTE_EXPORT_SHEET] = {256, 256, .padding = 2,
                                                            .supersample = 2, .transparent = true},
                                     [MOTE_EXPORT_GIF] = {480, 360, .supersample = 1, .fps = 25},
                                     [MOTE_EXPORT_WEBP] = {640, 480, .supersample = 1, .fps = 30},
                                     [MOTE_EXPORT_SEQUENCE] = {512, 512, .supersample = 1,
                                                               .fps = 30, .transparent = true}},
                         .columns = 8,
                         .rows = 4,
                         .bloom = {NAN, NAN, NAN}};
  mote_export_form_set_folder(form, "");
}

void mote_export_form_stop(mote_export_form *form) {
  free(form->folder);
  free(form->name);
}

void mote_export_form_set_folder(mote_export_form *form, const char *typed) {
  char *home = mote_home_folder();
  bool from_home = home && typed[0] == '~' && (!typed[1] || mote_path_is_separator(typed[1]));
  char *expanded = mote_heap_format("%s%s", from_home ? home : "", typed + from_home);
  mote_path_use_slashes(expanded);
  free(home);
  free(form->folder);
  form->folder = absolute(expanded);
  free(expanded);
  for (size_t root = mote_path_root_length(form->folder), end = strlen(form->folder);
       end > root && form->folder[end - 1] == '/'; end--) {
    form->folder[end - 1] = '\0';
  }
}

void mote_export_form_set_name(mote_export_form *form, const char *typed) {
  bool is_png = mote_path_has_extension(typed, ".png");
  size_t length = strlen(typed) - (is_png ? strlen(".png") : 0);
  for (mote_export_kind kind = MOTE_EXPORT_GIF; kind <= MOTE_EXPORT_WEBP; kind++) {
    if (mote_path_has_extension(typed, extensions[kind])) {
      form->kind = kind;
      length -= strlen(extensions[kind]);
    } else if (is_png && form->kind == kind) {
      form->kind = MOTE_EXPORT_STILL;
    }
  }
  const char *name = mote_path_name(typed);
  int folder = (int)(name - typed);
  if (folder) {
    bool rooted =
        mote_path_is_absolute(typed) || (typed[0] == '~' && mote_path_is_separator(typed[1]));
    char *path =
        mote_heap_format("%s%s%.*s", rooted ? "" : form->folder, rooted ? "" : "/", folder, typed);
    mote_export_form_set_folder(form, path);
    free(path);
  }
  free(form->name);
  form->name = (int)length > folder ? mote_heap_format("%.*s", (int)length - folder, name) : NULL;
}

char *mote_export_form_name(const mote_export_form *form, const char *effect_path) {
  if (form->name) {
    return mote_heap_format("%s", form->name);
  }
  const char *name = mote_path_name(effect_path);
  return mote_heap_format("%.*s%s", (int)(mote_path_extension(name) - name), name,
                          form->kind == MOTE_EXPORT_SHEET ? "_sheet" : "");
}

char *mote_export_form_output(const mote_export_form *form, const char *effect_path) {
  char *name = mote_export_form_name(form, effect_path);
  bool numbered = form->kind == MOTE_EXPORT_SEQUENCE;
  char *stem = mote_heap_format("%s/%s%s%s", form->folder[1] ? form->folder : "", name,
                                numbered ? "/" : "", numbered ? mote_path_name(name) : "");
  mote_text escaped = {0};
  for (const char *c = stem; *c; c++) {
    mote_text_repeat(&escaped, *c, numbered && *c == '%' ? 2 : 1);
  }
  char *output = mote_heap_format("%s%s", mote_text_string(&escaped), extensions[form->kind]);
  mote_text_destroy(&escaped);
  free(stem);
  free(name);
  return output;
}

mote_view_angle mote_export_angle_of(const mote_view *view) {
  const float degrees = (float)(180 / MOTE_PI);
  mote_vec3 back = mote_view_frame(view).axis[2];
  return (mote_view_angle){roundf(atan2f(back.x, back.z) * degrees) + 0.0f,
                           roundf(asinf(mote_clampf(back.y, -1, 1)) * degrees) + 0.0f};
}

MOTE_PRINTF(3, 4)
static void add(mote_strings *words, const char *option, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *value = mote_heap_vformat(format, arguments);
  va_end(arguments);
  mote_strings_add(words, option);
  mote_strings_add(words, value);
  free(value);
}

static void add_flag(mote_strings *words, const char *option, bool on) {
  if (on) {
    mote_strings_add(words, option);
  }
}

static void add_number(mote_strings *words, const char *option, double value, int digits) {
  add(words, option, "%s", mote_number_rounded(value, digits).text);
}

/* `name` is a param's, or NULL. */
static void add_floats(mote_strings *words, const char *option, const char *name,
                       const float *values, int count) {
  mote_text text = {0};
  mote_text_printf(&text, "%s%s", name ? name : "", name ? "=" : "");
  for (int i = 0; i < count; i++) {
    mote_text_printf(&text, "%s%s", i ? "," : "", mote_number_float(values[i]).text);
  }
  add(words, option, "%s", mote_text_string(&text));
  mote_text_destroy(&text);
}

static void add_point(mote_strings *words, const char *option, mote_vec3 point) {
  add_floats(words, option, NULL, (float[]){point.x, point.y, point.z}, 3);
}

static void add_picture(const mote_export_form *form, mote_strings *words) {
  static const char *const alphas[] = {"--transparent", "--premultiplied", "--additive"};
  static const char *const backdrops[] = {"stage", "dark", "light", "checker"};
  const mote_export_format *format = &form->formats[form->kind];
  bool is_sheet = form->kind == MOTE_EXPORT_SHEET;
  if (is_sheet) {
    add(words, "--sheet", "%dx%d", form->columns, form->rows);
  }
  add(words, "--size", "%dx%d", format->width, format->height);
  if (format->padding) {
    add(words, "--padding", "%d", format->padding);
  }
  if (format->supersample > 1) {
    add(words, "--supersample", "%d", format->supersample);
  }
  add_flag(words, alphas[format->alpha], format->transparent);
  if (!format->transparent && form->backdrop != MOTE_BACKDROP_STAGE) {
    add(words, "--backdrop", "%s", backdrops[form->backdrop]);
  }
  add_flag(words, "--full-bleed", form->full_bleed && (format->transparent || is_sheet));
  if (!isnan(form->bloom.strength)) {
    add_number(words, "--bloom", form->bloom.strength, LENS_DIGITS);
  }
  add_flag(words, "--lossless", form->lossless && form->kind == MOTE_EXPORT_WEBP);
  add_flag(words, "--atomic", form->kind == MOTE_EXPORT_SEQUENCE);
}

static void add_time(const mote_export_form *form, const mote_transport *transport,
                     mote_strings *words) {
  if (form->kind == MOTE_EXPORT_STILL) {
    if (!form->fullest) {
      add_number(words, "--time", transport->time, TIME_DIGITS);
    }
    return;
  }
  if (mote_transport_loops(transport)) {
    add_number(words, "--time", transport->loop_begin, TIME_DIGITS);
    add_number(words, "--duration", fmax(transport->loop_end - transport->loop_begin, 0.001),
               LENS_DIGITS);
  }
  if (form->kind != MOTE_EXPORT_SHEET) {
    add_number(words, "--fps", form->formats[form->kind].fps, LENS_DIGITS);
  }
  add_flag(words, "--loop", form->loop);
}

static void add_camera(const mote_export_form *form, mote_strings *words) {
  const mote_view *view = &form->view;
  if (form->framing == MOTE_FRAMING_ANGLE) {
    mote_view_angle angle = mote_export_angle_of(view);
    add_floats(words, "--angle", NULL, (float[]){angle.yaw, angle.pitch}, 2);
  } else if (form->framing == MOTE_FRAMING_VIEW) {
    add_point(words, "--camera", view->position);
    add_point(words, "--target", view->target);
    add_number(words, view->orthographic ? "--view-height" : "--fov",
               view->orthographic ? view->height : view->fov, LENS_DIGITS);
  }
}

/* The quality is the one that was asked for, and not what holds the viewer's frame rate. */
static void add_play(const mote_playback *playback, mote_strings *words) {
  const mote_stage_settings *settings = &playback->settings;
  const mote_effect *effect = mote_playback_effect(playback);
  if (settings->seed) {
    add(words, "--seed", "%lu", (unsigned long)settings->seed);
  }
  for (int i = 0; i < effect->param_count; i++) {
    const mote_param *param = &effect->params[i];
    float values[4];
    mote_stage_settings_param_values(settings, effect, param, values);
    bool changed = false;
    for (int part = 0; part < mote_param_parts(param); part++) {
      changed |= values[part] != param->default_value[part];
    }
    if (changed) {
      add_floats(words, "--set", param->name, values, mote_param_parts(param));
    }
  }
  if (settings->play->quality < 1) {
    add(words, "--quality", "%s", mote_number_double(settings->play->quality).text);
  }
}

void mote_export_form_words(const mote_export_form *form, const mote_playback *playback,
                            mote_strings *words) {
  char *effect = absolute(playback->path);
  char *output = mote_export_form_output(form, playback->path);
  mote_strings_add(words, "mote");
  add(words, "render", "%s", effect);
  add(words, "-o", "%s", output);
  add_picture(form, words);
  add_time(form, &playback->transport, words);
  add_camera(form, words);
  add_play(playback, words);
  free(output);
  free(effect);
}

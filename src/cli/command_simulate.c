#include "base/maths.h"
#include "base/number.h"
#include "cli/command.h"
#include "cli/ruin.h"
#include "os/json_print.h"
#include "os/pool.h"
#include "project/load.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { FORMAT_CSV, FORMAT_JSON, FORMAT_HASH };

/* Unless a frame rate is asked for, a later time is reached by seeking. */
static const double LONGEST_PLAY = 600;

typedef struct settings {
  double time, fps;
  int format, threads, simd;
} settings;

static const settings defaults = {.fps = NAN, .threads = 1};
static const char *const formats[] = {"csv", "json", "hash", NULL};

static const mote_option options[] = {
    {"time", MOTE_NUMBER(settings, time, "T", 0, MOTE_LATEST_TIME), .letter = 't', .required = true,
     .help = "the instant, in seconds"},
    {"format", MOTE_CHOICE(settings, format, formats), .help = "what to print (default csv)"},
    {"fps", MOTE_NUMBER(settings, fps, "F", 0.1, 100000),
     .help = "update at this frame rate, as a game would (default 60)"},
    {"threads", MOTE_INTEGER(settings, threads, "N", 1, 256), .help = "threads to use (default 1)"},
    {"simd", MOTE_CHOICE(settings, simd, mote_simd_names),
     .help = "the vector width (default best)"},
    {0}};

static const char *const columns[] = {"age", "lifetime", "x", "y", "z", "vx", "vy",
                                      "vz",  "size",     "r", "g", "b", "a",  "angle"};

enum { COLUMN_COUNT = MOTE_COUNT_OF(columns) };

typedef struct printer {
  const mote_effect *effect;
  mote_json_stream json;
  int named_emitter;
  mote_text name; /* of that emitter, as a CSV field */
} printer;

static void add_csv_field(mote_text *text, const char *field) {
  bool quoted = strpbrk(field, ",\"") != NULL;
  mote_text_add(text, quoted ? "\"" : "");
  /* A spreadsheet would run these as formulas. */
  mote_text_add(text, *field && strchr("=+-@", *field) ? "'" : "");
  for (const char *quote = strchr(field, '"'); quote; quote = strchr(field, '"')) {
    mote_text_add_safe(text, field, (size_t)(quote - field));
    mote_text_add(text, "\"\"");
    field = quote + 1;
  }
  mote_text_add_safe(text, field, strlen(field));
  mote_text_add(text, quoted ? "\"" : "");
}

static void read_columns(const mote_particle *p, mote_number_text numbers[COLUMN_COUNT]) {
  const float values[COLUMN_COUNT] = {p->age,        p->lifetime,   p->position.x, p->position.y,
                                      p->position.z, p->velocity.x, p->velocity.y, p->velocity.z,
                                      p->width,      p->color[0],   p->color[1],   p->color[2],
                                      p->color[3],   p->angle};
  for (size_t i = 0; i < COLUMN_COUNT; i++) {
    numbers[i] = mote_number_float(values[i] + 0.0F); /* never "-0" */
  }
}

static void print_csv_row(void *user, const mote_particle *particle) {
  printer *state = user;
  if (particle->emitter != state->named_emitter) {
    state->named_emitter = particle->emitter;
    mote_text_truncate(&state->name, 0);
    add_csv_field(&state->name, mote_effect_emitter_path(state->effect, particle->emitter));
  }
  mote_number_text numbers[COLUMN_COUNT];
  read_columns(particle, numbers);
  printf("%s,%" PRIu64, mote_text_string(&state->name), particle->id);
  for (size_t i = 0; i < COLUMN_COUNT; i++) {
    printf(",%s", numbers[i].text);
  }
  putchar('\n');
}

static void print_json_row(void *user, const mote_particle *particle) {
  printer *state = user;
  mote_number_text numbers[COLUMN_COUNT];
  read_columns(particle, numbers);
  cJSON *row = mote_put_object(NULL, NULL);
  mote_put_text(row, "emitter", mote_effect_emitter_path(state->effect, particle->emitter));
  mote_put_count(row, "id", particle->id);
  for (size_t i = 0; i < COLUMN_COUNT; i++) {
    mote_put_number(row, columns[i], numbers[i]);
  }
  mote_json_stream_add(&state->json, row);
}

static void print_csv(const mote_effect *effect, mote_world *world, mote_instance instance) {
  fputs("emitter,id", stdout);
  for (size_t i = 0; i < COLUMN_COUNT; i++) {
    printf(",%s", columns[i]);
  }
  putchar('\n');
  printer state = {.effect = effect, .named_emitter = -1};
  mote_instance_visit(world, instance, print_csv_row, &state);
  mote_text_destroy(&state.name);
}

static void print_state(const settings *chosen, const mote_effect *effect, mote_world *world,
                        mote_instance instance) {
  if (chosen->format == FORMAT_CSV) {
    print_csv(effect, world, instance);
    return;
  }
  char hash[17];
  snprintf(hash, sizeof hash, "%016" PRIx64, mote_instance_hash(world, instance));
  if (chosen->format == FORMAT_HASH) {
    puts(hash);
    return;
  }
  cJSON *root = mote_put_object(NULL, NULL);
  mote_put_number(root, "time", mote_number_double(chosen->time));
  mote_put_text(root, "hash", hash);
  mote_put_list(root, "particles");
  printer state = {.effect = effect, .json.file = stdout};
  mote_json_stream_begin(&state.json, root);
  mote_instance_visit(world, instance, print_json_row, &state);
  mote_json_stream_end(&state.json);
}

static void play_until(const settings *chosen, mote_world *world, mote_instance instance) {
  if (!mote_is_nan(chosen->fps) || chosen->time <= LONGEST_PLAY) {
    double dt = mote_is_nan(chosen->fps) ? 1.0 / 60 : 1 / chosen->fps;
    size_t frames = (size_t)(chosen->time / dt);
    mote_progress progress = mote_progress_begin("simulating", frames);
    for (size_t i = 0; i < frames && mote_instance_time(world, instance) + dt <= chosen->time;
         i++) {
      mote_world_update(world, dt);
      mote_progress_update(&progress, i + 1);
    }
    mote_progress_clear();
  }
  mote_instance_seek(world, instance, chosen->time);
}

static void simulate(const settings *chosen, const mote_play *play, mote_effect *effect) {
  mote_pool *pool = chosen->threads > 1 ? mote_pool_create(chosen->threads) : NULL;
  mote_world_def def = mote_default_world_def();
  def.allocator = mote_heap_allocator();
  def.simd = (mote_simd)chosen->simd;
  def.max_catch_up = LONGEST_PLAY;
  if (pool) {
    mote_pool_attach(pool, &def);
  }
  mote_world *world = mote_world_create(&def);
  mote_instance instance = world ? mote_play_start(play, world, effect) : (mote_instance){0};
  if (!world || !mote_instance_exists(world, instance)) {
    mote_heap_exhausted();
  }
  play_until(chosen, world, instance);
  print_state(chosen, effect, world, instance);
  mote_world_destroy(world);
  mote_pool_destroy(pool);
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  if (!mote_simd_available((mote_simd)chosen->simd)) {
    return mote_fail(MOTE_EXIT_MISUSE, "--simd %s: this processor does not have it",
                     mote_simd_names[chosen->simd]);
  }
  mote_effect *effect = NULL;
  int status = mote_load_to_play(arguments->operands[0], false, &arguments->play, &effect, NULL);
  if (status == MOTE_EXIT_OK) {
    mote_warn_of_undrawn_ruin(arguments->operands[0], effect, &arguments->play);
    simulate(chosen, &arguments->play, effect);
  }
  mote_effect_release(effect);
  return status;
}

const mote_command mote_command_simulate = {
    .name = "simulate",
    .usage = "FILE --time T",
    .summary = "print the particles that are alive at one instant",
    .description =
        "There is one row for each particle, by emitter and id, in world space and with the "
        "over-life curves applied. The hash stands for the whole state, and is the same at any "
        "frame rate, vector width and thread count.",
    .example = "mote simulate fire.json --time 2\n"
               "mote simulate fire.json --time 2 --format hash --fps 144",
    .min_operands = 1,
    .max_operands = 1,
    .plays = true,
    MOTE_SETTINGS(options, defaults),
    .run = run};

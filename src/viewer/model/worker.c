#include "viewer/model/worker.h"

#include "base/assert.h"
#include "os/background.h"
#include "os/platform.h"
#include "os/pool.h"
#include "sim/inspect.h"

#include <stdlib.h>
#include <string.h>

/* Seconds. A shorter build is finished whatever comes, or a drag would never show. */
#define SHORT_BUILD 0.25

typedef struct order {
  mote_order_kind kind;
  mote_change_kind change;
  char *pointer, *value; /* an open has its path for a pointer */
  mote_changes changes;
} order;

/* The window queues orders and replaces the settings. The worker's thread takes both, works with
 * the lock released, and leaves a status and perhaps a stage for the window to collect. */
struct mote_worker {
  mote_background background;
  void (*wake)(void);
  mote_pool *pool;
  atomic_flag pool_taken;

  /* Shared, under the lock. */
  order *orders;
  size_t order_count;
  unsigned orders_given;
  mote_stage_settings settings;
  mote_status status;
  mote_delivery delivery;
  bool has_news;

  /* The thread's own. */
  mote_editor editor;
  mote_loaded *built; /* what the last stage was made from */
  unsigned built_jump, built_framing;
  mote_thinning thinning; /* that `built` has turned out to need */
  bool unfinished;        /* the last build was called off */
  bool framed;
  mote_framing framing;
};

/* The window's stage and the one being built share the pool. If it is busy, the tasks run here. */
static void run_tasks(void *user, mote_task *task, void *context, int count) {
  mote_worker *worker = user;
  bool taken = atomic_flag_test_and_set(&worker->pool_taken);
  mote_pool_run(taken ? NULL : worker->pool, task, context, count);
  if (!taken) {
    atomic_flag_clear(&worker->pool_taken);
  }
}

static void publish(mote_worker *worker, size_t orders_done, mote_delivery delivery);

/* One attempt at a stage. */
typedef struct build {
  mote_worker *worker;
  unsigned jump;
  double next_look; /* when to see whether it is still wanted */
  mote_work_meter meter;
  bool outdated;
  int more_halvings;
} build;

static bool is_outdated(mote_worker *worker, unsigned jump, double now) {
  if (mote_editor_poll(&worker->editor, now)) {
    publish(worker, 0, (mote_delivery){0});
  }
  mote_lock_acquire(&worker->background.lock);
  bool outdated = worker->order_count || worker->settings.jump != jump;
  mote_lock_release(&worker->background.lock);
  return outdated || worker->editor.good != worker->built;
}

static bool allows_step(void *user, const mote_world *world, double steps_left) {
  build *b = user;
  if (b->outdated || b->more_halvings) {
    return false;
  }
  double now = mote_clock_seconds();
  if (now >= b->next_look) {
    b->outdated = is_outdated(b->worker, b->jump, now);
    b->next_look = now + MOTE_WATCH_INTERVAL;
  }
  b->outdated |= b->worker->background.stopping;
  if (world == mote_stage_world(b->meter.stage)) { /* and not the small one that frames it */
    b->more_halvings = mote_work_meter_step(&b->meter, steps_left);
  }
  return !b->outdated && !b->more_halvings;
}

/* NULL if the attempt was called off. */
static mote_stage *build_stage(build *b, const mote_stage_settings *settings) {
  mote_worker *worker = b->worker;
  MOTE_ASSERT(worker->built && worker->built->document->effect);
  mote_world_def def = mote_default_world_def();
  def.user = worker;
  def.report_cues = true;
  def.parallel_for = run_tasks;
  def.thread_count = mote_pool_thread_count(worker->pool);
  mote_stage *stage = mote_stage_create(&def);
  if (!stage || !mote_stage_set_effect(stage, mote_loaded_to_play(worker->built))) {
    mote_heap_exhausted();
  }
  b->meter.stage = stage;
  mote_overseer overseer = {b, .allows_step = allows_step};
  mote_world_oversee(mote_stage_world(stage), &overseer);
  mote_stage_set_seed(stage, settings->seed);
  mote_stage_settings_apply(settings, stage);
  if (!worker->framed || worker->built_framing != settings->framing) {
    mote_stage_frame(stage, settings->aspect, 0, -1);
    worker->framing = mote_stage_framing(stage);
    worker->framed = !b->outdated && !b->more_halvings;
    worker->built_framing = settings->framing;
  }
  mote_stage_set_framing(stage, &worker->framing);
  mote_instance_teleport(
      mote_stage_world(stage), mote_stage_instance(stage),
      mote_transform_at(settings->position.x, settings->position.y, settings->position.z));
  if (settings->time > 0) {
    mote_stage_seek(stage, settings->time);
  } else {
    /* Asking starts it, here and not on the window's thread. A seek would drop its first cues. */
    mote_instance_finished(mote_stage_world(stage), mote_stage_instance(stage));
  }
  mote_world_oversee(mote_stage_world(stage), NULL);
  if (!b->outdated && !b->more_halvings) {
    b->more_halvings = mote_work_meter_step(&b->meter, 0);
  }
  if (b->outdated || b->more_halvings) {
    mote_stage_destroy(stage);
    return NULL;
  }
  return stage;
}

static void copy_status(mote_status *to, const mote_status *from) {
  mote_status copy = *from;
  copy.good = to->good;
  copy.failed = to->failed;
  mote_loaded_assign(&copy.good, from->good);
  mote_loaded_assign(&copy.failed, from->failed);
  *to = copy;
}

void mote_status_clear(mote_status *status) { copy_status(status, &(mote_status){0}); }

/* Takes the lock. A `delivery` may have no stage. */
static void publish(mote_worker *worker, size_t orders_done, mote_delivery delivery) {
  mote_buffer *buffer = &worker->editor.buffer;
  mote_status *status = &worker->status;
  mote_stage *unclaimed = NULL;
  mote_lock_acquire(&worker->background.lock);
  status->loads += worker->editor.good && worker->editor.good != status->good;
  mote_loaded_assign(&status->good, worker->editor.good);
  mote_loaded_assign(&status->failed, worker->editor.failed);
  status->orders_done += (unsigned)orders_done;
  MOTE_ASSERT(status->orders_done <= worker->orders_given);
  status->can_undo = buffer->steps_done > 0;
  status->can_redo = buffer->steps_done < buffer->step_count;
  status->unsaved = mote_buffer_unsaved(buffer);
  status->blank = !buffer->text.length;
  memcpy(status->obstacle, buffer->obstacle, sizeof status->obstacle);
  snprintf(status->rescue, sizeof status->rescue, "%s", buffer->rescue ? buffer->rescue : "");
  status->fault = worker->editor.fault;
  if (buffer->notice[0]) {
    memcpy(status->notice, buffer->notice, sizeof status->notice);
    status->notices++;
    buffer->notice[0] = '\0';
  }
  if (delivery.stage) {
    unclaimed = worker->delivery.stage;
    worker->delivery = delivery;
  }
  worker->has_news = true;
  mote_lock_release(&worker->background.lock);
  mote_stage_destroy(unclaimed);
  worker->wake();
}

static void carry_out(mote_worker *worker, const order *job) {
  mote_editor *editor = &worker->editor;
  mote_change change = {job->change, job->pointer, job->value};
  double now = mote_clock_seconds();
  switch (job->kind) {
  case MOTE_ORDER_OPEN:
    mote_editor_open(editor, job->pointer);
    worker->framed = false;
    break;
  case MOTE_ORDER_PREVIEW: mote_editor_preview(editor, &change); break;
  case MOTE_ORDER_COMMIT: mote_editor_commit(editor, job->pointer ? &change : NULL, now); break;
  case MOTE_ORDER_PREVIEW_ALL: mote_editor_preview_all(editor, &job->changes); break;
  case MOTE_ORDER_COMMIT_ALL: mote_editor_commit_all(editor, &job->changes, now); break;
  case MOTE_ORDER_CANCEL: mote_editor_run(editor, mote_buffer_cancel, now); break;
  case MOTE_ORDER_SHOW_ALONE: mote_editor_show_alone(editor, job->pointer); break;
  case MOTE_ORDER_UNDO: mote_editor_run(editor, mote_buffer_undo, now); break;
  case MOTE_ORDER_REDO: mote_editor_run(editor, mote_buffer_redo, now); break;
  case MOTE_ORDER_SAVE: mote_editor_run(editor, mote_buffer_save, now); break;
  }
}

/* A drag asks for many values; only the newest is worth loading, and only the last file opened. */
static bool is_superseded(const order *job, const order *next) {
  if (job->kind == MOTE_ORDER_OPEN) {
    return next->kind == MOTE_ORDER_OPEN;
  }
  if (job->kind == MOTE_ORDER_PREVIEW_ALL) {
    return next->kind == MOTE_ORDER_PREVIEW_ALL || next->kind == MOTE_ORDER_COMMIT_ALL;
  }
  return job->kind == MOTE_ORDER_PREVIEW && next->kind != MOTE_ORDER_OPEN && next->pointer &&
         job->change == MOTE_CHANGE_SET && strcmp(job->pointer, next->pointer) == 0;
}

static void carry_out_all(mote_worker *worker, order *orders, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (i + 1 == count || !is_superseded(&orders[i], &orders[i + 1])) {
      carry_out(worker, &orders[i]);
    }
    free(orders[i].pointer);
    free(orders[i].value);
    mote_changes_clear(&orders[i].changes);
  }
  free(orders);
}

/* Thins the effect until it can be built. False if something newer has come first. */
static bool deliver_stage(mote_worker *worker, mote_stage_settings *settings) {
  mote_arena arena = {0};
  const mote_workload *workloads = mote_workload_measure(&arena, worker->built->document->effect);
  if (!workloads) {
    mote_heap_exhausted();
  }
  build b = {worker, settings->jump, .next_look = mote_clock_seconds() + SHORT_BUILD};
  mote_stage *stage = NULL;
  while (!stage && !b.outdated) {
    worker->thinning.halvings += b.more_halvings;
    settings->thinning = worker->thinning;
    b.more_halvings = 0;
    b.meter = (mote_work_meter){.thinning = settings->thinning, .workloads = workloads};
    stage = build_stage(&b, settings);
  }
  mote_arena_destroy(&arena);
  if (stage) {
    publish(worker, 0, (mote_delivery){stage, settings->jump, settings->thinning.halvings});
  }
  return stage != NULL;
}

static void refresh_stage(mote_worker *worker, mote_stage_settings *settings) {
  bool reloaded = worker->built != worker->editor.good;
  bool stale = reloaded || worker->unfinished || worker->built_jump != settings->jump;
  if (reloaded || worker->thinning.patience != settings->thinning.patience) {
    worker->thinning = (mote_thinning){.patience = settings->thinning.patience};
  }
  mote_loaded_assign(&worker->built, worker->editor.good);
  worker->built_jump = settings->jump;
  worker->unfinished = stale && worker->built && !deliver_stage(worker, settings);
}

static void run(void *context) {
  mote_worker *worker = context;
  mote_stage_settings settings;
  for (bool stopping = false; !stopping;) {
    mote_lock_acquire(&worker->background.lock);
    if (!worker->order_count && !worker->background.stopping && !worker->unfinished &&
        worker->settings.jump == worker->built_jump) {
      mote_lock_wait_for(&worker->background.lock, MOTE_WATCH_INTERVAL);
    }
    order *orders = worker->orders;
    size_t count = worker->order_count;
    worker->orders = NULL;
    worker->order_count = 0;
    stopping = worker->background.stopping;
    settings = worker->settings;
    mote_lock_release(&worker->background.lock);

    carry_out_all(worker, orders, count);
    if (mote_editor_poll(&worker->editor, mote_clock_seconds()) || count) {
      publish(worker, count, (mote_delivery){0});
    }
    if (!stopping) {
      refresh_stage(worker, &settings);
    }
  }
}

mote_worker *mote_worker_start(const mote_load_options *options, void (*wake)(void)) {
  mote_worker *worker = mote_heap_array(1, sizeof *worker);
  worker->wake = wake;
  worker->pool = mote_pool_create(0);
  mote_background_init(&worker->background);
  atomic_flag_clear(&worker->pool_taken);
  mote_editor_start(&worker->editor, options);
  if (!worker->pool || !mote_background_start(&worker->background, run, worker)) {
    mote_heap_exhausted();
  }
  return worker;
}

void mote_worker_stop(mote_worker *worker) {
  mote_background_stop(&worker->background);
  mote_editor_stop(&worker->editor);
  mote_loaded_assign(&worker->built, NULL);
  mote_status_clear(&worker->status);
  mote_stage_destroy(worker->delivery.stage);
  mote_pool_destroy(worker->pool);
  free(worker);
}

void mote_worker_configure(mote_worker *worker, const mote_stage_settings *settings) {
  mote_lock_acquire(&worker->background.lock);
  if (settings->jump != worker->settings.jump) {
    mote_lock_wake_all(&worker->background.lock);
  }
  worker->settings = *settings;
  mote_lock_release(&worker->background.lock);
}

static unsigned enqueue(mote_worker *worker, order job, const mote_stage_settings *settings) {
  mote_lock_acquire(&worker->background.lock);
  worker->orders = mote_heap_grow(worker->orders, worker->order_count, sizeof job);
  worker->orders[worker->order_count++] = job;
  if (settings) {
    worker->settings = *settings;
  }
  unsigned number = ++worker->orders_given;
  mote_lock_wake_all(&worker->background.lock);
  mote_lock_release(&worker->background.lock);
  return number;
}

static char *copy_of(const char *text) { return text ? mote_heap_format("%s", text) : NULL; }

unsigned mote_worker_open(mote_worker *worker, const char *path,
                          const mote_stage_settings *settings) {
  return enqueue(worker, (order){.kind = MOTE_ORDER_OPEN, .pointer = copy_of(path)}, settings);
}

unsigned mote_worker_order(mote_worker *worker, mote_order_kind kind, const mote_change *change) {
  order job = {.kind = kind};
  if (change) {
    job = (order){kind, change->kind, copy_of(change->pointer), copy_of(change->value), {0}};
  }
  return enqueue(worker, job, NULL);
}

unsigned mote_worker_edit(mote_worker *worker, bool commits, const mote_changes *changes) {
  order job = {.kind = commits ? MOTE_ORDER_COMMIT_ALL : MOTE_ORDER_PREVIEW_ALL};
  mote_changes_assign(&job.changes, changes);
  return enqueue(worker, job, NULL);
}

bool mote_worker_collect(mote_worker *worker, mote_status *status, mote_delivery *delivery) {
  mote_lock_acquire(&worker->background.lock);
  bool has_news = worker->has_news;
  worker->has_news = false;
  copy_status(status, &worker->status);
  *delivery = worker->delivery;
  worker->delivery.stage = NULL;
  mote_lock_release(&worker->background.lock);
  return has_news;
}

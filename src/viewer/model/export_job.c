#include "viewer/model/export_job.h"

#include "lint/ruin.h"
#include "os/background.h"
#include "os/process.h"
#include "stage/framing.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct mote_export_job {
  mote_process process;
  mote_background reader; /* its lock guards `news` */
  mote_export_news news;
  void (*wake)(void);
};

static double number_at(const cJSON *object, const char *key) {
  return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static mote_vec3 vector_at(const cJSON *object, const char *key) {
  const cJSON *list = cJSON_GetObjectItemCaseSensitive(object, key);
  return mote_v3((float)cJSON_GetNumberValue(cJSON_GetArrayItem(list, 0)),
                 (float)cJSON_GetNumberValue(cJSON_GetArrayItem(list, 1)),
                 (float)cJSON_GetNumberValue(cJSON_GetArrayItem(list, 2)));
}

static mote_view read_view(const cJSON *camera) {
  mote_view view = mote_framing_default();
  view.position = vector_at(camera, "position");
  view.target = vector_at(camera, "target");
  view.orthographic = cJSON_HasObjectItem(camera, "height");
  *(view.orthographic ? &view.height : &view.fov) =
      (float)number_at(camera, view.orthographic ? "height" : "fov");
  return view;
}

static bool read_plan(const char *line, mote_export_plan *plan) {
  mote_cjson_lock();
  cJSON *json = cJSON_Parse(line);
  mote_cjson_unlock();
  double frames = number_at(json, "frames");
  if (frames >= 1) {
    const char *atlas = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "atlas"));
    *plan = (mote_export_plan){number_at(json, "time"), number_at(json, "fps"), (int)frames,
                               .view = read_view(cJSON_GetObjectItemCaseSensitive(json, "camera"))};
    snprintf(plan->atlas, sizeof plan->atlas, "%s", atlas ? atlas : "");
  }
  cJSON_Delete(json);
  return frames >= 1;
}

/* The command's messages are phrases, and the dialog's are sentences. */
static void keep_first(char *message, const char *phrase) {
  if (!*message) {
    snprintf(message, MOTE_EXPORT_MESSAGE_SIZE, "%.*s.", MOTE_EXPORT_MESSAGE_SIZE - 2, phrase);
    message[0] = (char)(message[0] >= 'a' && message[0] <= 'z' ? message[0] - 32 : message[0]);
  }
}

static void read_line(mote_export_news *news, const char *line) {
  const char *error = strstr(line, ": error: ");
  if (mote_starts_with(line, "drawing ") || mote_starts_with(line, "encoding ")) {
    char *rest = NULL;
    news->encoding = *line == 'e';
    news->done = (int)strtol(strchr(line, ' '), &rest, 10);
    news->total = *rest == '/' ? (int)strtol(rest + 1, NULL, 10) : 0;
  } else if (*line == '{') {
    news->has_plan = read_plan(line, &news->plan);
  } else if (strstr(line, MOTE_RUIN_OUTLOOK)) {
    news->ruinous = true;
  } else if (mote_starts_with(line, "mote: warning: ")) {
    keep_first(news->warning, line + strlen("mote: warning: "));
  } else if (error) {
    keep_first(news->error, error + strlen(": error: "));
  }
}

static void read_output(void *context) {
  mote_export_job *job = context;
  char line[2 * sizeof job->news.plan.atlas];
  for (bool more = true; more;) {
    more = fgets(line, sizeof line, job->process.output) != NULL;
    mote_lock_acquire(&job->reader.lock);
    if (more) {
      line[strcspn(line, "\n")] = '\0';
      read_line(&job->news, line);
    }
    job->news.ended = !more;
    mote_lock_release(&job->reader.lock);
    job->wake();
  }
}

mote_export_job *mote_export_job_start(const char *program, const mote_strings *words,
                                       const char *option, void (*wake)(void)) {
  mote_export_job *job = mote_heap_array(1, sizeof *job);
  job->wake = wake;
  mote_background_init(&job->reader);
  mote_strings all = {0};
  for (size_t i = 0; i < words->count; i++) {
    mote_strings_add(&all, words->items[i]);
  }
  mote_strings_add(&all, option);
  if (!mote_process_start(&job->process, program, &all)) {
    job->news.ended = true;
    snprintf(job->news.error, sizeof job->news.error, "Cannot run %s: %s.", program,
             strerror(errno));
    wake();
  } else if (!mote_background_start(&job->reader, read_output, job)) {
    mote_heap_exhausted();
  }
  mote_strings_clear(&all);
  return job;
}

mote_export_news mote_export_job_news(mote_export_job *job) {
  mote_lock_acquire(&job->reader.lock);
  mote_export_news news = job->news;
  mote_lock_release(&job->reader.lock);
  return news;
}

void mote_export_job_cancel(mote_export_job *job) { mote_process_interrupt(&job->process); }

bool mote_export_job_stop(mote_export_job *job) {
  if (!job) {
    return false;
  }
  if (!mote_export_job_news(job).ended) {
    mote_export_job_cancel(job);
  }
  mote_background_stop(&job->reader);
  bool succeeded = job->process.output && mote_process_wait(&job->process) == 0;
  free(job);
  return succeeded;
}

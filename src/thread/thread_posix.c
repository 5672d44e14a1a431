#define _POSIX_C_SOURCE 200809L

#include "thread/thread.h"

#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

struct mote_thread {
  pthread_t id;
  void (*run)(void *context);
  void *context;
};

static void *thread_main(void *argument) {
  mote_thread *thread = argument;
  thread->run(thread->context);
  return NULL;
}

mote_thread *mote_thread_start(void (*run)(void *context), void *context) {
  mote_thread *thread = malloc(sizeof *thread);
  pthread_attr_t attributes;
  if (!thread || pthread_attr_init(&attributes) != 0) {
    free(thread);
    return NULL;
  }
  *thread = (mote_thread){.run = run, .context = context};
  pthread_attr_setstacksize(&attributes, MOTE_THREAD_STACK);
  int error = pthread_create(&thread->id, &attributes, thread_main, thread);
  pthread_attr_destroy(&attributes);
  if (error) {
    free(thread);
    return NULL;
  }
  return thread;
}

void mote_thread_join(mote_thread *thread) {
  if (thread) {
    pthread_join(thread->id, NULL);
    free(thread);
  }
}

void mote_thread_yield(void) { sched_yield(); }

void mote_lock_init(mote_lock *lock) {
  pthread_mutex_init(&lock->mutex, NULL);
  pthread_cond_init(&lock->condition, NULL);
}

void mote_lock_destroy(mote_lock *lock) {
  pthread_cond_destroy(&lock->condition);
  pthread_mutex_destroy(&lock->mutex);
}

void mote_lock_acquire(mote_lock *lock) { pthread_mutex_lock(&lock->mutex); }
void mote_lock_release(mote_lock *lock) { pthread_mutex_unlock(&lock->mutex); }
void mote_lock_wait(mote_lock *lock) { pthread_cond_wait(&lock->condition, &lock->mutex); }
void mote_lock_wake_all(mote_lock *lock) { pthread_cond_broadcast(&lock->condition); }

void mote_lock_wait_for(mote_lock *lock, double seconds) {
  struct timespec until;
  clock_gettime(CLOCK_REALTIME, &until);
  int64_t nanoseconds = until.tv_nsec + (int64_t)(seconds * 1e9);
  until.tv_sec += (time_t)(nanoseconds / 1000000000);
  until.tv_nsec = (long)(nanoseconds % 1000000000);
  pthread_cond_timedwait(&lock->condition, &lock->mutex, &until);
}

#include "thread/thread.h"

#include <stdlib.h>
#include <windows.h>

struct mote_thread {
  HANDLE handle;
  void (*run)(void *context);
  void *context;
};

static DWORD WINAPI thread_main(void *argument) {
  mote_thread *thread = argument;
  thread->run(thread->context);
  return 0;
}

mote_thread *mote_thread_start(void (*run)(void *context), void *context) {
  mote_thread *thread = malloc(sizeof *thread);
  if (!thread) {
    return NULL;
  }
  *thread = (mote_thread){.run = run, .context = context};
  thread->handle = CreateThread(NULL, MOTE_THREAD_STACK, thread_main, thread,
                                STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  if (!thread->handle) {
    free(thread);
    return NULL;
  }
  return thread;
}

void mote_thread_join(mote_thread *thread) {
  if (thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
  }
}

void mote_thread_yield(void) { SwitchToThread(); }

_Static_assert(sizeof(SRWLOCK) == sizeof(void *) && sizeof(CONDITION_VARIABLE) == sizeof(void *),
               "each part of a mote_lock is one pointer");

static SRWLOCK *mutex_of(mote_lock *lock) { return (SRWLOCK *)&lock->mutex; }

static CONDITION_VARIABLE *condition_of(mote_lock *lock) {
  return (CONDITION_VARIABLE *)&lock->condition;
}

void mote_lock_init(mote_lock *lock) { *lock = (mote_lock)MOTE_LOCK_INIT; }
void mote_lock_destroy(mote_lock *lock) { (void)lock; }
void mote_lock_acquire(mote_lock *lock) { AcquireSRWLockExclusive(mutex_of(lock)); }
void mote_lock_release(mote_lock *lock) { ReleaseSRWLockExclusive(mutex_of(lock)); }
void mote_lock_wake_all(mote_lock *lock) { WakeAllConditionVariable(condition_of(lock)); }

void mote_lock_wait(mote_lock *lock) {
  SleepConditionVariableSRW(condition_of(lock), mutex_of(lock), INFINITE, 0);
}

void mote_lock_wait_for(mote_lock *lock, double seconds) {
  DWORD milliseconds = seconds > 0 ? (DWORD)(seconds * 1000 + 0.5) : 0;
  SleepConditionVariableSRW(condition_of(lock), mutex_of(lock), milliseconds, 0);
}

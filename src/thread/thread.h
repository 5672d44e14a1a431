/* Threads and locks, the same on every platform. */
#ifndef MOTE_THREAD_THREAD_H
#define MOTE_THREAD_THREAD_H

#ifndef _WIN32
#include <pthread.h>
#endif

typedef struct mote_thread mote_thread;

/* Bytes of stack, as Linux gives. macOS would give a sixteenth, and Windows an eighth. */
enum { MOTE_THREAD_STACK = 8 << 20 };

mote_thread *mote_thread_start(void (*run)(void *context), void *context); /* or NULL */
void mote_thread_join(mote_thread *thread);                                /* accepts NULL */
void mote_thread_yield(void);

/* A mutex with one condition variable. It is not recursive, and must stay at one address. A static
 * lock starts as MOTE_LOCK_INIT; any other needs mote_lock_init and mote_lock_destroy. */
typedef struct mote_lock {
#ifdef _WIN32
  void *mutex, *condition; /* an SRWLOCK and a CONDITION_VARIABLE, without windows.h */
#else
  pthread_mutex_t mutex;
  pthread_cond_t condition;
#endif
} mote_lock;

#ifdef _WIN32
#define MOTE_LOCK_INIT                                                                             \
  { 0 }
#else
#define MOTE_LOCK_INIT                                                                             \
  { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER }
#endif

void mote_lock_init(mote_lock *lock);
void mote_lock_destroy(mote_lock *lock);
void mote_lock_acquire(mote_lock *lock);
void mote_lock_release(mote_lock *lock);
/* Call these two while holding the lock. They may return for no reason. */
void mote_lock_wait(mote_lock *lock);
void mote_lock_wait_for(mote_lock *lock, double seconds);
void mote_lock_wake_all(mote_lock *lock);

#endif

/* LÖVE's particle system, in a child process that plays frames when it is told to. */
#include "bench/contestant.h"
#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct love {
  contestant base;
  pid_t child;
  FILE *orders, *answers;
} love;

static double play(contestant *self, int frames) {
  love *l = (love *)self;
  char line[64];
  fprintf(l->orders, "%d\n", frames);
  fflush(l->orders);
  return fgets(line, sizeof line, l->answers) ? strtod(line, NULL) : 0;
}

static void close_love(contestant *self) {
  love *l = (love *)self;
  kill(l->child, SIGKILL);
  waitpid(l->child, NULL, 0);
  fclose(l->orders);
  fclose(l->answers);
  free(l);
}

static void become_love(float jitter, int input, int output) {
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  setenv("BENCH_JITTER", test_format("%g", (double)jitter), 1);
  setenv("SDL_VIDEODRIVER", "offscreen", 1);
  setenv("LD_PRELOAD", NO_DRAW_LIBRARY, 1);
  execlp("love", "love", MOTE_SOURCE_DIR "/tests/bench/love", (char *)NULL);
  _exit(1);
}

contestant *love_open(float jitter) {
  int down[2];
  int up[2];
  love *l = calloc(1, sizeof *l);
  signal(SIGPIPE, SIG_IGN);
  require(l && pipe(down) == 0 && pipe(up) == 0);
  pid_t child = fork();
  require(child >= 0);
  if (child == 0) {
    become_love(jitter, down[0], up[1]);
  }
  close(down[0]);
  close(up[1]);
  *l = (love){{play, close_love}, child, fdopen(down[1], "w"), fdopen(up[0], "r")};
  require(l->orders && l->answers);
  if (play(&l->base, 400) <= 0) {
    close_love(&l->base);
    return NULL;
  }
  return &l->base;
}

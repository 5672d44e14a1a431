/* A contestant in a child process. It reads a number of frames a line, plays them, and answers with
 * the nanoseconds that a particle cost. */
#include "bench/contestant.h"
#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct child {
  contestant base;
  pid_t process;
  FILE *orders, *answers;
} child;

static double play(contestant *self, int frames) {
  child *c = (child *)self;
  char line[64];
  fprintf(c->orders, "%d\n", frames);
  fflush(c->orders);
  return fgets(line, sizeof line, c->answers) ? strtod(line, NULL) : 0;
}

static void close_child(contestant *self) {
  child *c = (child *)self;
  kill(c->process, SIGKILL);
  waitpid(c->process, NULL, 0);
  fclose(c->orders);
  fclose(c->answers);
  free(c);
}

static void become(const char *script, float jitter, int input, int output) {
  const char *path = test_format("%s/tests/bench/%s", MOTE_SOURCE_DIR, script);
  bool is_love = strcmp(script, "love") == 0;
  const char *program = is_love ? "love" : "node";
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  if (is_love) {
    setenv("BENCH_JITTER", test_format("%g", (double)jitter), 1);
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("LD_PRELOAD", NO_DRAW_LIBRARY, 1);
  }
  execlp(program, program, path, (char *)NULL);
  _exit(1);
}

contestant *child_open(const workload *load) {
  int down[2];
  int up[2];
  child *c = calloc(1, sizeof *c);
  signal(SIGPIPE, SIG_IGN);
  require(c && pipe(down) == 0 && pipe(up) == 0);
  pid_t process = fork();
  require(process >= 0);
  if (process == 0) {
    become(load->script, load->jitter, down[0], up[1]);
  }
  close(down[0]);
  close(up[1]);
  *c = (child){{play, close_child}, process, fdopen(down[1], "w"), fdopen(up[0], "r")};
  require(c->orders && c->answers);
  if (play(&c->base, 400) <= 0) {
    close_child(&c->base);
    return NULL;
  }
  return &c->base;
}

#include "screen.h"

#include "base/hash.h"
#include "os/platform.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define TIME_OUT 60.0

/* Words of the header of an XWD file, which is how Xvfb shares its screen. */
enum { XWD_HEADER_SIZE = 0, XWD_BYTES_PER_LINE = 12, XWD_COLORS = 19, XWD_COLOR_SIZE = 12 };

static pid_t server, viewer;
static char probe_path[1024];
static const uint8_t *pixels;
static size_t stride;
static int pointer_x, pointer_y;

static pid_t spawn(const char *command) {
  const char *folder = test_path("");
  pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM); /* even a test that crashes leaves nothing running */
    if (chdir(folder) == 0) {
      execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    }
    _exit(127);
  }
  return child;
}

static int finish(pid_t *child) {
  int status = 0;
  if (*child > 0) {
    kill(*child, SIGTERM);
    waitpid(*child, &status, 0);
    *child = 0;
  }
  return status;
}

static void stop_all(void) {
  finish(&viewer);
  finish(&server);
}

double wait_begin(void) { return mote_clock_seconds(); }

bool wait_expired(double began) {
  double waited = mote_clock_seconds() - began;
  mote_clock_sleep(waited < 0.3 ? 0.002 : 0.02);
  return waited > TIME_OUT;
}

static void map_screen(void) {
  int file = open(test_path("Xvfb_screen0"), O_RDONLY);
  struct stat facts;
  require(file >= 0 && fstat(file, &facts) == 0);
  const uint32_t *header = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_SHARED, file, 0);
  require(header != MAP_FAILED);
  close(file);
  stride = ntohl(header[XWD_BYTES_PER_LINE]);
  pixels = (const uint8_t *)header + ntohl(header[XWD_HEADER_SIZE]) +
           (size_t)ntohl(header[XWD_COLORS]) * XWD_COLOR_SIZE;
}

bool screen_start(void) {
  if (test_run("command -v Xvfb && command -v xdotool").status != 0) {
    return false;
  }
  atexit(stop_all);
  server = spawn(test_format("exec Xvfb -displayfd 3 -screen 0 %dx%dx24 -fbdir . -nolisten tcp "
                             "-noreset -nocursor 3>display >/dev/null 2>&1",
                             SCREEN_WIDTH, SCREEN_HEIGHT));
  WAIT_FOR(file_has("display", "\n"));
  char *number = test_read(test_path("display"), NULL);
  setenv("DISPLAY", test_format(":%ld", strtol(number, NULL, 10)), 1);
  unsetenv("WAYLAND_DISPLAY");
  free(number);
  snprintf(probe_path, sizeof probe_path, "%s", test_path("probe"));
  setenv("MOTE_VIEW_PROBE", probe_path, 1);
  setenv("ALSOFT_DRIVERS", "null", 1);
  map_screen();
  return true;
}

/* The rest of the line that starts with `start`, or NULL. */
static const char *probe_line(const char *start) {
  static char line[1024];
  char *text = test_read(probe_path, NULL);
  const char *found = text;
  while (found && (found = strstr(found, start)) != NULL && found > text && found[-1] != '\n') {
    found++;
  }
  if (found) {
    found += strlen(start);
    snprintf(line, sizeof line, "%.*s", (int)strcspn(found, "\n"), found);
  }
  bool has_line = found != NULL;
  free(text);
  return has_line ? line : NULL;
}

const char *probe_text(const char *name) {
  char start[64];
  snprintf(start, sizeof start, "%s: ", name);
  const char *line = probe_line(start);
  return line ? line : "";
}

double probe_number(const char *name) { return strtod(probe_text(name), NULL); }

static const char *control_line(const char *control) {
  char start[256];
  snprintf(start, sizeof start, "[%s] ", control);
  return probe_line(start);
}

bool probe_has(const char *control) { return control_line(control) != NULL; }

box probe_box(const char *control) {
  const char *line = NULL;
  for (double began = wait_begin(); !(line = control_line(control));) {
    if (wait_expired(began)) {
      test_stop(test_format("no control called %s", control), __FILE__, __LINE__);
    }
  }
  int numbers[4];
  for (int i = 0; i < 4; i++) {
    char *rest;
    numbers[i] = (int)strtol(line, &rest, 10);
    line = rest;
  }
  return (box){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static bool has_settled(void) {
  return probe_number("pointer x") == pointer_x && probe_number("pointer y") == pointer_y &&
         probe_number("idle") == 1;
}

/* Events arrive in order, so a last small move of the pointer marks the end of them. */
void xdotool(const char *commands) {
  pointer_y = probe_number("pointer y") == pointer_y ? pointer_y ^ 1 : pointer_y;
  assert_int_equal(
      test_run("xdotool %s && xdotool mousemove %d %d", commands, pointer_x, pointer_y).status, 0);
  WAIT_FOR(has_settled());
}

void point_at(const char *control, double across) {
  probe_box(control);
  WAIT_FOR(probe_number("idle") == 1); /* a popup moves as it finds its size */
  box area = probe_box(control);
  pointer_x = area.x + (int)(area.width * across);
  pointer_y = area.y + area.height / 2;
  xdotool(test_format("mousemove %d %d", pointer_x, pointer_y));
}

void click(const char *control) {
  point_at(control, 0.5);
  xdotool("click 1");
}

void enter(const char *control, const char *text) {
  click(control);
  xdotool(test_format("type -- '%s'", text));
  xdotool("key Return");
}

static bool shows_something(void) {
  require(waitpid(viewer, NULL, WNOHANG) == 0);
  return probe_number("scenes") > 0 || probe_has("errors");
}

void viewer_start(const char *arguments) {
  remove(probe_path);
  viewer = spawn(test_format("exec '%s' view %s 2>viewer.log", MOTE_TOOL_PATH, arguments));
  WAIT_FOR(shows_something());
  point_at("picture", 0.02);
}

int viewer_stop(void **state) {
  (void)state;
  int status = finish(&viewer);
  if (status != 0) {
    fputs(test_run("cat viewer.log").out, stderr);
  }
  return status;
}

double viewer_cpu_seconds(void) {
  clockid_t clock;
  struct timespec used = {0};
  require(clock_getcpuclockid(viewer, &clock) == 0 && clock_gettime(clock, &used) == 0);
  return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

uint32_t pixel_at(int x, int y) {
  const volatile uint8_t *pixel = pixels + (size_t)y * stride + (size_t)x * 4;
  return (uint32_t)pixel[2] << 16 | (uint32_t)pixel[1] << 8 | pixel[0];
}

uint64_t pixels_hash(box area) {
  uint64_t hash = 0;
  for (int i = 0; i < area.width * area.height; i++) {
    hash = mote_hash64(hash, pixel_at(area.x + i % area.width, area.y + i / area.width));
  }
  return hash;
}

int pixels_like(box area, uint32_t color, double *mean_x) {
  int count = 0;
  double sum = 0;
  for (int i = 0; i < area.width * area.height; i++) {
    uint32_t found = pixel_at(area.x + i % area.width, area.y + i / area.width);
    int distance = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      distance += abs((int)(found >> shift & 255) - (int)(color >> shift & 255));
    }
    count += distance < 24;
    sum += distance < 24 ? i % area.width : 0;
  }
  if (mean_x) {
    *mean_x = count ? sum / count : 0;
  }
  return count;
}

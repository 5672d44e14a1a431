/* A command is one file, command_NAME.c, that defines `const mote_command mote_command_NAME`.
 * The parser, --help, the man page and shell completion all read these tables:
 *
 *   typedef struct settings { bool strict; int format; double time; } settings;
 *   static const settings defaults = {.time = NAN};
 *   static const char *const formats[] = {"text", "json", NULL};
 *   static const mote_option options[] = {
 *       {"strict", MOTE_FLAG(settings, strict), .help = "fail on warnings too"},
 *       {"format", MOTE_CHOICE(settings, format, formats), .help = "how to print"},
 *       {"time", MOTE_NUMBER(settings, time, "T", 0, 1e9), .letter = 't', .help = "seconds"},
 *       {0}};
 *   static int run(const mote_arguments *arguments) { const settings *s = arguments->settings; }
 *   const mote_command mote_command_demo = {
 *       .name = "demo", .usage = "FILE", .summary = "...", .example = "mote demo a.json",
 *       .min_operands = 1, .max_operands = 1, MOTE_SETTINGS(options, defaults), .run = run};
 */
#ifndef MOTE_CLI_COMMAND_H
#define MOTE_CLI_COMMAND_H

#include "os/heap.h"
#include "os/terminal.h"
#include "project/play.h"

#include <limits.h>

typedef enum mote_option_kind {
  MOTE_OPTION_FLAG,
  MOTE_OPTION_INTEGER,
  MOTE_OPTION_UNSIGNED,
  MOTE_OPTION_NUMBER,
  MOTE_OPTION_TEXT,
  MOTE_OPTION_PATH,
  MOTE_OPTION_CHOICE,
  MOTE_OPTION_PAIR,
  MOTE_OPTION_RANGE,
  MOTE_OPTION_LIST
} mote_option_kind;

typedef struct mote_pair {
  int first, second;
} mote_pair;

typedef struct mote_option {
  const char *name; /* without the dashes; NULL ends a table */
  size_t offset;
  const char *value_name;
  double min, max;
  const char *const *choices; /* ends with NULL */
  mote_option_kind kind;
  char letter;
  bool required;
  const char *help; /* a phrase with no full stop; say the default */
} mote_option;

/* Compiles only if the field has the type. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in them */
#define MOTE_OPTION_AT(option_kind, type, owner, field)                                            \
  .kind = MOTE_OPTION_##option_kind, .offset = _Generic(((owner *)0)->field, type                  \
                                                        : offsetof(owner, field))
/* NOLINTEND(bugprone-macro-parentheses) */

#define MOTE_OPTION_VALUE(name, low, high) .value_name = (name), .min = (low), .max = (high)

#define MOTE_FLAG(owner, field) MOTE_OPTION_AT(FLAG, bool, owner, field)
#define MOTE_INTEGER(owner, field, name, low, high)                                                \
  MOTE_OPTION_AT(INTEGER, int, owner, field), MOTE_OPTION_VALUE(name, low, high)
#define MOTE_UNSIGNED(owner, field, name)                                                          \
  MOTE_OPTION_AT(UNSIGNED, uint32_t, owner, field), MOTE_OPTION_VALUE(name, 0, UINT32_MAX)
#define MOTE_NUMBER(owner, field, name, low, high)                                                 \
  MOTE_OPTION_AT(NUMBER, double, owner, field), MOTE_OPTION_VALUE(name, low, high)
#define MOTE_TEXT(owner, field, name)                                                              \
  MOTE_OPTION_AT(TEXT, const char *, owner, field), .value_name = (name)
#define MOTE_PATH(owner, field, name)                                                              \
  MOTE_OPTION_AT(PATH, const char *, owner, field), .value_name = (name)
/* The index of one of the names. */
#define MOTE_CHOICE(owner, field, names)                                                           \
  MOTE_OPTION_AT(CHOICE, int, owner, field), .choices = (names)
/* 640x480 */
#define MOTE_PAIR(owner, field, name, low, high)                                                   \
  MOTE_OPTION_AT(PAIR, mote_pair, owner, field), MOTE_OPTION_VALUE(name, low, high)
/* 10..19 */
#define MOTE_RANGE(owner, field, name, low, high)                                                  \
  MOTE_OPTION_AT(RANGE, mote_pair, owner, field), MOTE_OPTION_VALUE(name, low, high)
/* May be given many times. */
#define MOTE_LIST(owner, field, name)                                                              \
  MOTE_OPTION_AT(LIST, mote_strings, owner, field), .value_name = (name)

typedef struct mote_arguments {
  void *settings; /* a copy of the defaults, with the options applied */
  mote_play play;
  bool has_quality; /* --quality was given */
  const char *const *operands;
  size_t operand_count;
} mote_arguments;

#define MOTE_ANY_NUMBER INT_MAX

typedef struct mote_command {
  const char *name;
  const char *usage;       /* the operands and required options: "FILE -o OUT" */
  const char *summary;     /* a short lower-case phrase */
  const char *description; /* optional; paragraphs are parted by "\n" and wrapped for you */
  const char *example;     /* command lines, parted by "\n" */
  int min_operands, max_operands;
  bool plays; /* takes --seed, --set and --quality */
  const mote_option *options;
  const void *defaults;
  size_t settings_size;
  int (*run)(const mote_arguments *arguments); /* returns an exit code */
} mote_command;

#define MOTE_SETTINGS(table, values)                                                               \
  .options = (table), .defaults = &(values), .settings_size = sizeof(values)

/* Those of this build, ending with NULL. */
extern const mote_command *const mote_commands[];

#endif

#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

/* One line of text, which roff must not take for a request. */
static void print_escaped(const char *text, size_t length) {
  fputs(*text == '.' || *text == '\'' ? "\\&" : "", stdout);
  for (size_t i = 0; i < length; i++) {
    switch (text[i]) {
    case '\\': fputs("\\e", stdout); break;
    case '-': fputs("\\-", stdout); break;
    case '\'': fputs("\\(aq", stdout); break;
    default: putchar(text[i]); break;
    }
  }
}

static void print_text(const char *before, const char *text, const char *after) {
  fputs(before, stdout);
  print_escaped(text, strlen(text));
  fputs(after, stdout);
}

static void print_lines(const char *before_each, const char *text) {
  while (text && *text) {
    size_t length = strcspn(text, "\n");
    fputs(before_each, stdout);
    print_escaped(text, length);
    putchar('\n');
    text += length + strspn(text + length, "\n");
  }
}

static void print_option(const mote_option *option) {
  fputs(".TP\n", stdout);
  if (option->letter) {
    printf("\\fB\\-%c\\fR, ", option->letter);
  }
  char *value = mote_option_value_name(option, "|");
  print_text("\\fB\\-\\-", option->name, "\\fR");
  print_text(*value ? " \\fI" : "", value, "\\fR\n");
  print_text("", option->help, "\n");
  free(value);
}

static void print_command(const mote_command *command) {
  print_text(".SS mote ", command->name, "");
  print_text(command->usage ? " " : "", command->usage ? command->usage : "", "\n");
  printf("%c", command->summary[0] & ~('a' - 'A'));
  print_text("", command->summary + 1, ".\n");
  print_lines(".PP\n", command->description);
  for (size_t i = 0; mote_command_option(command, i); i++) {
    print_option(mote_command_option(command, i));
  }
  fputs(".PP\n.RS 4\n.nf\n", stdout);
  print_lines("", command->example);
  fputs(".fi\n.RE\n", stdout);
}

static int run(const mote_arguments *arguments) {
  (void)arguments;
  printf(".TH MOTE 1 \"\" \"mote %d.%d.%d\" \"User Commands\"\n", MOTE_VERSION_MAJOR,
         MOTE_VERSION_MINOR, MOTE_VERSION_PATCH);
  fputs(
      ".nh\n.ad l\n.SH NAME\nmote \\- particle effects from small JSON files\n"
      ".SH SYNOPSIS\n.B mote\n.I COMMAND\n.RI [ OPTIONS ]\n"
      ".SH DESCRIPTION\nShows, checks, converts and bakes particle effects.\n"
      "Results go to standard output, and messages and progress to standard error.\n"
      "Every command takes \\fB\\-\\-help\\fR, and \\fBmote \\-\\-version\\fR gives the version.\n"
      ".SH COMMANDS\n",
      stdout);
  for (const mote_command *const *command = mote_commands; *command; command++) {
    print_command(*command);
  }
  fputs(".SH EXIT STATUS\n.TP\n0\nAll is well.\n"
        ".TP\n1\nThe input has errors, or the work could not be done.\n"
        ".TP\n2\nThe arguments are wrong, or a path does not exist.\n"
        ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nWhen it is not empty, nothing is printed in colour.\n"
        ".SH FILES\n.TP\n.I PREFIX/share/mote\nThe presets, the example effects and the schema.\n"
        ".TP\n.I PREFIX/share/doc/mote\nThe manual.\n",
        stdout);
  return MOTE_EXIT_OK;
}

const mote_command mote_command_man = {.name = "man",
                                       .summary = "print the man page's source",
                                       .example = "mote man | man -l -",
                                       .run = run};

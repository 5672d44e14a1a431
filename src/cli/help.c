#include "cli/help.h"

#include "cli/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 80, HELP_COLUMN = 26 };

/* Prints one paragraph, from a cursor that is at `indent`. */
static void print_wrapped(FILE *stream, const char *text, int indent) {
  int column = indent;
  while (*text && *text != '\n') {
    int length = (int)strcspn(text, " \n");
    if (column > indent && column + 1 + length > LINE_WIDTH) {
      fprintf(stream, "\n%*s", indent, "");
      column = indent;
    }
    column += fprintf(stream, "%s%.*s", column > indent ? " " : "", length, text);
    text += length;
    text += strspn(text, " ");
  }
  fputc('\n', stream);
}

static const char *next_line(const char *text) {
  const char *end = strchr(text, '\n');
  return end ? end + strspn(end, "\n") : "";
}

static void print_option(FILE *stream, const mote_option *option) {
  char *value = mote_option_value_name(option, "|");
  int column = option->letter ? fprintf(stream, "  -%c, ", option->letter) : fprintf(stream, "  ");
  column += fprintf(stream, "--%s%s%s", option->name, *value ? " " : "", value);
  free(value);
  if (column + 2 > HELP_COLUMN) {
    fputc('\n', stream);
    column = 0;
  }
  fprintf(stream, "%*s", HELP_COLUMN - column, "");
  print_wrapped(stream, option->help, HELP_COLUMN);
}

void mote_help_command(FILE *stream, const mote_command *command) {
  fprintf(stream, "%c%s.\n\nUsage: mote %s%s%s%s\n", toupper((unsigned char)command->summary[0]),
          command->summary + 1, command->name, command->usage ? " " : "",
          command->usage ? command->usage : "",
          mote_command_option(command, 0) ? " [OPTIONS]" : "");
  for (const char *text = command->description; text && *text; text = next_line(text)) {
    fputc('\n', stream);
    print_wrapped(stream, text, 0);
  }
  fputs("\nOptions:\n", stream);
  for (size_t i = 0; mote_command_option(command, i); i++) {
    print_option(stream, mote_command_option(command, i));
  }
  print_option(stream, &(mote_option){.name = "help", .letter = 'h', .help = "show this help"});
  fprintf(stream, "\nExample%s:\n", *next_line(command->example) ? "s" : "");
  for (const char *line = command->example; *line; line = next_line(line)) {
    fprintf(stream, "  %.*s\n", (int)strcspn(line, "\n"), line);
  }
}

void mote_help_overview(FILE *stream) {
  fputs("Particle effects from small JSON files.\n\nUsage: mote COMMAND [OPTIONS]\n\nCommands:\n",
        stream);
  for (const mote_command *const *command = mote_commands; *command; command++) {
    fprintf(stream, "  %-12s", (*command)->name);
    print_wrapped(stream, (*command)->summary, 14);
  }
  fputs("\nExample:\n  mote new spark.json\n", stream);
  fputs(MOTE_HAS_GRAPHICS ? "  mote view spark.json\n" : "  mote check spark.json\n", stream);
  fputs("\n\"mote COMMAND --help\" tells more, and \"mote --version\" gives the version.\n",
        stream);
}

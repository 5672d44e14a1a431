#include "cli/options.h"

#include "base/maths.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/help.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const mote_option play_options[] = {
    {"seed", MOTE_UNSIGNED(mote_play, seed, "N"), .help = "which random draws to use (default 0)"},
    {"set", MOTE_LIST(mote_play, sets, "NAME=VALUE"),
     .help = "set a param: heat=0.8, target=1,2,0 or tint=#ff8800; may be repeated"},
    {"quality", MOTE_NUMBER(mote_play, quality, "Q", 0, 1),
     .help = "the share of particles to release, from 0 to 1 (default 1)"},
    {0}};

static size_t count_options(const mote_option *options) {
  size_t count = 0;
  while (options && options[count].name) {
    count++;
  }
  return count;
}

const mote_option *mote_command_option(const mote_command *command, size_t index) {
  size_t own = count_options(command->options);
  if (index < own) {
    return &command->options[index];
  }
  return command->plays && index - own < count_options(play_options) ? &play_options[index - own]
                                                                     : NULL;
}

char *mote_option_value_name(const mote_option *option, const char *separator) {
  char *text = mote_heap_format("%s", option->value_name ? option->value_name : "");
  for (const char *const *choice = option->choices; choice && *choice; choice++) {
    char *longer = mote_heap_format("%s%s%s", text, *text ? separator : "", *choice);
    free(text);
    text = longer;
  }
  return text;
}

typedef struct parser {
  const mote_command *command;
  char *const *words; /* the next to read */
  mote_arguments arguments;
  const char **operands;
  bool *given; /* by option */
} parser;

static void *field_of(parser *state, size_t index) {
  bool own = index < count_options(state->command->options);
  char *owner = own ? state->arguments.settings : (void *)&state->arguments.play;
  return owner + mote_command_option(state->command, index)->offset;
}

/* Reads all of text..end as a number in the option's range. */
static bool read_number(const mote_option *option, const char *text, const char *end,
                        double *value) {
  char *copy = mote_heap_format("%.*s", (int)(end - text), text);
  char *stop = NULL;
  *value = strtod(copy, &stop);
  bool complete = stop != copy && !*stop;
  free(copy);
  return complete && mote_is_finite(*value) && *value >= option->min && *value <= option->max &&
         (option->kind == MOTE_OPTION_NUMBER || *value == floor(*value));
}

static int store_number(const mote_option *option, const char *text, void *field) {
  double value = 0;
  if (!read_number(option, text, text + strlen(text), &value)) {
    return mote_fail(MOTE_EXIT_MISUSE, "--%s takes a %snumber from %.10g to %.10g, not \"%s\"",
                     option->name, option->kind == MOTE_OPTION_NUMBER ? "" : "whole ", option->min,
                     option->max, text);
  }
  if (option->kind == MOTE_OPTION_NUMBER) {
    *(double *)field = value;
  } else if (option->kind == MOTE_OPTION_INTEGER) {
    *(int *)field = (int)value;
  } else {
    *(uint32_t *)field = (uint32_t)value;
  }
  return MOTE_EXIT_OK;
}

static int store_pair(const mote_option *option, const char *text, mote_pair *field) {
  bool is_range = option->kind == MOTE_OPTION_RANGE;
  const char *end = text + strlen(text);
  const char *middle = is_range ? strstr(text, "..") : strpbrk(text, "xX");
  const char *rest = middle ? middle + (is_range ? 2 : 1) : text;
  double first = 0;
  double second = 0;
  if (!(middle || is_range) || !read_number(option, text, middle ? middle : end, &first) ||
      !read_number(option, rest, end, &second) || (is_range && first > second)) {
    return mote_fail(MOTE_EXIT_MISUSE,
                     "--%s takes %s, two whole numbers from %.10g to %.10g%s, not \"%s\"",
                     option->name, option->value_name, option->min, option->max,
                     is_range ? " with the smaller first" : "", text);
  }
  *field = (mote_pair){(int)first, (int)second};
  return MOTE_EXIT_OK;
}

static int store_choice(const mote_option *option, const char *text, int *field) {
  for (int i = 0; option->choices[i]; i++) {
    if (strcmp(option->choices[i], text) == 0) {
      *field = i;
      return MOTE_EXIT_OK;
    }
  }
  char *names = mote_option_value_name(option, ", ");
  mote_fail(MOTE_EXIT_MISUSE, "--%s takes one of %s, not \"%s\"", option->name, names, text);
  free(names);
  return MOTE_EXIT_MISUSE;
}

static int store(const mote_option *option, char *text, void *field) {
  if (option->kind == MOTE_OPTION_PATH) {
    mote_path_use_slashes(text);
  }
  switch (option->kind) {
  case MOTE_OPTION_TEXT:
  case MOTE_OPTION_PATH: *(const char **)field = text; return MOTE_EXIT_OK;
  case MOTE_OPTION_LIST: mote_strings_add(field, text); return MOTE_EXIT_OK;
  case MOTE_OPTION_CHOICE: return store_choice(option, text, field);
  case MOTE_OPTION_PAIR:
  case MOTE_OPTION_RANGE: return store_pair(option, text, field);
  default: return store_number(option, text, field);
  }
}

/* `value` is what was written in the same word, or NULL. */
static int apply_option(parser *state, size_t index, char *value) {
  const mote_option *option = mote_command_option(state->command, index);
  state->given[index] = true;
  if (option->kind == MOTE_OPTION_FLAG) {
    *(bool *)field_of(state, index) = true;
    return value ? mote_fail(MOTE_EXIT_MISUSE, "--%s takes no value", option->name) : MOTE_EXIT_OK;
  }
  if (!value && *state->words && strncmp(*state->words, "--", 2) != 0) {
    value = *state->words++;
  }
  if (!value || !*value) {
    return mote_fail(MOTE_EXIT_MISUSE, "--%s needs a value", option->name);
  }
  return store(option, value, field_of(state, index));
}

static int refuse_option(const mote_command *command, const char *word) {
  int length = (int)strcspn(word, "=");
  char *name = mote_heap_format("%.*s", length, word);
  mote_closest guess = {.word = name + strspn(name, "-")};
  mote_closest_offer(&guess, "help");
  for (size_t i = 0; mote_command_option(command, i); i++) {
    mote_closest_offer(&guess, mote_command_option(command, i)->name);
  }
  mote_fail(MOTE_EXIT_MISUSE, "%s has no option %s%s%s", command->name, name,
            guess.best ? "; the closest is --" : "", guess.best ? guess.best : "");
  free(name);
  return MOTE_EXIT_MISUSE;
}

static int read_option(parser *state, char *word) {
  size_t length = strcspn(word + 2, "=");
  char *after_name = word + 2 + length;
  for (size_t i = 0; mote_command_option(state->command, i); i++) {
    const mote_option *option = mote_command_option(state->command, i);
    if (word[1] == '-' && strncmp(option->name, word + 2, length) == 0 && !option->name[length]) {
      return apply_option(state, i, *after_name ? after_name + 1 : NULL);
    }
    if (word[1] == option->letter && length == 0) {
      return apply_option(state, i, *after_name ? after_name + 1 : NULL);
    }
  }
  return refuse_option(state->command, word);
}

static int check_complete(const parser *state) {
  const mote_command *command = state->command;
  if (state->arguments.operand_count < (size_t)command->min_operands) {
    return mote_fail(MOTE_EXIT_MISUSE, "%s needs %.*s", command->name,
                     (int)strcspn(command->usage, " ."), command->usage);
  }
  if (state->arguments.operand_count > (size_t)command->max_operands) {
    return mote_fail(MOTE_EXIT_MISUSE, "%s did not expect \"%s\"", command->name,
                     state->operands[command->max_operands]);
  }
  for (size_t i = 0; mote_command_option(command, i); i++) {
    const mote_option *option = mote_command_option(command, i);
    if (option->required && !state->given[i]) {
      return mote_fail(MOTE_EXIT_MISUSE, "%s needs --%s %s", command->name, option->name,
                       option->value_name);
    }
  }
  return MOTE_EXIT_OK;
}

static int parse(parser *state) {
  bool options_ended = false;
  while (*state->words) {
    char *word = *state->words++;
    if (options_ended || word[0] != '-' || !word[1]) {
      mote_path_use_slashes(word);
      state->operands[state->arguments.operand_count++] = word;
    } else if (strcmp(word, "--") == 0) {
      options_ended = true;
    } else if (read_option(state, word) != MOTE_EXIT_OK) {
      return MOTE_EXIT_MISUSE;
    }
  }
  return check_complete(state);
}

static bool asks_for_help(char *const *words) {
  for (; *words && strcmp(*words, "--") != 0; words++) {
    if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0) {
      return true;
    }
  }
  return false;
}

int mote_command_run(const mote_command *command, char *const *words) {
  if (asks_for_help(words)) {
    mote_help_command(stdout, command);
    return MOTE_EXIT_OK;
  }
  size_t word_count = 0;
  while (words[word_count]) {
    word_count++;
  }
  size_t option_count = count_options(command->options) + count_options(play_options);
  parser state = {.command = command,
                  .words = words,
                  .operands = mote_heap_array(word_count, sizeof(const char *)),
                  .given = mote_heap_array(option_count, sizeof(bool))};
  state.arguments = (mote_arguments){.settings = mote_heap_array(command->settings_size, 1),
                                     .play = {.quality = NAN},
                                     .operands = state.operands};
  if (command->defaults) {
    memcpy(state.arguments.settings, command->defaults, command->settings_size);
  }
  int status = parse(&state);
  state.arguments.has_quality = !isnan(state.arguments.play.quality);
  state.arguments.play.quality = state.arguments.has_quality ? state.arguments.play.quality : 1;
  if (status == MOTE_EXIT_OK) {
    status = command->run(&state.arguments);
  } else {
    mote_say("usage: mote %s %s   (more: mote %s --help)", command->name,
             command->usage ? command->usage : "", command->name);
  }
  for (size_t i = 0; mote_command_option(command, i); i++) {
    if (mote_command_option(command, i)->kind == MOTE_OPTION_LIST) {
      mote_strings_clear(field_of(&state, i));
    }
  }
  free(state.arguments.settings);
  free(state.operands);
  free(state.given);
  return status;
}

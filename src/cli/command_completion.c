#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

/* Text inside single quotes, with a backslash before each character of `special`. */
static void print_quoted(const char *text, const char *special) {
  for (; *text; text++) {
    if (*text == '\'') {
      fputs("'\\''", stdout);
    } else {
      printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
  }
}

static void print_choices(const char *before, const mote_option *option, const char *after) {
  char *names = mote_option_value_name(option, " ");
  printf("%s%s%s", before, names, after);
  free(names);
}

static void print_bash_command(const mote_command *command) {
  const mote_option *option = NULL;
  for (size_t i = 0; (option = mote_command_option(command, i)); i++) {
    if (option->choices) {
      printf("    '%s --%s') ", command->name, option->name);
      print_choices("words='", option, "' ;;\n");
    } else if (option->kind != MOTE_OPTION_FLAG && option->kind != MOTE_OPTION_PATH) {
      printf("    '%s --%s') compopt +o default 2>/dev/null ;;\n", command->name, option->name);
    }
  }
  printf("    '%s '*) [[ $word == -* ]] && words='", command->name);
  for (size_t i = 0; (option = mote_command_option(command, i)); i++) {
    printf("--%s ", option->name);
  }
  puts("--help' ;;");
}

static void print_bash(void) {
  puts("_mote() {\n  local word=${COMP_WORDS[COMP_CWORD]} words=\n"
       "  case \"${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]}\" in");
  fputs("    \"$word ${COMP_WORDS[0]}\" | 'help help') words='", stdout);
  for (const mote_command *const *command = mote_commands; *command; command++) {
    printf("%s ", (*command)->name);
  }
  puts("help --help --version' ;;");
  for (const mote_command *const *command = mote_commands; *command; command++) {
    print_bash_command(*command);
  }
  puts("  esac\n  # shellcheck disable=SC2207\n  COMPREPLY=($(compgen -W \"$words\" -- "
       "\"$word\"))\n}\n"
       "complete -o default -F _mote mote");
}

static void print_zsh_option(const mote_option *option) {
  if (option->letter) {
    printf("    {-%c,--%s}'[", option->letter, option->name);
  } else {
    printf("    '%s--%s[", option->kind == MOTE_OPTION_LIST ? "*" : "", option->name);
  }
  print_quoted(option->help, "[]:\\");
  if (option->choices) {
    print_choices("]:value:(", option, ")");
  } else if (option->kind == MOTE_OPTION_FLAG) {
    putchar(']');
  } else {
    printf("]:%s:%s", option->value_name, option->kind == MOTE_OPTION_PATH ? "_files" : " ");
  }
  puts("' \\");
}

static void print_zsh(void) {
  puts("#compdef mote\nif ((CURRENT == 2)); then\n  local -a names=(");
  for (const mote_command *const *command = mote_commands; *command; command++) {
    printf("    '%s:", (*command)->name);
    print_quoted((*command)->summary, "");
    puts("'");
  }
  puts("  )\n  _describe command names\n  return\nfi\nshift words\n((CURRENT--))\ncase $words[1] "
       "in");
  for (const mote_command *const *command = mote_commands; *command; command++) {
    printf("  %s) _arguments \\\n", (*command)->name);
    for (size_t i = 0; mote_command_option(*command, i); i++) {
      print_zsh_option(mote_command_option(*command, i));
    }
    puts("    '--help[show help]' '*:file:_files' ;;");
  }
  puts("esac");
}

static void print_fish_option(const mote_command *command, const mote_option *option) {
  printf("complete -c mote -n '__fish_seen_subcommand_from %s' -l %s", command->name, option->name);
  if (option->letter) {
    printf(" -s %c", option->letter);
  }
  if (option->choices) {
    print_choices(" -x -a '", option, "'");
  } else if (option->kind != MOTE_OPTION_FLAG) {
    fputs(option->kind == MOTE_OPTION_PATH ? " -r" : " -x", stdout);
  }
  fputs(" -d '", stdout);
  print_quoted(option->help, "\\");
  puts("'");
}

static void print_fish(void) {
  for (const mote_command *const *command = mote_commands; *command; command++) {
    printf("complete -c mote -n __fish_use_subcommand -f -a %s -d '", (*command)->name);
    print_quoted((*command)->summary, "\\");
    puts("'");
    for (size_t i = 0; mote_command_option(*command, i); i++) {
      print_fish_option(*command, mote_command_option(*command, i));
    }
  }
}

static int run(const mote_arguments *arguments) {
  static const struct {
    const char *name;
    void (*print)(void);
  } shells[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
  for (size_t i = 0; i < MOTE_COUNT_OF(shells); i++) {
    if (strcmp(arguments->operands[0], shells[i].name) == 0) {
      shells[i].print();
      return MOTE_EXIT_OK;
    }
  }
  return mote_fail(MOTE_EXIT_MISUSE, "completion is for bash, zsh or fish, not \"%s\"",
                   arguments->operands[0]);
}

const mote_command mote_command_completion = {.name = "completion",
                                              .usage = "SHELL",
                                              .summary =
                                                  "print tab completion for bash, zsh or fish",
                                              .example = "source <(mote completion bash)",
                                              .min_operands = 1,
                                              .max_operands = 1,
                                              .run = run};

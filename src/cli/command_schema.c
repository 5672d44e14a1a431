#include "cli/command.h"
#include "manual/manual.h"

typedef struct settings {
  bool project;
} settings;

static const settings defaults = {0};

static const mote_option options[] = {
    {"project", MOTE_FLAG(settings, project), .help = "print that of a project file, .mote.json"},
    {0}};

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  mote_text schema = {0};
  (chosen->project ? mote_manual_project_schema : mote_manual_schema)(&schema);
  if (schema.failed) {
    mote_heap_exhausted();
  }
  fwrite(schema.data, 1, schema.length, stdout);
  mote_text_destroy(&schema);
  return MOTE_EXIT_OK;
}

const mote_command mote_command_schema = {
    .name = "schema",
    .usage = "",
    .summary = "print the JSON Schema of an effect file",
    .description =
        "An editor that is given the schema, through a file's \"$schema\" key, completes "
        "keys, shows their manual on hover and marks mistakes as they are typed.",
    .example = "mote schema > effect.schema.json",
    MOTE_SETTINGS(options, defaults),
    .run = run};

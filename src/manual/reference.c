/* docs/reference.md and docs/diagnostics.md. */
#include "manual/manual.h"
#include "manual/words.h"

#include <string.h>

static const char NOTICE[] = "<!-- Generated: run `cmake --build build --target manual`. -->\n";

static const char COLUMNS[] = "| key | value | default | read | meaning |\n|---|---|---|---|---|\n";

/* Markdown would take "<" for a tag and "*" for emphasis, except in backticks. */
static void add_prose(const char *text, mote_text *out) {
  bool in_code = false;
  for (; *text; text++) {
    in_code = in_code != (*text == '`');
    if (*text == '|' || (!in_code && strchr("<>*\\[", *text))) {
      mote_text_add_char(out, '\\');
    }
    mote_text_add_char(out, *text);
  }
}

static void add_row(const mote_table *table, const mote_field *field, mote_text *out) {
  mote_text_printf(out, "| `%s` | ", field->key);
  mote_words_value(field, out);
  mote_text_add(out, " | ");
  mote_words_default(field, out);
  const char *when = mote_words_when(field);
  mote_text_printf(out, " | %s | ", when ? when : "");
  add_prose(field->help, out);
  bool own_headings = table->typed && field == table->fields;
  for (const mote_choice *choice = field->choices; choice && choice->name; choice++) {
    mote_text_printf(out, "%s`\"%s\"`%s", own_headings ? " " : "<br>", choice->name,
                     own_headings ? "" : ": ");
    add_prose(own_headings ? "" : choice->help, out);
  }
  if (field->table) {
    mote_text_add(out, " See [its keys](#the-");
    mote_text_printf(out, "%s-object).", field->table->name);
  }
  if (field->example) {
    mote_text_printf(out, "<br>Example: `%s`", field->example);
  }
  mote_text_add(out, " |\n");
}

static void add_sections(const char *title, const mote_table *table, mote_text *out) {
  mote_text_printf(out, "\n## %s\n", title);
  for (size_t i = 0; i < table->field_count; i++) {
    const mote_field *field = &table->fields[i];
    if (i == 0 || field->section) {
      bool only_one = !*mote_field_section(table, field) ||
                      mote_field_section(table, &table->fields[table->field_count - 1]) ==
                          mote_field_section(table, table->fields);
      if (!only_one) {
        mote_text_printf(out, "\n### %s\n", field->section);
      }
      mote_text_printf(out, "\n%s", COLUMNS);
    }
    add_row(table, field, out);
  }
}

/* The rows that only this type has, or with -1 those that all have. */
static void add_rows_of_type(const mote_table *table, int type, mote_text *out) {
  bool started = false;
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    if (type < 0 ? !field->types : field->types != 0) {
      mote_text_printf(out, "%s%s", started ? "" : "\n", started ? "" : COLUMNS);
      started = true;
      add_row(table, field, out);
    }
  }
}

typedef struct holders {
  const mote_table *table;
  mote_text list;
} holders;

static void add_holder(void *user, const mote_field_path *path) {
  holders *found = user;
  if (path->field->table == found->table) {
    mote_text_add(&found->list, found->list.length ? ", `" : "`");
    mote_words_path(path, &found->list);
    mote_text_add_char(&found->list, '`');
  }
}

static void add_nested(void *user, const mote_table *table) {
  mote_text *out = user;
  holders found = {.table = table};
  mote_fields_visit(add_holder, &found);
  mote_text_printf(out, "\n## The %s object\n\nIn %s.\n", table->name,
                   mote_text_string(&found.list));
  mote_text_destroy(&found.list);
  add_rows_of_type(table, -1, out);
  for (int type = 0; table->typed && table->fields[0].choices[type].name; type++) {
    const mote_choice *choice = &table->fields[0].choices[type];
    mote_text_printf(out, "\n### `%s` %s\n\n%s\n", choice->name, table->name, choice->help);
    add_rows_of_type(table, type, out);
  }
}

static void add_builtins(const char *title, const char *key, mote_text *out) {
  mote_text_printf(out, "\n## %s\n\n| name | what it is |\n|---|---|\n", title);
  for (const mote_choice *choice = mote_builtins_of(mote_node_field(key, false)); choice->name;
       choice++) {
    mote_text_printf(out, "| `%s` | %s |\n", choice->name, choice->help);
  }
}

static void add_eases(mote_text *out) {
  mote_text_add(out,
                "\n## Eases\n\nAn ease is the third part of a curve's pair, or a curve object's "
                "`ease`.\n[The format](format.md#eases) gives the formulas.\n\n"
                "| ease | what it does |\n|---|---|\n");
  for (const mote_choice *ease = mote_eases; ease->name; ease++) {
    mote_text_printf(out, "| `\"%s\"` | %s |\n", ease->name, ease->help);
  }
  mote_text_add(out, "| `[x1, y1, x2, y2]` | Follows a bezier, as CSS's `cubic-bezier` does. |\n");
}

static void write_reference(mote_text *out) {
  mote_text_printf(
      out,
      "# Key reference\n\n%s\n"
      "Every key of an effect file. `mote explain KEY` prints the same in a terminal.\n"
      "[The format](format.md) defines the kinds of value and what each moment of reading may "
      "name.\nUnits are metres, seconds and degrees; +Y is up.\n",
      NOTICE);
  add_sections("Emitter keys", &mote_emitter_table, out);
  add_sections("Keys of both emitters and groups", &mote_node_table, out);
  add_sections("Group keys", &mote_group_table, out);
  add_sections("Keys at the top of a file", &mote_root_table, out);
  mote_tables_visit(add_nested, out);
  add_eases(out);
  add_builtins("Built-in sprites", "texture", out);
  add_builtins("Built-in solids", "mesh", out);
}

static void write_diagnostics(mote_text *out) {
  mote_text_printf(out,
                   "# Diagnostics\n\n%s\n"
                   "Every message ends with one of these codes, which stay the same in later "
                   "releases.\n`mote explain CODE` prints the same in a terminal. An error stops a "
                   "file from loading; a warning does not.\n",
                   NOTICE);
  for (int pass = 0; pass < 2; pass++) {
    mote_severity severity = pass ? MOTE_SEVERITY_WARNING : MOTE_SEVERITY_ERROR;
    mote_text_printf(out, "\n## %s\n", pass ? "Warnings" : "Errors");
    for (int code = 0; code < MOTE_CODE_COUNT; code++) {
      const mote_code_info *info = mote_code_describe((mote_code)code);
      if (info->severity == severity) {
        mote_text_printf(out, "\n### %s\n\n", info->name);
        add_prose(info->manual, out);
        mote_text_add_char(out, '\n');
      }
    }
  }
}

const mote_generated_file mote_generated_files[] = {
    {"schemas/effect.schema.json", mote_manual_schema},
    {"schemas/project.schema.json", mote_manual_project_schema},
    {"docs/reference.md", write_reference},
    {"docs/diagnostics.md", write_diagnostics},
    {0}};

/* Prints a material's functions as shader source. Every word comes from a dialect's tables, and the
 * steps hold only indices, so nothing that a file names can reach the text. */
#include "base/assert.h"
#include "base/number.h"
#include "shade/dialect.h"

#include <stdio.h>
#include <string.h>

typedef struct printer {
  const mote_language *language;
  const mote_linkage *linkage;
  mote_shader_stage stage;
  char *text;
  size_t size, length; /* the length counts on past the size */
} printer;

typedef struct word {
  char text[48];
} word;

static void put_bytes(printer *p, const char *bytes, size_t count) {
  if (p->length + 1 < p->size) {
    size_t room = p->size - 1 - p->length;
    size_t fits = count < room ? count : room;
    memcpy(p->text + p->length, bytes, fits);
    p->text[p->length + fits] = '\0';
  }
  p->length += count;
}

static void put(printer *p, const char *text) { put_bytes(p, text, strlen(text)); }

/* `args` has as many as the pattern names. */
static void put_pattern(printer *p, const char *pattern, unsigned number, const char *const *args) {
  for (const char *mark; (mark = strchr(pattern, '$')); pattern = mark + 2) {
    char digits[12];
    snprintf(digits, sizeof digits, "%u", number);
    put_bytes(p, pattern, (size_t)(mark - pattern));
    put(p, mark[1] == 'n' || !args ? digits : args[mark[1] - 'a']);
  }
  put(p, pattern);
}

static bool is_leaf(const mote_step *step) {
  return step->op == MOTE_OP_CONSTANT || step->op == MOTE_OP_NUMBER || step->op == MOTE_OP_VALUE ||
         step->op == MOTE_OP_SURFACE;
}

static void put_literal(printer *p, double value) {
  mote_number_text digits = mote_number_double(value);
  put(p, value < 0 ? "(" : "");
  put(p, value == 0 ? "0" : digits.text);
  put(p, strpbrk(digits.text, ".e") ? "" : ".0");
  put(p, value < 0 ? ")" : "");
}

/* A leaf is written where it is used, and any other step by its name. */
static word name_of(const mote_language *language, const mote_shader_function *function,
                    mote_operand operand) {
  word name = {""};
  printer p = {.text = name.text, .size = sizeof name.text};
  const mote_step *step = &function->steps[operand.index];
  if (operand.kind == MOTE_OPERAND_NONE) {
    put_literal(&p, 0);
  } else if (step->op == MOTE_OP_CONSTANT) {
    put_literal(&p, step->constant);
  } else if (step->op == MOTE_OP_SURFACE) {
    put(&p, language->inputs[step->index]);
  } else if (is_leaf(step)) {
    put_pattern(&p, step->op == MOTE_OP_NUMBER ? language->number : language->value,
                step->index / 4, &language->parts[step->index % 4]);
  } else {
    put_pattern(&p, language->slot, operand.index, NULL);
  }
  return name;
}

static const mote_spelling *spelling_of(const printer *p, const mote_step *step) {
  const mote_language *language = p->language;
  if (step->op == MOTE_OP_READ) {
    bool jumps = step->args[2].kind != MOTE_OPERAND_NONE;
    return &(jumps ? p->linkage->read_over_jump : p->linkage->read)[p->stage];
  }
  return step->op == MOTE_OP_WIDTH ? &language->width[p->stage] : &language->operations[step->op];
}

static void put_step(printer *p, const mote_shader_function *function, unsigned slot) {
  const mote_language *language = p->language;
  const mote_step *step = &function->steps[slot];
  const char *pattern = spelling_of(p, step)->pattern;
  MOTE_ASSERT(pattern); /* curves on a surface are chains of blends, and phases are hoisted */
  word names[3];
  for (int i = 0; i < 3; i++) {
    names[i] = name_of(language, function, step->args[i]);
  }
  bool reads = step->op == MOTE_OP_READ, blends = reads && step->index & MOTE_READ_BLENDED;
  const char *args[4] = {names[0].text, names[1].text, names[2].text,
                         language->frames[reads && step->index & MOTE_READ_FRAME]};
  unsigned number = step->index & MOTE_READ_TEXTURE;
  put_pattern(p, reads ? language->texel_step : language->scalar_step, slot, NULL);
  put(p, blends ? language->blend_frames[0] : "");
  put_pattern(p, pattern, number, args);
  if (blends) {
    args[3] = language->frames[2];
    put(p, language->blend_frames[1]);
    put_pattern(p, pattern, number, args);
    put(p, language->blend_frames[2]);
  }
  put(p, language->end_of_step);
}

static void put_function(printer *p, const mote_shader_function *function,
                         const mote_function_spelling *spelling) {
  put(p, spelling->head);
  for (int i = 0; i < function->step_count; i++) {
    if (!is_leaf(&function->steps[i])) {
      put_step(p, function, (unsigned)i);
    }
  }
  word names[4] = {0};
  for (int i = 0; i < function->result_count; i++) {
    names[i] =
        name_of(p->language, function, (mote_operand){MOTE_OPERAND_SLOT, function->results[i]});
  }
  put_pattern(p, spelling->tail, 0,
              (const char *const[]){names[0].text, names[1].text, names[2].text, names[3].text});
}

/* `printed` has a bit for each operation whose helper is there already. */
static void put_helpers(printer *p, const mote_shader_function *function, uint64_t *printed) {
  _Static_assert(MOTE_OP_COUNT <= 64, "a bit for each operation");
  for (int i = 0; i < function->step_count; i++) {
    const mote_step *step = &function->steps[i];
    const char *helper = spelling_of(p, step)->helper;
    if (helper && !(*printed >> step->op & 1)) {
      *printed |= (uint64_t)1 << step->op;
      put(p, helper);
    }
  }
}

static unsigned vectors_for(int count) { return count ? ((unsigned)count + 3) / 4 : 1; }

size_t mote_shader_source(const mote_shader *shader, mote_dialect dialect, mote_shader_stage stage,
                          char *text, size_t size) {
  if (size) {
    text[0] = '\0';
  }
  if (!shader || (size_t)dialect >= MOTE_DIALECT_COUNT || (size_t)stage >= MOTE_STAGE_COUNT) {
    return 0;
  }
  const mote_shader_code *code = mote_shader_code_of(shader);
  const mote_language *language = mote_dialects[dialect].language;
  const mote_linkage *linkage = mote_dialects[dialect].linkage;
  printer p = {.language = language, .linkage = linkage, .text = text, .size = size};
  put(&p, mote_dialects[dialect].preamble);
  put_pattern(&p, linkage->surface_struct, vectors_for(shader->value_count), NULL);
  put_pattern(&p, language->number_array, vectors_for(shader->number_count), NULL);
  for (unsigned i = 0; code->textures_read >> i; i++) {
    put_pattern(&p, code->textures_read >> i & 1 ? linkage->texture : "", i, NULL);
  }
  const struct {
    const mote_shader_function *function;
    const mote_function_spelling *spelling;
    mote_shader_stage stage;
  } functions[] = {{&code->shape, &language->shape, MOTE_SHADER_VERTEX},
                   {&code->displace, &language->displace, MOTE_SHADER_VERTEX},
                   {&code->pixel, &language->pixel, MOTE_SHADER_FRAGMENT}};
  uint64_t printed = 0;
  for (size_t i = 0; i < MOTE_COUNT_OF(functions); i++) {
    p.stage = functions[i].stage;
    if ((p.stage == stage || linkage->has_one_source) && functions[i].function->step_count) {
      put_helpers(&p, functions[i].function, &printed);
      put_function(&p, functions[i].function, functions[i].spelling);
    }
  }
  return p.length;
}

/* Has cJSON parse what the scanner has checked, and links its items to their places. */
#include "base/number.h"
#include "base/spinlock.h"
#include "json/json.h"
#include "json/links.h"
#include "json/scanner.h"

#include <fenv.h>
#include <string.h>

/* Every parse writes cJSON's global error pointer. This is libmote's only global. */
static mote_spinlock cjson_lock = MOTE_SPINLOCK_INIT;

/* Writes the text that cJSON is given: no comments, spaces, trailing commas or mistakes. */
typedef struct strict_writer {
  const mote_source *source;
  mote_json_trust least; /* nodes that are trusted less are left out */
  mote_text text;
  size_t count; /* of values */
} strict_writer;

static void add_scalar(strict_writer *writer, const mote_json_node *node) {
  const char *text = node->meant ? node->meant : writer->source->text + node->start;
  size_t size = node->meant ? strlen(text) : node->end - node->start;
  if (node->kind == MOTE_JSON_NUMBER) {
    /* cJSON reads at most 63 characters, and only one byte of the locale's decimal point. */
    mote_text_add(&writer->text, mote_number_without_point(text, size).text);
  } else {
    mote_text_add_bytes(&writer->text, text, size);
  }
}

static void add_key(strict_writer *writer, const mote_json_node *member) {
  const char *written = writer->source->text + member->key_start;
  size_t size = member->key_end - member->key_start;
  if (*written == '"' && size == strlen(member->key) + 2 &&
      memcmp(written + 1, member->key, size - 2) == 0) {
    mote_text_add_bytes(&writer->text, written, size);
  } else {
    mote_text_add_json(&writer->text, member->key);
  }
  mote_text_add_char(&writer->text, ':');
}

static void add_node(strict_writer *writer, const mote_json_node *node) {
  bool object = node->kind == MOTE_JSON_OBJECT, first = true;
  writer->count++;
  if (!object && node->kind != MOTE_JSON_LIST) {
    add_scalar(writer, node);
    return;
  }
  mote_text_add_char(&writer->text, object ? '{' : '[');
  for (const mote_json_node *child = node->child; child; child = child->next) {
    if (child->trust < writer->least) {
      continue;
    }
    if (!first) {
      mote_text_add_char(&writer->text, ',');
    }
    if (object) {
      add_key(writer, child);
    }
    add_node(writer, child);
    first = false;
  }
  mote_text_add_char(&writer->text, object ? '}' : ']');
}

void mote_cjson_lock(void) { mote_spinlock_acquire(&cjson_lock); }
void mote_cjson_unlock(void) { mote_spinlock_release(&cjson_lock); }

static cJSON *run_cjson(const mote_text *text) {
  mote_cjson_lock();
  cJSON *tree = cJSON_ParseWithLength(text->data, text->length + 1);
  mote_cjson_unlock();
  return tree;
}

static void delete_tree(void *tree) { cJSON_Delete(tree); }

/* Adds the tree's items to `count`. The text is strict, so only a lack of memory gives NULL. */
static const cJSON *parse_tree(mote_arena *arena, const mote_source *source,
                               const mote_json_node *top, mote_json_trust least, size_t *count) {
  strict_writer writer = {source, least, .text = {.allocator = arena->allocator}};
  add_node(&writer, top);
  cJSON *tree = writer.text.failed ? NULL : run_cjson(&writer.text);
  mote_text_destroy(&writer.text);
  if (!tree || !mote_arena_adopt(arena, tree, delete_tree)) {
    arena->failed = true;
    return NULL;
  }
  *count += writer.count;
  return tree;
}

/* Walks the outline in step with the two trees, which are one and the same in a valid file. */
static void link_node(mote_json_links *links, mote_json_node *node, const cJSON *in_kept,
                      const cJSON *in_root) {
  node->item = in_kept;
  node->root_item = in_root;
  mote_json_links_add(links, in_kept, node);
  if (in_root && in_root != in_kept) {
    mote_json_links_add(links, in_root, node);
  }
  in_kept = in_kept->child;
  in_root = in_root ? in_root->child : NULL;
  for (mote_json_node *child = node->child; child && in_kept; child = child->next) {
    if (child->trust != MOTE_JSON_UNREAD) {
      bool sound = in_root && child->trust == MOTE_JSON_SOUND;
      link_node(links, child, in_kept, sound ? in_root : NULL);
      in_kept = in_kept->next;
      in_root = sound ? in_root->next : in_root;
    }
  }
}

static void build_trees(mote_arena *arena, const mote_json_scan *scan, mote_json *json) {
  mote_json_node *top = scan->outline;
  size_t count = 0;
  if (top->trust == MOTE_JSON_SOUND) {
    json->root = parse_tree(arena, json->source, top, MOTE_JSON_SOUND, &count);
  }
  json->kept = json->root;
  if (scan->has_errors && top->trust != MOTE_JSON_UNREAD) {
    json->kept = parse_tree(arena, json->source, top, MOTE_JSON_DOUBTFUL, &count);
  }
  mote_json_links *links = mote_json_links_create(arena, count);
  if (links && json->kept) {
    link_node(links, top, json->kept, json->root);
  }
  json->links = links;
  json->outline = top;
}

mote_json mote_json_parse_source(mote_arena *arena, const mote_source *source,
                                 mote_report *report) {
  mote_json json = {.source = source};
  /* strtod rounds in whatever direction the game has chosen. */
  int rounding = fegetround();
  if (rounding != FE_TONEAREST) {
    fesetround(FE_TONEAREST);
  }
  mote_json_scan scan = source ? mote_json_scan_source(arena, source, report) : (mote_json_scan){0};
  if (scan.outline && !arena->failed) {
    build_trees(arena, &scan, &json);
  }
  if (rounding != FE_TONEAREST) {
    fesetround(rounding);
  }
  if (arena->failed) {
    mote_report_out_of_memory(report);
    return (mote_json){.source = source};
  }
  json.valid = json.root && !scan.has_errors;
  return json;
}

mote_json mote_json_parse(mote_arena *arena, const char *path, const void *bytes, size_t size,
                          mote_report *report) {
  return mote_json_parse_source(arena, mote_source_create(arena, path, bytes, size), report);
}

/* Reads Particle Designer's two XML containers. Handlers run inside expat, so they never jump. */
#include "import/datum.h"

#include <expat.h>
#include <string.h>

typedef struct reader {
  mote_importer *im;
  XML_Parser parser;
  mote_datum *root;
  bool is_plist;
  int depth;
  mote_datum *member; /* the plist entry whose key has been read, but not its value */
  mote_text content;
  const char *refusal;
} reader;

enum { PEX_FIELD_DEPTH = 2, PLIST_ENTRY_DEPTH = 3 };

static void refuse(reader *r, const char *why) {
  r->refusal = why;
  XML_StopParser(r->parser, XML_FALSE);
}

static size_t offset(const reader *r) {
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209
  int64_t index = XML_GetCurrentByteIndex64(r->parser);
#else
  XML_Index index = XML_GetCurrentByteIndex(r->parser);
#endif
  return index > 0 ? (size_t)index : 0;
}

static const char *keep(reader *r, const char *first, const char *second) {
  const char *text = mote_arena_printf(r->im->arena, "%s%s", first, second);
  return text ? text : "";
}

static mote_datum *add_member(reader *r, const char *element) {
  mote_datum *member = MOTE_ARENA_NEW(r->im->arena, mote_datum, 1);
  if (member) {
    member->key = member->text = "";
    member->span = mote_importer_span(r->im, offset(r), offset(r) + strlen(element) + 1);
    mote_datum_append(r->root, member);
  }
  return member;
}

static const char *plist_suffix(const char *element, const char *attribute) {
  if (mote_equal_ignoring_case(element, "texture")) {
    if (mote_equal_ignoring_case(attribute, "name")) {
      return "FileName";
    }
    if (mote_equal_ignoring_case(attribute, "data")) {
      return "ImageData";
    }
  }
  return mote_equal_ignoring_case(attribute, "value") ? "" : attribute;
}

static void add_pex_field(reader *r, const char *element, const char **attributes) {
  if (!*attributes) {
    mote_datum *member = add_member(r, element);
    if (member) {
      member->key = keep(r, element, "");
    }
  }
  for (; *attributes; attributes += 2) {
    mote_datum *member = add_member(r, element);
    if (member) {
      member->kind = MOTE_DATUM_TEXT;
      member->key = keep(r, element, plist_suffix(element, attributes[0]));
      member->text = keep(r, attributes[1], "");
    }
  }
}

static void XMLCALL on_start(void *user, const char *element, const char **attributes) {
  reader *r = user;
  mote_text_truncate(&r->content, 0);
  if (++r->depth > MOTE_DATUM_DEPTH_LIMIT) {
    refuse(r, "its elements are nested too deeply");
  } else if (r->depth == 1) {
    r->root->key = keep(r, element, "");
    r->is_plist = !strcmp(element, "plist");
  } else if (!r->is_plist && r->depth == PEX_FIELD_DEPTH) {
    add_pex_field(r, element, attributes);
  } else if (r->is_plist && r->depth == PLIST_ENTRY_DEPTH && !strcmp(element, "key")) {
    r->member = add_member(r, element);
  }
}

static void XMLCALL on_end(void *user, const char *element) {
  reader *r = user;
  mote_datum *member = r->member;
  if (r->depth-- != PLIST_ENTRY_DEPTH || !member) {
    return;
  }
  if (!strcmp(element, "key")) {
    member->key = keep(r, mote_text_string(&r->content), "");
    member->span = mote_importer_span(r->im, member->span.start, offset(r) + strlen("</key>"));
    return;
  }
  if (!strcmp(element, "dict") || !strcmp(element, "array")) {
    member->kind = MOTE_DATUM_OBJECT;
  } else if (!strcmp(element, "true") || !strcmp(element, "false")) {
    member->kind = MOTE_DATUM_NUMBER;
    member->number = *element == 't';
  } else {
    member->kind = MOTE_DATUM_TEXT;
    member->text = keep(r, mote_text_string(&r->content), "");
  }
  r->member = NULL;
}

static void XMLCALL on_text(void *user, const char *text, int length) {
  reader *r = user;
  mote_text_add_bytes(&r->content, text, (size_t)length);
}

/* Entities can expand without bound, and no exporter writes one. */
static void XMLCALL on_doctype(void *user, const char *name, const char *system_id,
                               const char *public_id, int has_internal_subset) {
  (void)name;
  (void)system_id;
  (void)public_id;
  if (has_internal_subset) {
    refuse(user, "it declares entities of its own");
  }
}

mote_datum *mote_datum_from_xml(mote_importer *im) {
  reader r = {.im = im, .content = mote_importer_text(im)};
  r.root = MOTE_IMPORTER_NEW(im, mote_datum, 1);
  *r.root = (mote_datum){
      .kind = MOTE_DATUM_OBJECT, .key = "", .text = "", .span = mote_importer_span(im, 0, 0)};
  /* The source is UTF-8 by now, whatever its declaration says. */
  r.parser = mote_importer_need(im, XML_ParserCreate("UTF-8"));
  XML_SetUserData(r.parser, &r);
  XML_SetElementHandler(r.parser, on_start, on_end);
  XML_SetCharacterDataHandler(r.parser, on_text);
  XML_SetStartDoctypeDeclHandler(r.parser, on_doctype);
  /* Games accept blank lines before the declaration, which XML does not. */
  char *text = mote_arena_text(im->arena, im->source->text, im->source->length);
  if (text && mote_starts_with(text + strspn(text, " \t\r\n"), "<?xml") && strstr(text, "?>")) {
    memset(text, ' ', (size_t)(strstr(text, "?>") + 2 - text));
  }
  bool parsed =
      text && XML_Parse(r.parser, text, (int)im->source->length, XML_TRUE) == XML_STATUS_OK;
  const char *why = r.refusal ? r.refusal : XML_ErrorString(XML_GetErrorCode(r.parser));
  size_t at = offset(&r);
  XML_ParserFree(r.parser);
  if (im->arena->failed) {
    mote_importer_need(im, NULL);
  }
  if (!parsed) {
    mote_importer_fail(im, MOTE_CODE_IMPORT_DAMAGED, mote_importer_span(im, at, at + 1),
                       "the XML is damaged or cut short: %s", why);
  }
  return r.root;
}

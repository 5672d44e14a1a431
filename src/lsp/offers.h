/* What the completion of keys and that of values share. */
#ifndef MOTE_LSP_OFFERS_H
#define MOTE_LSP_OFFERS_H

#include "lsp/markup.h"
#include "lsp/state.h"

/* The protocol's numbers, which choose an icon. */
typedef enum mote_offer_kind {
  MOTE_OFFER_FUNCTION = 3,
  MOTE_OFFER_FIELD = 5,
  MOTE_OFFER_VARIABLE = 6,
  MOTE_OFFER_EMITTER = 7,
  MOTE_OFFER_KEY = 10,
  MOTE_OFFER_VALUE = 12,
  MOTE_OFFER_FILE = 17,
  MOTE_OFFER_FOLDER = 19,
  MOTE_OFFER_WORD = 20,
  MOTE_OFFER_CONSTANT = 21
} mote_offer_kind;

/* A list of completions being made. Each replaces `span`, which has the caret in it. */
typedef struct mote_offers {
  mote_lsp_request *request;
  const mote_cursor *cursor;
  mote_span span;
  cJSON *list;
  int count;
} mote_offers;

/* `text` replaces the span. The editor matches the label against what is typed there. */
cJSON *mote_offer(mote_offers *offers, const char *label, mote_offer_kind kind, const char *text);
/* `help` is our own words. `item` may be NULL. */
void mote_offer_help(const mote_offers *offers, cJSON *item, const char *help);

/* The cursor is on a key of the object, or between its members. */
void mote_offer_keys(mote_offers *offers, const mote_json_node *object);
/* The cursor has a row, and is on a value or between the items of a list. */
void mote_offer_values(mote_offers *offers);
/* The usage of the function between whose brackets the caret is, or NULL. */
const char *mote_offer_usage(mote_offers *offers);

#endif

/* How the C side and viewer.ts talk: JSON objects with a "kind", which messages.ts lists. */
#ifndef MOTE_PORTS_WEB_STUDIO_PAGE_H
#define MOTE_PORTS_WEB_STUDIO_PAGE_H

#include "os/json_print.h"

/* A new message, for mote_page_send, which deletes it. Any thread may send. */
cJSON *mote_page_message(const char *kind);
void mote_page_send(cJSON *message);

/* Never NULL. The tree is for cJSON_Delete. */
cJSON *mote_page_parse(const char *text);

/* What a message lacks reads as "", 0 or false. */
const char *mote_page_text(const cJSON *message, const char *key);
double mote_page_number(const cJSON *message, const char *key);
bool mote_page_flag(const cJSON *message, const char *key);

#endif

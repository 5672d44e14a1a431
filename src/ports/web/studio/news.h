/* Tells the page which file is open, and what is wrong with it. */
#ifndef MOTE_PORTS_WEB_STUDIO_NEWS_H
#define MOTE_PORTS_WEB_STUDIO_NEWS_H

#include "viewer/app.h"

/* What the page was last told. Start it zeroed. */
typedef struct mote_page_news {
  char *path;
  uint32_t diagnostics; /* their hash, or 0 until this file has been loaded */
} mote_page_news;

/* Sends whatever has changed. */
void mote_page_news_send(mote_page_news *news, const mote_app *app);

#endif

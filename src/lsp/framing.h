/* Cuts a stream of bytes into the protocol's messages, each of which follows a header that gives
 * its length. It does no reading or writing itself. */
#ifndef MOTE_LSP_FRAMING_H
#define MOTE_LSP_FRAMING_H

#include "base/text.h"

#define MOTE_LSP_MESSAGE_LIMIT ((size_t)64 << 20)

/* Zeroed is ready. */
typedef struct mote_lsp_reader {
  mote_text bytes;
  size_t used; /* of `bytes` */
} mote_lsp_reader;

void mote_lsp_reader_feed(mote_lsp_reader *reader, const void *bytes, size_t size);
/* Gives the next whole message, which lasts until the next feed, or false. What has no proper
 * header is passed over, as is a message past the limit, so the messages after it are still read.
 */
bool mote_lsp_reader_next(mote_lsp_reader *reader, const char **message, size_t *size);
void mote_lsp_reader_clear(mote_lsp_reader *reader);

/* Appends a message with its header. */
void mote_lsp_frame(const char *message, size_t size, mote_text *out);

#endif

#include "ports/web/models/parcel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORD = sizeof(uint64_t) };

static size_t padding(size_t size) { return (WORD - size % WORD) % WORD; }

void mote_parcel_add_number(mote_text *parcel, uint64_t number) {
  mote_text_repeat(parcel, 0, parcel->length ? 0 : WORD); /* for the size */
  mote_text_add_bytes(parcel, &number, WORD);
}

void mote_parcel_add_block(mote_text *parcel, const void *bytes, size_t size) {
  mote_parcel_add_number(parcel, size);
  mote_text_add_bytes(parcel, bytes, size);
  mote_text_repeat(parcel, 0, padding(size));
}

void mote_parcel_add_string(mote_text *parcel, const char *string) {
  mote_parcel_add_block(parcel, string, strlen(string) + 1);
}

void mote_parcel_add_error(mote_text *parcel, const mote_asset_error *error) {
  mote_parcel_add_number(parcel, error->missing);
  mote_parcel_add_string(parcel, error->message);
  mote_parcel_add_string(parcel, error->other_path);
}

const void *mote_parcel_seal(mote_text *parcel) {
  uint32_t size = (uint32_t)parcel->length;
  return parcel->failed ? NULL : memcpy(parcel->data, &size, sizeof size);
}

mote_parcel_reader mote_parcel_open(const void *parcel) {
  const uint8_t *start = parcel;
  uint32_t size = 0;
  memcpy(&size, start, sizeof size);
  return (mote_parcel_reader){start + WORD, start + size, size < WORD || size % WORD != 0};
}

static size_t bytes_left(const mote_parcel_reader *reader) {
  return reader->damaged ? 0 : (size_t)(reader->end - reader->at);
}

uint64_t mote_parcel_number(mote_parcel_reader *reader, uint64_t most) {
  uint64_t number = 0;
  if (bytes_left(reader) == 0) {
    reader->damaged = true;
    return 0;
  }
  memcpy(&number, reader->at, WORD);
  reader->at += WORD;
  reader->damaged = number > most;
  return reader->damaged ? 0 : number;
}

size_t mote_parcel_count(mote_parcel_reader *reader) {
  size_t left = bytes_left(reader);
  return (size_t)mote_parcel_number(reader, left ? left - WORD : 0);
}

const void *mote_parcel_block(mote_parcel_reader *reader, size_t *size) {
  *size = mote_parcel_count(reader);
  const void *block = reader->at;
  reader->at += *size + padding(*size);
  return block;
}

const char *mote_parcel_string(mote_parcel_reader *reader) {
  size_t size = 0;
  const char *string = mote_parcel_block(reader, &size);
  reader->damaged |= size == 0 || string[size - 1] != '\0';
  return reader->damaged ? "" : string;
}

void mote_parcel_error(mote_parcel_reader *reader, mote_asset_error *error) {
  error->missing = mote_parcel_number(reader, 1);
  snprintf(error->message, sizeof error->message, "%s", mote_parcel_string(reader));
  snprintf(error->other_path, sizeof error->other_path, "%s", mote_parcel_string(reader));
}

void *mote_parcel_room(size_t size) { return malloc(size < WORD ? WORD : size); }

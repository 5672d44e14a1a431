#include "asset/sound.h"

#include "asset/asset.h"
#include "base/hash.h"
#include "base/maths.h"

#include <stdlib.h>

#ifndef MOTE_PLAYS_ONLY
#include "asset/vorbis.h"
#endif

enum { MAX_FRAMES = 48000 * 1200, MAX_RATE = 384000, VORBIS_MEMORY = 2 << 20 };

/* Each reader checks a file and describes it in `pcm`; with `decode` it also gives the samples. */
typedef struct sound_job {
  const uint8_t *data;
  size_t size;
  bool decode;
  mote_pcm *pcm;
  mote_asset_error *error;
} sound_job;

static bool cut_short(const sound_job *job) {
  return mote_asset_fail(job->error, "the sound file is cut short; is it still being saved?");
}

static bool describe(const sound_job *job, size_t frames, uint32_t channels, uint32_t rate) {
  if (frames == 0 || channels == 0 || rate == 0 || rate > MAX_RATE) {
    return mote_asset_fail(job->error, "the sound has no samples, or its rate is wrong");
  }
  if (frames > MAX_FRAMES) {
    return mote_asset_fail(job->error,
                           "the sound is longer than the limit of 20 minutes at 48 kHz");
  }
  mote_pcm *pcm = job->pcm;
  *pcm = (mote_pcm){.frames = frames, .channels = channels > 1 ? 2 : 1, .rate = (int)rate};
  pcm->samples = job->decode ? calloc(frames * (size_t)pcm->channels, sizeof *pcm->samples) : NULL;
  return pcm->samples || !job->decode || mote_asset_no_memory(job->error);
}

/* ---- WAV ---- */

enum { WAV_INTEGER = 1, WAV_FLOAT = 3, WAV_EXTENSIBLE = 0xfffe };

static int16_t wav_sample(const uint8_t *at, uint32_t kind, size_t width) {
  if (kind == WAV_FLOAT) {
    uint32_t bits = mote_le32(at);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return (int16_t)(mote_is_nan(value) ? 0 : mote_clampf(value * 32768, -32768, 32767));
  }
  return (int16_t)(width == 1 ? (at[0] - 128) * 256
                              : (int)(mote_le16(at + width - 2) ^ 0x8000) - 0x8000);
}

static bool wav_samples(const sound_job *job, const uint8_t *format, const uint8_t *data,
                        size_t size) {
  uint32_t kind = mote_le16(format);
  uint32_t channels = mote_le16(format + 2);
  size_t width = mote_le16(format + 14) / 8;
  if (kind == WAV_EXTENSIBLE && mote_le32(format - 4) >= 26) {
    kind = mote_le16(format + 24);
  }
  if (!(kind == WAV_INTEGER && width >= 1 && width <= 4) && !(kind == WAV_FLOAT && width == 4)) {
    return mote_asset_fail(job->error, "a WAV file must hold 8 to 32-bit PCM, or 32-bit floats");
  }
  if (!describe(job, channels ? size / width / channels : 0, channels, mote_le32(format + 4))) {
    return false;
  }
  int16_t *out = job->pcm->samples;
  for (size_t frame = 0; out && frame < job->pcm->frames; frame++) {
    for (size_t c = 0; c < (size_t)job->pcm->channels; c++) {
      *out++ = wav_sample(data + (frame * channels + c) * width, kind, width);
    }
  }
  return true;
}

static bool wav_read(const sound_job *job) {
  const uint8_t *format = NULL;
  for (size_t at = 12; at + 8 <= job->size;) {
    const uint8_t *chunk = job->data + at;
    size_t length = mote_le32(chunk + 4);
    if (length > job->size - at - 8) {
      break;
    }
    if (memcmp(chunk, "fmt ", 4) == 0 && length >= 16) {
      format = chunk + 8;
    } else if (memcmp(chunk, "data", 4) == 0) {
      return format ? wav_samples(job, format, chunk + 8, length)
                    : mote_asset_fail(job->error, "the WAV file does not say its format");
    }
    at += 8 + length + length % 2;
  }
  return cut_short(job);
}

/* ---- Ogg Vorbis ---- */

enum { PAGE_HEADER = 27, PAGE_CRC = 22, PAGE_IS_LAST = 4 };

/* stb_vorbis plays a cut-off file as far as it goes and skips the checksums. */
static bool ogg_guard(const sound_job *job) {
  uint32_t table[256];
  for (uint32_t i = 0; i < 256; i++) {
    table[i] = i << 24;
    for (int bit = 0; bit < 8; bit++) {
      table[i] = table[i] << 1 ^ (table[i] >> 31 ? 0x04c11db7u : 0);
    }
  }
  for (size_t at = 0; job->size - at >= PAGE_HEADER;) {
    const uint8_t *page = job->data + at;
    size_t length = PAGE_HEADER + (size_t)page[PAGE_HEADER - 1];
    for (size_t i = 0; i < page[PAGE_HEADER - 1] && length <= job->size - at; i++) {
      length += page[PAGE_HEADER + i];
    }
    if (length > job->size - at) {
      break;
    }
    uint32_t crc = 0;
    for (size_t i = 0; i < length; i++) {
      crc = crc << 8 ^ table[crc >> 24 ^ (i >= PAGE_CRC && i < PAGE_CRC + 4 ? 0 : page[i])];
    }
    if (crc != mote_le32(page + PAGE_CRC)) {
      return mote_asset_fail(job->error, "the Ogg file is damaged: a page's checksum is wrong");
    }
    if (page[5] & PAGE_IS_LAST) {
      return true;
    }
    at += length;
  }
  return cut_short(job);
}

#ifdef MOTE_PLAYS_ONLY
/* A browser has its own decoder, so only the name that opens the first packet is checked. */
static bool ogg_read(const sound_job *job) {
  size_t packet = PAGE_HEADER + (size_t)job->data[PAGE_HEADER - 1];
  return (job->size >= packet + 7 && memcmp(job->data + packet, "\1vorbis", 7) == 0) ||
         mote_asset_fail(job->error, "the Ogg file does not hold Vorbis sound");
}
#else
static bool ogg_read(const sound_job *job) {
  /* With a buffer of its own, it can neither leak nor allocate without bound. */
  stb_vorbis_alloc memory = {calloc(1, VORBIS_MEMORY), VORBIS_MEMORY};
  if (!memory.alloc_buffer) {
    return mote_asset_no_memory(job->error);
  }
  int code = 0;
  stb_vorbis *stream = stb_vorbis_open_memory(job->data, (int)job->size, &code, &memory);
  bool read = stream || mote_asset_fail(job->error, "the Ogg file does not hold Vorbis sound");
  if (stream) {
    stb_vorbis_info info = stb_vorbis_get_info(stream);
    read = describe(job, stb_vorbis_stream_length_in_samples(stream), (uint32_t)info.channels,
                    info.sample_rate);
    if (read && job->decode) {
      mote_pcm *pcm = job->pcm;
      pcm->frames = (size_t)stb_vorbis_get_samples_short_interleaved(
          stream, pcm->channels, pcm->samples, (int)pcm->frames * pcm->channels);
    }
    stb_vorbis_close(stream);
  }
  free(memory.alloc_buffer);
  return read;
}
#endif

static bool sound_read(const sound_job *job) {
  if (job->size >= 12 && memcmp(job->data, "RIFF", 4) == 0 &&
      memcmp(job->data + 8, "WAVE", 4) == 0) {
    return wav_read(job);
  }
  if (job->size >= 4 && memcmp(job->data, "OggS", 4) == 0) {
    return ogg_guard(job) && ogg_read(job);
  }
  return mote_asset_fail(job->error, "this is not an Ogg Vorbis or WAV file");
}

bool mote_make_sound(mote_asset *asset, const mote_asset_input *input, mote_asset_error *error) {
  mote_pcm pcm = {0};
  if (!sound_read(&(sound_job){input->data, input->size, false, &pcm, error})) {
    return false;
  }
  asset->block = malloc(input->size);
  if (!asset->block) {
    return mote_asset_no_memory(error);
  }
  memcpy(asset->block, input->data, input->size);
  asset->block_size = input->size;
  asset->sound =
      (mote_sound){mote_asset_owner_of(asset), mote_hash_bytes(0, input->data, input->size)};
  return true;
}

bool mote_sound_decode(const mote_sound *sound, mote_pcm *pcm) {
  const mote_asset *asset = mote_asset_of(&sound->owner);
  mote_asset_error error = {0};
  *pcm = (mote_pcm){0};
  return asset && sound_read(&(sound_job){asset->block, asset->block_size, true, pcm, &error});
}

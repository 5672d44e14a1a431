/* stb_vorbis, which has no switch to make its names static: so each is given our prefix. */
#ifndef MOTE_ASSET_VORBIS_H
#define MOTE_ASSET_VORBIS_H

#include "base/compiler.h"

#define stb_vorbis_close mote_vorbis_close
#define stb_vorbis_decode_memory mote_vorbis_decode_memory
#define stb_vorbis_get_comment mote_vorbis_get_comment
#define stb_vorbis_get_error mote_vorbis_get_error
#define stb_vorbis_get_file_offset mote_vorbis_get_file_offset
#define stb_vorbis_get_frame_float mote_vorbis_get_frame_float
#define stb_vorbis_get_frame_short mote_vorbis_get_frame_short
#define stb_vorbis_get_frame_short_interleaved mote_vorbis_get_frame_short_interleaved
#define stb_vorbis_get_info mote_vorbis_get_info
#define stb_vorbis_get_sample_offset mote_vorbis_get_sample_offset
#define stb_vorbis_get_samples_float mote_vorbis_get_samples_float
#define stb_vorbis_get_samples_float_interleaved mote_vorbis_get_samples_float_interleaved
#define stb_vorbis_get_samples_short mote_vorbis_get_samples_short
#define stb_vorbis_get_samples_short_interleaved mote_vorbis_get_samples_short_interleaved
#define stb_vorbis_open_memory mote_vorbis_open_memory
#define stb_vorbis_seek mote_vorbis_seek
#define stb_vorbis_seek_frame mote_vorbis_seek_frame
#define stb_vorbis_seek_start mote_vorbis_seek_start
#define stb_vorbis_stream_length_in_samples mote_vorbis_stream_length_in_samples
#define stb_vorbis_stream_length_in_seconds mote_vorbis_stream_length_in_seconds

#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_STDIO
#ifdef __clang_analyzer__
#define STB_VORBIS_HEADER_ONLY
#endif
/* Our names make the compiler take some of its lines for ours. */
MOTE_IGNORE_WARNING("-Wsign-conversion")
#if __has_include(<stb_vorbis.h>) /* as Debian names it */
#include <stb_vorbis.h>
#else
#include <stb_vorbis.c>
#endif
MOTE_RESTORE_WARNING

#endif

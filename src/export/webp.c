#include "export/writer.h"
#include "os/output.h"
#include "os/terminal.h"

#include <webp/encode.h>
#include <webp/mux.h>

typedef struct webp_state {
  mote_output output;
  WebPAnimEncoder *encoder;
  WebPConfig config;
} webp_state;

static int begin(void *context, const mote_bake_def *def) {
  webp_state *state = context;
  WebPAnimEncoderOptions options;
  if (!WebPAnimEncoderOptionsInit(&options) || !WebPConfigInit(&state->config)) {
    return mote_fail(MOTE_EXIT_FAILED, "libwebp is not the version that mote was built with");
  }
  options.anim_params.bgcolor = 0;
  /* Between key frames a lossy encoder ignores small changes, so fading smoke would leave marks. */
  options.kmax = def->lossless ? 0 : 1;
  state->config.lossless = def->lossless;
  state->config.quality = def->lossless ? 40 : 88;
  state->config.method = 3;
  state->config.use_sharp_yuv = 1;
  state->encoder = WebPAnimEncoderNew(def->clip.width, def->clip.height, &options);
  if (!state->encoder) {
    mote_heap_exhausted();
  }
  return mote_output_open(&state->output, def->path) ? MOTE_EXIT_OK : mote_fail_to_write(def->path);
}

static int milliseconds(const mote_bake_def *def, int frame) {
  return (int)lround((frame - def->first_frame) * 1000.0 / def->clip.fps);
}

static int fail(const webp_state *state, const mote_bake_def *def) {
  return mote_fail(MOTE_EXIT_FAILED, "cannot encode %s: %s", def->path,
                   WebPAnimEncoderGetError(state->encoder));
}

static int add(void *context, const mote_bake_def *def, int frame, const mote_bitmap *picture) {
  webp_state *state = context;
  WebPPicture image;
  if (!WebPPictureInit(&image)) {
    return fail(state, def);
  }
  image.use_argb = 1;
  image.width = picture->width;
  image.height = picture->height;
  bool added = WebPPictureImportRGBA(&image, picture->pixels, picture->width * 4) &&
               WebPAnimEncoderAdd(state->encoder, &image, milliseconds(def, frame), &state->config);
  WebPPictureFree(&image);
  return added ? MOTE_EXIT_OK : fail(state, def);
}

static int finish(void *context, const mote_bake_def *def) {
  webp_state *state = context;
  WebPData data = {0};
  if (!WebPAnimEncoderAdd(state->encoder, NULL, milliseconds(def, def->last_frame + 1), NULL) ||
      !WebPAnimEncoderAssemble(state->encoder, &data)) {
    return fail(state, def);
  }
  fwrite(data.bytes, 1, data.size, state->output.stream);
  WebPDataClear(&data);
  return mote_output_commit(&state->output) ? MOTE_EXIT_OK : mote_fail_to_write(def->path);
}

static void release(void *context) {
  webp_state *state = context;
  mote_output_discard(&state->output);
  WebPAnimEncoderDelete(state->encoder);
}

const mote_writer mote_writer_webp = {sizeof(webp_state), begin, add, finish, release};

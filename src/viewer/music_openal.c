/* Opening a device and decoding both take a while, so all of OpenAL runs on one thread. */
#define _POSIX_C_SOURCE 200809L

#include "viewer/music.h"

#include "asset/sound.h"
#include "os/background.h"
#include "os/heap.h"

#include <al.h>
#include <alc.h>
#include <limits.h>
#include <stdlib.h>

#ifdef __linux__
#include <dlfcn.h>
#endif

/* What the window wants to be heard. */
typedef struct request {
  mote_effect *effect; /* keeps the sound alive */
  uint64_t sound;      /* its content, or 0 for silence */
  float volume;
  bool paused;
} request;

struct mote_music {
  mote_background background;
  _Atomic(const char *) problem;

  /* Shared, under the lock. */
  request wanted;
  bool changed;

  /* The thread's own. */
  ALCdevice *device;
  ALCcontext *context;
  ALuint source, buffer;
  uint64_t loaded;
};

#ifdef __linux__
typedef void alsa_handler(const char *file, int line, const char *function, int error,
                          const char *format, ...);

static void ignore_complaint(const char *file, int line, const char *function, int error,
                             const char *format, ...) {
  (void)file, (void)line, (void)function, (void)error, (void)format;
}

/* With no sound card, ALSA would fill the terminal with complaints. */
static void silence_alsa(void) {
  void *alsa = dlopen("libasound.so.2", RTLD_NOW);
  int (*set_handler)(alsa_handler *) = NULL;
  *(void **)&set_handler = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : NULL;
  if (set_handler) {
    set_handler(ignore_complaint);
  }
}
#endif

static void open_device(mote_music *music) {
#ifdef __linux__
  silence_alsa();
#endif
  music->device = alcOpenDevice(NULL);
  music->context = music->device ? alcCreateContext(music->device, NULL) : NULL;
  if (!music->context || !alcMakeContextCurrent(music->context)) {
    music->problem = "There is no sound device, so the music is silent.";
    return;
  }
  alGenSources(1, &music->source);
  alGenBuffers(1, &music->buffer);
  alSourcei(music->source, AL_LOOPING, AL_TRUE);
}

static void close_device(mote_music *music) {
  if (music->context) {
    alDeleteSources(1, &music->source);
    alDeleteBuffers(1, &music->buffer);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(music->context);
  }
  if (music->device) {
    alcCloseDevice(music->device);
  }
}

static void load(mote_music *music, const request *wanted) {
  alSourceStop(music->source);
  alSourcei(music->source, AL_BUFFER, 0);
  music->loaded = wanted->sound;
  mote_pcm pcm = {0};
  if (wanted->sound && mote_sound_decode(wanted->effect->stage->music.sound, &pcm)) {
    size_t bytes = pcm.frames * (size_t)pcm.channels * sizeof *pcm.samples;
    if (bytes <= INT_MAX) {
      alBufferData(music->buffer, pcm.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
                   pcm.samples, (ALsizei)bytes, pcm.rate);
      alSourcei(music->source, AL_BUFFER, (ALint)music->buffer);
    }
    free(pcm.samples);
  }
}

static void apply_request(mote_music *music, const request *wanted) {
  if (wanted->sound != music->loaded) {
    load(music, wanted);
  }
  ALint state;
  alGetSourcei(music->source, AL_SOURCE_STATE, &state);
  alSourcef(music->source, AL_GAIN, wanted->volume);
  if (wanted->paused) {
    alSourcePause(music->source);
  } else if (wanted->sound && state != AL_PLAYING) {
    alSourcePlay(music->source);
  }
}

static void run(void *context) {
  mote_music *music = context;
  open_device(music);
  mote_lock_acquire(&music->background.lock);
  while (!music->background.stopping && !music->problem) {
    if (!music->changed) {
      mote_lock_wait(&music->background.lock);
      continue;
    }
    request wanted = music->wanted;
    mote_effect_retain(wanted.effect);
    music->changed = false;
    mote_lock_release(&music->background.lock);
    apply_request(music, &wanted);
    mote_effect_release(wanted.effect);
    mote_lock_acquire(&music->background.lock);
  }
  mote_lock_release(&music->background.lock);
  close_device(music);
}

mote_music *mote_music_create(void) {
#ifdef __linux__
  setenv("ALSOFT_LOGLEVEL", "0", 0);
#endif
  mote_music *music = mote_heap_array(1, sizeof *music);
  mote_background_init(&music->background);
  return music;
}

void mote_music_destroy(mote_music *music) {
  mote_background_stop(&music->background);
  mote_effect_release(music->wanted.effect);
  free(music);
}

void mote_music_play(mote_music *music, mote_effect *effect, float volume, bool paused) {
  const mote_sound *sound = effect ? effect->stage->music.sound : NULL;
  request wanted = {sound ? effect : NULL, sound ? sound->content_id : 0, volume, paused};
  request old = music->wanted;
  if (wanted.sound == old.sound && volume == old.volume && paused == old.paused) {
    return;
  }
  mote_effect_retain(wanted.effect);
  mote_lock_acquire(&music->background.lock);
  music->wanted = wanted;
  music->changed = true;
  mote_lock_wake_all(&music->background.lock);
  mote_lock_release(&music->background.lock);
  mote_effect_release(old.effect);
  if (sound && !music->background.thread) {
    mote_background_start(&music->background, run, music);
  }
}

const char *mote_music_problem(const mote_music *music) { return music->problem; }

/* Opening a device and decoding both take a while, so all of OpenAL runs on one thread. */
#define _POSIX_C_SOURCE 200809L

#include "viewer/audio.h"

#include "os/background.h"
#include "os/heap.h"
#include "viewer/voices.h"

#include <al.h>
#include <alc.h>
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

struct mote_audio {
  mote_background background;
  _Atomic(const char *) problem;

  /* Shared, under the lock. */
  request wanted;
  bool changed;
  struct {
    mote_cue cue; /* it holds its effect */
    float pan;
  } waiting[MOTE_VOICE_COUNT];
  int waiting_count;

  /* The thread's own. */
  ALCdevice *device;
  ALCcontext *context;
  mote_voice music;
  mote_voices voices;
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

static void open_device(mote_audio *audio) {
#ifdef __linux__
  silence_alsa();
#endif
  audio->device = alcOpenDevice(NULL);
  audio->context = audio->device ? alcCreateContext(audio->device, NULL) : NULL;
  if (!audio->context || !alcMakeContextCurrent(audio->context)) {
    audio->problem = "There is no sound device, so the viewer is silent.";
    return;
  }
  mote_voice_open(&audio->music);
  alSourcei(audio->music.source, AL_LOOPING, AL_TRUE);
  for (int i = 0; i < MOTE_VOICE_COUNT; i++) {
    mote_voice_open(&audio->voices.each[i]);
  }
}

static void close_device(mote_audio *audio) {
  if (audio->context) {
    mote_voice_close(&audio->music);
    for (int i = 0; i < MOTE_VOICE_COUNT; i++) {
      mote_voice_close(&audio->voices.each[i]);
    }
    alcMakeContextCurrent(NULL);
    alcDestroyContext(audio->context);
  }
  if (audio->device) {
    alcCloseDevice(audio->device);
  }
}

static void apply_request(mote_audio *audio, const request *wanted) {
  mote_voice_load(&audio->music, wanted->sound ? wanted->effect->stage->music.sound : NULL);
  ALint state;
  alGetSourcei(audio->music.source, AL_SOURCE_STATE, &state);
  alSourcef(audio->music.source, AL_GAIN, wanted->volume);
  if (wanted->paused) {
    alSourcePause(audio->music.source);
    mote_voices_stop(&audio->voices);
  } else if (wanted->sound && state != AL_PLAYING) {
    alSourcePlay(audio->music.source);
  }
}

/* Called with the lock held, which it lets go of meanwhile. */
static void play_waiting_cue(mote_audio *audio) {
  mote_cue cue = audio->waiting[--audio->waiting_count].cue;
  float pan = audio->waiting[audio->waiting_count].pan;
  mote_lock_release(&audio->background.lock);
  mote_voices_play(&audio->voices, &cue, pan);
  mote_effect_release(cue.effect);
  mote_lock_acquire(&audio->background.lock);
}

static void run(void *context) {
  mote_audio *audio = context;
  open_device(audio);
  mote_lock_acquire(&audio->background.lock);
  while (!audio->background.stopping && !audio->problem) {
    if (audio->waiting_count) {
      play_waiting_cue(audio);
      continue;
    }
    if (!audio->changed) {
      mote_lock_wait(&audio->background.lock);
      continue;
    }
    request wanted = audio->wanted;
    mote_effect_retain(wanted.effect);
    audio->changed = false;
    mote_lock_release(&audio->background.lock);
    apply_request(audio, &wanted);
    mote_effect_release(wanted.effect);
    mote_lock_acquire(&audio->background.lock);
  }
  mote_lock_release(&audio->background.lock);
  close_device(audio);
}

mote_audio *mote_audio_create(void) {
#ifdef __linux__
  setenv("ALSOFT_LOGLEVEL", "0", 0);
#endif
  mote_audio *audio = mote_heap_array(1, sizeof *audio);
  mote_background_init(&audio->background);
  return audio;
}

void mote_audio_destroy(mote_audio *audio) {
  mote_background_stop(&audio->background);
  mote_effect_release(audio->wanted.effect);
  for (int i = 0; i < audio->waiting_count; i++) {
    mote_effect_release(audio->waiting[i].cue.effect);
  }
  free(audio);
}

void mote_audio_play_music(mote_audio *audio, mote_effect *effect, float volume, bool paused) {
  const mote_sound *sound = effect ? effect->stage->music.sound : NULL;
  if ((sound || mote_effect_sound_count(effect)) && !audio->background.thread) {
    mote_background_start(&audio->background, run, audio);
  }
  request wanted = {sound ? effect : NULL, sound ? sound->content_id : 0, volume, paused};
  request old = audio->wanted;
  if (wanted.sound == old.sound && volume == old.volume && paused == old.paused) {
    return;
  }
  mote_effect_retain(wanted.effect);
  mote_lock_acquire(&audio->background.lock);
  audio->wanted = wanted;
  audio->changed = true;
  mote_lock_wake_all(&audio->background.lock);
  mote_lock_release(&audio->background.lock);
  mote_effect_release(old.effect);
}

/* Past one for each voice, a sound would only cut off another of the same instant. */
void mote_audio_play_cue(mote_audio *audio, const mote_cue *cue, float pan) {
  mote_lock_acquire(&audio->background.lock);
  if (audio->waiting_count < MOTE_VOICE_COUNT && !audio->problem) {
    mote_effect_retain(cue->effect);
    audio->waiting[audio->waiting_count].cue = *cue;
    audio->waiting[audio->waiting_count++].pan = pan;
    mote_lock_wake_all(&audio->background.lock);
  }
  mote_lock_release(&audio->background.lock);
}

const char *mote_audio_problem(const mote_audio *audio) { return audio->problem; }

/* Joins the language server to stdin and stdout. */
#include "cli/command.h"
#include "lsp/framing.h"
#include "lsp/server.h"
#include "os/platform.h"
#include "project/load.h"

typedef struct settings {
  const char *profile;
  bool stdio;
} settings;

static const settings defaults = {0};

static const mote_option options[] = {
    {"profile", MOTE_TEXT(settings, profile, "NAME"),
     .help = "hold effects to this profile of their project file"},
    {"stdio", MOTE_FLAG(settings, stdio),
     .help = "talk over stdin and stdout, as it always does; some editors pass this"},
    {0}};

static void send_message(void *user, const char *message, size_t size) {
  (void)user;
  mote_text framed = {0};
  mote_lsp_frame(message, size, &framed);
  fwrite(framed.data, 1, framed.length, stdout);
  fflush(stdout);
  mote_text_destroy(&framed);
}

static bool has_input(void *user) {
  (void)user;
  return mote_input_wait(0);
}

/* False at the end of the input. */
static bool receive_some(mote_lsp *server, mote_lsp_reader *reader) {
  char bytes[1 << 16];
  size_t count = mote_input_read(bytes, sizeof bytes), size = 0;
  mote_lsp_reader_feed(reader, bytes, count);
  const char *message = NULL;
  while (mote_lsp_exit_code(server) < 0 && mote_lsp_reader_next(reader, &message, &size)) {
    mote_lsp_receive(server, message, size);
  }
  return count > 0;
}

static int run(const mote_arguments *arguments) {
  const settings *chosen = arguments->settings;
  if (mote_stream_is_terminal(stdin)) {
    mote_say("This is a language server, for an editor to start. Ctrl+C ends it.");
  }
  mote_asset_cache *cache = mote_load_cache_create();
  mote_lsp *server = mote_lsp_create(&(mote_lsp_host){
      .send = send_message, .has_input = has_input, .cache = cache, .profile = chosen->profile});
  mote_lsp_reader reader = {0};
  for (bool open = true; open && mote_lsp_exit_code(server) < 0 && !ferror(stdout);) {
    if (mote_input_wait(mote_lsp_work(server, mote_clock_seconds()))) {
      open = receive_some(server, &reader);
    }
  }
  int status = mote_lsp_exit_code(server) == 0 ? MOTE_EXIT_OK : MOTE_EXIT_FAILED;
  mote_lsp_reader_clear(&reader);
  mote_lsp_destroy(server);
  mote_asset_cache_destroy(cache);
  return status;
}

const mote_command mote_command_lsp = {
    .name = "lsp",
    .usage = "",
    .summary = "check and complete effects inside a text editor",
    .description =
        "A language server, which an editor starts and talks to over stdin and stdout. As you type "
        "it gives the diagnostics of mote check with their fixes, completion, hover text, colour "
        "swatches, go to definition, rename, an outline and formatting. It follows the project "
        "file, and stays silent on JSON that is not an effect.",
    .example = "mote lsp\nmote lsp --profile mobile",
    MOTE_SETTINGS(options, defaults),
    .run = run};

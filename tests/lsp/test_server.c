/* The language server: its stream by hand, and its features through Neovim. */
#include "support/test.h"

#include "edit/values.h"
#include "lsp/framing.h"
#include "lsp/markup.h"
#include "lsp/uri.h"

#include <string.h>

TEST(uris_name_the_right_files) {
  mote_arena arena = {0};
  assert_string_equal(mote_uri_to_path(&arena, "file:///a%20b/%c3%A9.json", false), "/a b/é.json");
  assert_string_equal(mote_uri_to_path(&arena, "file:///c%3A/a", true), "C:/a");
  assert_string_equal(mote_uri_to_path(&arena, "file://host/a", true), "//host/a");
  assert_null(mote_uri_to_path(&arena, "untitled:Untitled-1", false));
  assert_string_equal(mote_uri_from_path(&arena, "/a b/é#%"), "file:///a%20b/%C3%A9%23%25");
  assert_string_equal(mote_uri_from_path(&arena, "C:/a"), "file:///C:/a");
  mote_arena_destroy(&arena);
}

TEST(users_text_stays_text_in_markdown) {
  mote_markup markup = {.markdown = true};
  mote_markup_text(&markup, "![a](x:y) <b>");
  mote_markup_code(&markup, "a`b\n");
  assert_string_equal(markup.text.data, "\\!\\[a\\](x\\:y) \\<b\\>`` a`b\\n ``");
  mote_text_destroy(&markup.text);
}

TEST(malformed_messages_do_not_end_it) {
  static const char *const messages[] = {"{\"id\":1,\"method\":\"shutdown\"}",
                                         "{\"id\":2,\"method\":\"initialize\"}",
                                         "{nope",
                                         "[]",
                                         "{\"id\":3,\"method\":\"x\"}",
                                         "{\"id\":4,\"method\":\"textDocument/hover\"}",
                                         "{\"id\":\"last\",\"method\":\"shutdown\"}",
                                         "{\"method\":\"exit\"}"};
  mote_text stream = {0};
  for (size_t i = 0; i < MOTE_COUNT_OF(messages); i++) {
    mote_text_add(&stream, "junk\r\nContent-Length: 99999999999999999999\r\n\r\nContent-Length: x");
    mote_lsp_frame(messages[i], strlen(messages[i]), &stream);
  }
  test_write("stream", stream.data);
  mote_text_destroy(&stream);
  test_result result = test_run("mote lsp < stream");
  assert_int_equal(result.status, 0);
  assert_contains(result.out, "\"id\":1,\"error\":{\"code\":-32002");
  assert_contains(result.out, "\"id\":null,\"error\":{\"code\":-32700");
  assert_contains(result.out, "\"id\":null,\"error\":{\"code\":-32600");
  assert_contains(result.out, "\"id\":3,\"error\":{\"code\":-32601");
  assert_contains(result.out, "\"id\":4,\"error\":{\"code\":-32602");
  assert_contains(result.out, "\"id\":\"last\",\"result\":null");
  assert_int_equal(test_run("mote lsp < /dev/null").status, 1);
}

/* Opens a file and asks about it, so that it is judged before the input ends. */
static const char *answers_about(const char *capabilities, const char *name, const char *language,
                                 const char *text) {
  mote_arena arena = {0};
  const char *document =
      mote_arena_printf(&arena, "\"textDocument\":{\"uri\":\"file:///%s\"", name);
  const char *messages[] = {
      mote_arena_printf(&arena,
                        "{\"id\":1,\"method\":\"initialize\",\"params\":{\"capabilities\":%s}}",
                        capabilities),
      mote_arena_printf(&arena,
                        "{\"method\":\"textDocument/"
                        "didOpen\",\"params\":{%s,\"languageId\":\"%s\",\"text\":%s}}}",
                        document, language, mote_quoted(&arena, text)),
      mote_arena_printf(&arena,
                        "{\"id\":2,\"method\":\"textDocument/documentColor\",\"params\":{%s}}}",
                        document)};
  mote_text stream = {0};
  for (size_t i = 0; i < MOTE_COUNT_OF(messages); i++) {
    mote_lsp_frame(messages[i], strlen(messages[i]), &stream);
  }
  test_write("stream", stream.data);
  mote_text_destroy(&stream);
  mote_arena_destroy(&arena);
  return test_run("mote lsp < stream").out;
}

TEST(an_editor_that_asks_is_told_what_each_file_is) {
  const char *asks = "{\"experimental\":{\"moteRoles\":true}}";
  const char *fire = "{\"release_rate\": 5}", *goblin = "{\"speed\": 3, \"hp\": 10}";
  assert_contains(answers_about(asks, "a.json", "json", fire), "\"role\":\"effect\"");
  assert_contains(answers_about(asks, "a.json", "json", goblin), "\"role\":\"other\"");
  assert_contains(answers_about(asks, ".mote.json", "json", "{}"), "\"role\":\"project\"");
  assert_null(strstr(answers_about("{}", "a.json", "json", fire), "mote/role"));
}

TEST(a_file_in_our_language_is_an_effect) {
  const char *goblin = "{\"speed\": 3, \"hp\": 10}";
  assert_contains(answers_about("{}", "a.json", "mote", goblin), "unknown-key");
  assert_null(strstr(answers_about("{}", "a.json", "json", goblin), "unknown-key"));
}

TEST(neovim_gets_each_feature) {
  if (test_run("command -v nvim").status != 0) {
    skip();
  }
  test_result result = test_run(
      "mkdir 'my é' && cd 'my é' && XDG_CACHE_HOME=$PWD/.cache XDG_STATE_HOME=$PWD/.state nvim "
      "--headless -n -u NONE -i NONE -S '%s/tests/lsp/neovim.lua' -c cquit 2>&1 < /dev/null",
      MOTE_SOURCE_DIR);
  assert_contains(result.out, "every feature works");
  assert_int_equal(result.status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(uris_name_the_right_files),
      cmocka_unit_test(users_text_stays_text_in_markdown),
      cmocka_unit_test(malformed_messages_do_not_end_it),
      cmocka_unit_test(an_editor_that_asks_is_told_what_each_file_is),
      cmocka_unit_test(a_file_in_our_language_is_an_effect),
      cmocka_unit_test(neovim_gets_each_feature)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

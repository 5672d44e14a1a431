#include "cli/gallery/page.h"

#include "base/number.h"
#include "base/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A later run knows its own page by these, so they must stay as release 1.0 wrote them. */
#define HEADER_END "<input type=\"search\" placeholder=\"Filter\" aria-label=\"Filter\"></header>"
#define PREVIEW_START "<img loading=\"lazy\" src=\"previews/"

static const char style[] =
    ":root { color-scheme: dark; --line: #2b2f39; --dim: #98a0b0; --accent: #ffb35c }\n"
    "* { box-sizing: border-box }\n"
    "body { margin: 0; background: #101216; color: #e8eaf0; font: 15px/1.45 system-ui, sans-serif "
    "}\n"
    "header { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: baseline; "
    "padding: 24px 24px 0 }\n"
    "h1 { margin: 0; font-size: 24px }\n"
    "input { margin-left: auto; width: 240px; padding: 7px 12px; font: inherit; "
    "background: #1a1d24; border: 1px solid var(--line); border-radius: 8px }\n"
    "main { display: grid; gap: 20px; padding: 24px; "
    "grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr)) }\n"
    "article { display: flex; flex-direction: column; gap: 10px; padding-bottom: 14px; "
    "overflow: hidden; overflow-wrap: anywhere; background: #1a1d24; "
    "border: 1px solid var(--line); border-radius: 10px }\n"
    "article[hidden] { display: none }\n"
    "article:target { border-color: var(--accent) }\n"
    "article > :not(img) { margin: 0 16px }\n"
    "article.broken { padding-top: 14px; border-color: #b0484d }\n"
    "img { width: 100%; aspect-ratio: var(--shape); background: #000 }\n"
    "h2 { margin: 0; font-size: 17px }\n"
    "a { color: inherit; text-decoration: none }\n"
    "a:hover, summary:hover { color: var(--accent) }\n"
    "small, summary, dd { color: var(--dim); font-size: 13px }\n"
    "ul { display: flex; flex-wrap: wrap; gap: 6px; padding: 0; list-style: none }\n"
    "li { padding: 2px 9px; font-size: 12px; background: #262b35; border-radius: 10px }\n"
    "dt, pre { font: 12px/1.5 ui-monospace, monospace }\n"
    "dt b { color: var(--accent) }\n"
    "dd { margin: 0 0 4px }\n"
    "article > details { margin-top: auto !important }\n"
    "summary { cursor: pointer }\n"
    "pre { max-height: 400px; margin: 8px 0 0; padding: 10px; overflow: auto; "
    "background: #101216; border-radius: 6px }\n";

static const char script[] =
    "document.querySelector('input').addEventListener('input', event => {\n"
    "  const words = event.target.value.toLowerCase().split(/\\s+/);\n"
    "  for (const card of document.querySelectorAll('article')) {\n"
    "    const parts = [...card.querySelectorAll('hgroup, p, ul, dl')];\n"
    "    const text = parts.map(part => part.textContent).join(' ').toLowerCase();\n"
    "    card.hidden = !words.every(word => text.includes(word));\n"
    "  }\n"
    "});\n";

/* `before` and `after` are markup. */
static void put(FILE *page, const char *before, const char *text, const char *after) {
  fputs(before, page);
  for (; *text; text++) {
    if (strchr("&<>\"'", *text)) {
      fprintf(page, "&#%d;", *text);
    } else {
      fputc(*text, page);
    }
  }
  fputs(after, page);
}

void mote_page_begin(FILE *page, const char *title, size_t count, int width, int height) {
  fputs("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
        page);
  put(page, "<title>", title, "</title>\n");
  fprintf(page, "<style>\n%s:root { --shape: %d / %d }\n</style>\n", style, width, height);
  put(page, "<header><h1>", title, "</h1>");
  fprintf(page, "<small>%zu effect%s</small>\n", count, count == 1 ? "" : "s");
  fputs(HEADER_END "\n<main>\n", page);
}

static void put_default(FILE *page, const mote_param *param) {
  const float *value = param->default_value;
  if (param->kind == MOTE_PARAM_COLOR) {
    unsigned long rgba = 0;
    for (int i = 0; i < 4; i++) {
      rgba = rgba << 8 | (unsigned long)lroundf(fminf(fmaxf(value[i], 0), 1) * 255);
    }
    bool opaque = (rgba & 255) == 255;
    fprintf(page, "<span style=\"color: #%06lx\">&#9632;</span> #%0*lx", rgba >> 8, opaque ? 6 : 8,
            opaque ? rgba >> 8 : rgba);
  } else if (param->kind == MOTE_PARAM_VECTOR) {
    fprintf(page, "[%s, %s, %s]", mote_number_float(value[0]).text,
            mote_number_float(value[1]).text, mote_number_float(value[2]).text);
  } else {
    fputs(mote_number_float(value[0]).text, page);
  }
}

static void put_params(FILE *page, const mote_effect *effect) {
  int count = mote_effect_param_count(effect);
  fputs(count ? "<dl>\n" : "", page);
  for (int i = 0; i < count; i++) {
    const mote_param *param = mote_effect_param(effect, i);
    put(page, "<dt><b>", param->name, "</b> ");
    put_default(page, param);
    if (param->kind != MOTE_PARAM_COLOR && (isfinite(param->min) || isfinite(param->max))) {
      fprintf(page, " (%s to %s)", mote_number_float(param->min).text,
              mote_number_float(param->max).text);
    }
    put(page, "</dt><dd>", param->description ? param->description : "", "</dd>\n");
  }
  fputs(count ? "</dl>\n" : "", page);
}

static void put_cost(FILE *page, const mote_card *card) {
  int emitters = mote_effect_emitter_count(card->effect);
  if (card->timing.endless) {
    fputs("<ul><li>endless</li> ", page);
  } else {
    fprintf(page, "<ul><li>one-shot, %.1f s</li> ", card->timing.length);
  }
  fprintf(page, "<li>%d emitter%s</li> ", emitters, emitters == 1 ? "" : "s");
  if (isfinite(card->cost.particles)) {
    fprintf(page, "<li title=\"The most alive at once\">%s%.0f particles</li> ",
            card->cost.exact ? "" : "about ", card->cost.particles);
  } else {
    fputs("<li>particles pile up</li> ", page);
  }
  fprintf(
      page,
      "<li title=\"How many times particles cover the average pixel\">overdraw %.1f</li></ul>\n",
      card->cost.overdraw);
}

static void put_report(FILE *page, const mote_report *report) {
  size_t count = mote_report_count(report);
  fputs(count ? "<div><pre>" : "", page);
  for (size_t i = 0; i < count; i++) {
    put(page, "", mote_report_diagnostic(report, i)->text, "\n");
  }
  fputs(count ? "</pre></div>\n" : "", page);
}

void mote_page_add(FILE *page, const mote_card *card) {
  const char *name = card->effect ? mote_effect_name(card->effect) : "";
  name = *name ? name : mote_path_name(card->path);
  fprintf(page, "<article id=\"%s\"%s>\n", card->anchor, card->effect ? "" : " class=\"broken\"");
  if (card->effect) {
    fprintf(page, PREVIEW_START "%s.webp\"", card->preview);
    put(page, " alt=\"", name, "\">\n");
  }
  fprintf(page, "<hgroup><h2><a href=\"#%s\">", card->anchor);
  put(page, "", name, "</a></h2> ");
  put(page, "<small>", card->path, "</small></hgroup>\n");
  if (card->effect) {
    put(page, "<p>", mote_effect_description(card->effect), "</p>\n");
    put_cost(page, card);
    put_params(page, card->effect);
  }
  put_report(page, card->report);
  put(page, "<details><summary>Source</summary><pre>", card->source,
      "</pre></details>\n</article>\n");
}

void mote_page_end(FILE *page) {
  fprintf(page, "</main>\n<script>\n%s</script>\n</html>\n", script);
}

bool mote_page_read(const char *html, mote_strings *previews) {
  if (!strstr(html, HEADER_END) || !strstr(html, ":root { --shape: ")) {
    return false;
  }
  for (const char *at = strstr(html, PREVIEW_START); at; at = strstr(at, PREVIEW_START)) {
    at += strlen(PREVIEW_START);
    char *name = mote_heap_format("%.*s", (int)strcspn(at, ".\""), at);
    mote_strings_add(previews, name);
    free(name);
  }
  return true;
}

/** How the text is coloured and laid out. The colours are the page's, in studio.css. */
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.string, color: "var(--formula)" },
  { tag: tags.propertyName, color: "var(--accent)" }, // a key is a string too, so this comes second
  { tag: [tags.number, tags.atom], color: "var(--text)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

const squiggle = (colour: string) => ({
  backgroundImage: "none",
  paddingBottom: "0",
  textDecoration: `underline wavy ${colour} 1px`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const theme = EditorView.theme(
  {
    "&": { height: "100%", color: "var(--label)", fontSize: "12px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "19px", scrollbarWidth: "thin" },
    ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
    ".cm-line": {
      paddingLeft: "calc(6px + var(--hang, 0ch))",
      textIndent: "calc(-1 * var(--hang, 0ch))",
    },
    ".cm-content ::selection": { background: "var(--accent-fill)" },
    ".cm-gutters": { background: "var(--sunken)", color: "var(--disabled)", border: "none" },
    ".cm-lineNumbers .cm-gutterElement": { padding: "0 4px 0 8px" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
    "&.cm-focused .cm-activeLine": { background: "#ffffff08" },
    "&.cm-focused .cm-activeLineGutter": { color: "var(--label)" },
    "&.cm-focused .cm-matchingBracket, .cm-snippetField": { background: "var(--selection)" },
    ".cm-lintRange-error": squiggle("var(--error)"),
    ".cm-lintRange-warning": squiggle("var(--warning)"),
    ".cm-tooltip": {
      background: "var(--popup)",
      border: "1px solid var(--border)",
      borderRadius: "4px",
      boxShadow: "var(--shadow)",
      color: "var(--text)",
      font: "13px/1.4 var(--sans)",
    },
    ".cm-tooltip-hover": { maxWidth: "420px" },
    ".cm-tooltip.cm-completionInfo": { padding: "0" },
    ".help p": { margin: "0 0 5px" },
    ".help .fact": { margin: "0", color: "var(--label)" },
    ".help code": { font: "12px var(--mono)", color: "var(--accent)" },
    ".help, .cm-diagnostic": {
      padding: "8px 10px",
      whiteSpace: "pre-wrap",
    },
    ".cm-tooltip-section:not(:first-child)": { borderTop: "1px solid var(--border)" },
    ".cm-diagnostic-error": { borderLeft: "3px solid var(--error)" },
    ".cm-diagnostic-warning": { borderLeft: "3px solid var(--warning)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": {
      font: "12px var(--mono)",
      maxHeight: "220px",
      scrollbarWidth: "thin",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 10px" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent-fill)" },
    ".cm-completionMatchedText": { color: "var(--accent)", textDecoration: "none" },
    ".cm-panels": { background: "var(--panel)", color: "var(--label)", font: "13px var(--sans)" },
    ".cm-panels-bottom": { borderTop: "1px solid var(--divider)" },
    ".cm-button, .cm-textfield": {
      background: "var(--field)",
      border: "none",
      borderRadius: "4px",
      fontSize: "12px",
    },
  },
  { dark: true },
);

const DEEPEST_HANG = 20;

/** The pane is narrow, so lines wrap, and what is carried over hangs under the line's start. */
const hangingIndent = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const lines = [];
  for (let at = viewport.from; at <= viewport.to; at = doc.lineAt(at).to + 1) {
    const { from, text } = doc.lineAt(at);
    const style = `--hang: ${String(Math.min(text.search(/[^ ]|$/) + 2, DEEPEST_HANG))}ch`;
    lines.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(lines);
});

export const look: Extension = [
  // This mode of JSON, unlike the strict grammar, knows comments.
  StreamLanguage.define({ ...json, tokenTable: { property: tags.propertyName } }),
  syntaxHighlighting(colours),
  EditorView.lineWrapping,
  hangingIndent,
  theme,
];

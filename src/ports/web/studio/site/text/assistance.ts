/** The language server's problems, completions and help, in the editor's terms. */
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippet,
} from "@codemirror/autocomplete";
import type { Diagnostic } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { make } from "../page/elements.js";
import type { Offer, Position, Problem, Range, Server } from "./server.js";

function positionAt(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

function spanOf(text: Text, range: Range): { from: number; to: number } {
  const offset = (position: Position) => {
    const line = text.line(Math.min(position.line + 1, text.lines));
    return Math.min(line.from + position.character, line.to);
  };
  return { from: offset(range.start), to: offset(range.end) };
}

export function diagnosticOf(text: Text, { range, severity, code, message }: Problem): Diagnostic {
  return {
    ...spanOf(text, range),
    severity: severity === 1 ? "error" : "warning",
    message,
    source: code,
  };
}

/** The protocol and CodeMirror spell an empty field, and the escapes, differently. */
const template = (text: string) =>
  text.replace(
    /\\([$\\])|\$(\d)/g,
    (_, plain?: string, field?: string) => plain ?? `\${${field ?? ""}}`,
  );

/** Help is plain text, with `code` in backticks and lists after dashes. */
function helpElement(help: string): HTMLElement {
  const line = (text: string) => {
    const parts = text.replace(/^- /, "").split(/`([^`]+)`/);
    const nodes = parts.map((part, i) => (i % 2 ? make("code", "", part) : part));
    return make("p", text.startsWith("- ") ? "fact" : "", ...nodes);
  };
  return make("div", "help", ...help.split(/\n+/).map(line));
}

function completionOf(text: Text, offer: Offer): Completion {
  return {
    label: offer.label,
    sortText: offer.sortText,
    info: () => (offer.documentation ? helpElement(offer.documentation.value) : null),
    apply(view, completion) {
      const { from, to } = spanOf(text, offer.textEdit.range);
      const insert = offer.textEdit.newText;
      const others = view.state.changes(
        (offer.additionalTextEdits ?? []).map((edit) => ({
          ...spanOf(text, edit.range),
          insert: edit.newText,
        })),
      );
      if (offer.insertTextFormat === 2) snippet(template(insert))(view, completion, from, to);
      else
        view.dispatch({
          changes: { from, to, insert },
          selection: { anchor: from + insert.length },
        });
      // These are commas before the edit, so their places still hold.
      others.iterChanges((at, _to, _fromAfter, _toAfter, comma) => {
        view.dispatch({ changes: { from: at, insert: comma } });
      });
    },
  };
}

export function assistance(server: Server): Extension {
  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\w"/.:]/)) return null;
    const text = context.state.doc;
    context.addEventListener("abort", () => undefined, { onDocChange: true });
    const offers = await server.offers(positionAt(text, context.pos));
    if (!offers[0]) return null;
    return {
      from: spanOf(text, offers[0].textEdit.range).from,
      options: offers.map((offer) => completionOf(text, offer)),
      map: () => null, // its places are those of this very text
    };
  }

  return [
    autocompletion({ override: [complete], icons: false }),
    hoverTooltip(
      async (view, pos) => {
        const help = await server.help(positionAt(view.state.doc, pos));
        const word = view.state.wordAt(pos);
        if (!help || !word) return null;
        return { pos: word.from, end: word.to, create: () => ({ dom: helpElement(help) }) };
      },
      { hideOnChange: true },
    ),
  ];
}

/** The open file's text. Each file keeps its cursor and its history for as long as the page lasts. */
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic, lintKeymap, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import { searchKeymap } from "@codemirror/search";
import {
  EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Transaction,
} from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { type Bytes, same } from "../files/bytes.js";
import { parent } from "../files/paths.js";
import { assistance, diagnosticOf } from "./assistance.js";
import { decode, encode, type Form } from "./encoding.js";
import { look } from "./look.js";
import type { Server } from "./server.js";

export interface EditorEvents {
  typed(path: string, bytes: Bytes): void;
  checked(diagnostics: Diagnostic[]): void;
}

/** Comes with each change that was made outside the editor. */
const setForm = StateEffect.define<Form>();

const formFrom = (transaction: Transaction) =>
  transaction.effects.find((effect) => effect.is(setForm))?.value;

/** Lines that an edit leaves keep their ends, and new ones end like the line that was edited. */
function formAfter(before: Form, { changes, startState: { doc } }: Transaction): Form {
  let lineEnds: string[] = [];
  let next = 0;
  changes.iterChanges((from, to, _fromAfter, _toAfter, inserted) => {
    const first = doc.lineAt(from).number - 1;
    const end = before.lineEnds[first] ?? before.lineEnds.at(-1) ?? "\n";
    lineEnds = lineEnds.concat(
      before.lineEnds.slice(next, first),
      Array<string>(inserted.lines - 1).fill(end),
    );
    next = doc.lineAt(to).number - 1;
  });
  return { ...before, lineEnds: lineEnds.concat(before.lineEnds.slice(next)) };
}

const form = StateField.define<Form>({
  create: () => decode(new Uint8Array()).form,
  update: (before, transaction) =>
    formFrom(transaction) ?? (transaction.docChanged ? formAfter(before, transaction) : before),
  provide: (field) => EditorState.readOnly.from(field, ({ exact }) => !exact),
});

const bytesOf = (state: EditorState) => encode(state.doc.toString(), state.field(form));

export class Editor {
  readonly #view: EditorView;
  readonly #server: Server;
  readonly #extensions: Extension;
  readonly #earlier = new Map<string, EditorState>();
  #path: string | undefined;

  constructor(host: HTMLElement, server: Server, events: EditorEvents) {
    this.#server = server;
    // In a shadow root CodeMirror needs no <style> element, which the page's policy forbids.
    this.#view = new EditorView({ parent: host.attachShadow({ mode: "open" }) });
    this.#extensions = [
      [
        lineNumbers(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        highlightSpecialChars(),
        look,
      ],
      [history(), indentOnInput(), bracketMatching(), closeBrackets(), assistance(server)],
      keymap.of([
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "The effect's text" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged || !this.#path) return;
        server.show({ path: this.#path, text: state.doc.toString() });
        if (!transactions.some(formFrom)) events.typed(this.#path, bytesOf(state));
      }),
    ];
    server.onProblems = (problems) => {
      const { state } = this.#view;
      // Paths start from the file's folder, as in the viewer's messages.
      const folder = `"${parent(this.#path ?? "")}/`;
      const diagnostics = problems.map((problem) =>
        diagnosticOf(state.doc, { ...problem, message: problem.message.replaceAll(folder, '"') }),
      );
      this.#view.dispatch(setDiagnostics(state, diagnostics));
      events.checked(diagnostics);
    };
  }

  get readOnly(): boolean {
    return this.#view.state.readOnly;
  }

  /** Shows another file, or what has become of this one. */
  show(path: string, bytes: Bytes): void {
    const { text, form: found } = decode(bytes);
    if (path !== this.#path) {
      if (this.#path) this.#earlier.set(this.#path, this.#view.state);
      this.#path = path;
      const state =
        this.#earlier.get(path) ??
        EditorState.create({ doc: text, extensions: [this.#extensions, form.init(() => found)] });
      this.#view.setState(state);
      this.#view.dispatch(setDiagnostics(state, []), { scrollIntoView: true });
      this.#server.show({ path, text });
    }
    const { state } = this.#view;
    if (found.exact === !state.readOnly && same(bytes, bytesOf(state))) return;
    // Only what differs is replaced, so the cursor stays, and Undo takes it back as one step.
    const differences = diff(state.doc.toString(), text, { scanLimit: 2000, timeout: 100 });
    this.#view.dispatch({
      changes: differences.map(({ fromA, toA, fromB, toB }) => ({
        from: fromA,
        to: toA,
        insert: text.slice(fromB, toB),
      })),
      effects: setForm.of(found),
      annotations: isolateHistory.of("full"),
    });
  }

  goToNextProblem(): void {
    this.#view.focus();
    nextDiagnostic(this.#view);
  }
}

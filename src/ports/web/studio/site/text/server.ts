/** Talks to mote's language server, which runs beside the viewer. */
import type { LanguageServer } from "../../viewer.js";

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

export interface Problem {
  range: Range;
  /** 1 is an error. */
  severity: number;
  code: string;
  message: string;
}

export interface Offer {
  label: string;
  sortText: string;
  documentation?: { value: string };
  /** 2 is a snippet. */
  insertTextFormat?: number;
  textEdit: TextEdit;
  additionalTextEdits?: TextEdit[];
}

interface Results {
  initialize: unknown;
  "textDocument/completion": Offer[];
  "textDocument/hover": { range?: Range; contents?: { value: string } };
}

interface Message {
  id?: number;
  result?: unknown;
  method?: string;
  params?: { version?: number; diagnostics: Problem[] };
}

const uriOf = (path: string) => `file://${path.split("/").map(encodeURIComponent).join("/")}`;

export class Server {
  /** Called with the problems of the text that was last shown. */
  onProblems: (problems: Problem[]) => void = () => undefined;

  readonly #transport: LanguageServer;
  readonly #waiting = new Map<number, (result: unknown) => void>();
  #lastId = 0;
  #uri: string | undefined;
  #version = 0;

  constructor(transport: LanguageServer) {
    this.#transport = transport;
    transport.subscribe((text) => {
      this.#receive(JSON.parse(text) as Message);
    });
    // It offers no Markdown, so all that comes back is plain text.
    const textDocument = { completion: { completionItem: { snippetSupport: true } } };
    void this.#request("initialize", { capabilities: { textDocument } });
  }

  /** Tells it what the editor holds, or that it holds nothing. */
  show(file?: { path: string; text: string }): void {
    const uri = file && uriOf(file.path);
    const textDocument = { uri, version: ++this.#version };
    if (this.#uri && this.#uri !== uri)
      this.#send("textDocument/didClose", { textDocument: { uri: this.#uri } });
    if (file && this.#uri === uri) {
      this.#send("textDocument/didChange", { textDocument, contentChanges: [{ text: file.text }] });
    } else if (file) {
      this.#send("textDocument/didOpen", {
        textDocument: { ...textDocument, languageId: "mote", text: file.text },
      });
    }
    this.#uri = uri;
  }

  async offers(position: Position): Promise<Offer[]> {
    return (
      (await this.#request("textDocument/completion", {
        textDocument: { uri: this.#uri },
        position,
      })) ?? []
    );
  }

  async help(position: Position): Promise<string | undefined> {
    return (
      await this.#request("textDocument/hover", { textDocument: { uri: this.#uri }, position })
    )?.contents?.value;
  }

  #request<Method extends keyof Results>(
    method: Method,
    params: object,
  ): Promise<Results[Method] | undefined> {
    return new Promise((resolve) => {
      this.#waiting.set(++this.#lastId, (result) => {
        resolve((result ?? undefined) as Results[Method] | undefined);
      });
      this.#send(method, params, this.#lastId);
    });
  }

  #send(method: string, params: object, id?: number): void {
    this.#transport.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
  }

  #receive({ id, result, method, params }: Message): void {
    if (id !== undefined) {
      this.#waiting.get(id)?.(result);
      this.#waiting.delete(id);
    } else if (method === "textDocument/publishDiagnostics" && params?.version === this.#version) {
      this.onProblems(params.diagnostics);
    }
  }
}

/** Between a file's bytes and the editor's text, which has no BOM and ends each line with `\n`. */
import type { Bytes } from "../files/bytes.js";

const BOM = "\uFEFF";
const LINE_END = /\r\n|\r|\n/g;

/** All that is needed to give a text its bytes again. */
export interface Form {
  readonly encoding: "utf-8" | "utf-16le" | "utf-16be";
  readonly bom: boolean;
  /** One for each line but the last, since a file may mix them. */
  readonly lineEnds: readonly string[];
  /** False if the bytes are not in that encoding, so that writing the text would change them. */
  readonly exact: boolean;
}

export function decode(bytes: Bytes): { text: string; form: Form } {
  const mark = String(bytes.subarray(0, 2));
  const encoding = mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8";
  let exact = true;
  let raw: string;
  try {
    raw = new TextDecoder(encoding, { ignoreBOM: true, fatal: true }).decode(bytes);
  } catch {
    raw = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
    exact = false;
  }
  const bom = raw.startsWith(BOM);
  return {
    text: raw.slice(bom ? 1 : 0).replace(LINE_END, "\n"),
    form: { encoding, bom, exact, lineEnds: raw.match(LINE_END) ?? [] },
  };
}

export function encode(text: string, form: Form): Bytes {
  let line = 0;
  const raw = (form.bom ? BOM : "") + text.replace(/\n/g, () => form.lineEnds[line++] ?? "\n");
  if (form.encoding === "utf-8") return new TextEncoder().encode(raw);
  const units = new DataView(new ArrayBuffer(raw.length * 2));
  for (let i = 0; i < raw.length; i++)
    units.setUint16(i * 2, raw.charCodeAt(i), form.encoding === "utf-16le");
  return new Uint8Array(units.buffer);
}

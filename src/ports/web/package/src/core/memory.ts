// Views of the module's memory, which are made again whenever it has grown.

export interface Heap {
  bytes: Uint8Array<ArrayBuffer>;
  ints: Int32Array<ArrayBuffer>;
  floats: Float32Array<ArrayBuffer>;
}

let memory: WebAssembly.Memory;
let views: Heap | undefined;

export function useMemory(given: WebAssembly.Memory): void {
  memory = given;
  views = undefined;
}

export function heap(): Heap {
  if (!views?.bytes.length) {
    const { buffer } = memory;
    views = {
      bytes: new Uint8Array(buffer),
      ints: new Int32Array(buffer),
      floats: new Float32Array(buffer),
    };
  }
  return views;
}

const decoder = new TextDecoder();
const encoder = new TextEncoder();

export function textAt(pointer: number): string {
  const { bytes } = heap();
  return decoder.decode(bytes.subarray(pointer, bytes.indexOf(0, pointer)));
}

/** As much as fits in `size` bytes, with a zero after it. */
export function writeText(text: string, pointer: number, size: number): void {
  const { bytes } = heap();
  const { written } = encoder.encodeInto(text, bytes.subarray(pointer, pointer + size - 1));
  bytes[pointer + written] = 0;
}

export function toBytes(contents: string | ArrayBuffer | ArrayBufferView): Uint8Array {
  if (typeof contents === "string") return encoder.encode(contents);
  if (ArrayBuffer.isView(contents)) {
    return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  }
  // Any other object would be taken for an empty list.
  if ("byteLength" in contents) return new Uint8Array(contents);
  throw new TypeError("mote: a file must be given as text or bytes");
}

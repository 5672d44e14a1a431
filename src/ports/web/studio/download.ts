// Fetches the viewer's two large files, and counts their bytes as they come.
import type { Bytes } from "./messages.js";

/** The build writes their size down, since a server that compresses gives other lengths. */
export async function download(
  base: string,
  onProgress?: (loaded: number, total: number) => void,
): Promise<{ compiled: WebAssembly.Module; zip: Bytes }> {
  const get = async (name: string) => {
    const response = await fetch(new URL(name, base));
    if (!response.ok || !response.body) {
      throw new Error(`${name} could not be fetched (${String(response.status)}).`);
    }
    return response.body;
  };
  const total = Number(await new Response(await get("mote-viewer.size")).text());
  let loaded = 0;
  const counted = async (name: string) => {
    const counter = new TransformStream<Bytes, Bytes>({
      transform(chunk, controller) {
        loaded += chunk.length;
        onProgress?.(Math.min(loaded, total), total);
        controller.enqueue(chunk);
      },
    });
    return new Response((await get(name)).pipeThrough(counter)).arrayBuffer();
  };
  const [compiled, zip] = await Promise.all([
    counted("mote-viewer.wasm").then((bytes) => WebAssembly.compile(bytes)),
    counted("mote-viewer.zip"),
  ]);
  return { compiled, zip: new Uint8Array(zip) };
}

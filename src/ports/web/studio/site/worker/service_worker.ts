/** Adds the headers that threads need (see isolation.ts). It keeps no copy of any file. */
declare const self: ServiceWorkerGlobalScope;

/** A page's <meta> policy does not reach its workers, so theirs comes from here. */
const WORKER_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

async function isolated(request: Request): Promise<Response> {
  // The host is always asked whether a file has changed, so two versions are never mixed.
  const response = await fetch(request, { cache: "no-cache" });
  if (response.type === "opaqueredirect" || response.type === "opaque") return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  if (request.destination === "worker") headers.append("Content-Security-Policy", WORKER_POLICY);
  return new Response(response.body, {
    status: response.status,
    statusText: response.statusText,
    headers,
  });
}

/** The studio has no subfolders, so other pages below it are left as the host serves them. */
function isOurs(request: Request): boolean {
  const url = new URL(request.url);
  if (!url.protocol.startsWith("http") || new URL(".", url).href !== self.registration.scope)
    return false;
  return request.mode !== "navigate" || /\/(index\.html)?$/.test(url.pathname);
}

self.addEventListener("install", () => void self.skipWaiting());
self.addEventListener("fetch", (event) => {
  if (isOurs(event.request)) event.respondWith(isolated(event.request));
});

export {};

// A bundler gives every file a new name, so the URL of an effect that it carries says where they
// went: fire-1a2b.json#mote:path=src/fire.json&src/puff.png=/assets/puff-3c4d.png
export const OWN_PATH = "mote:path";

export interface Carried {
  /** Of the effect, before it was moved. */
  path: string;
  urls: URLSearchParams;
}

export function carriedBy(url: URL): Carried | undefined {
  const urls = new URLSearchParams(url.hash.slice(1));
  const path = urls.get(OWN_PATH);
  return path === null ? undefined : { path, urls };
}

/** Small choices. Each tab keeps its own, and a new tab starts from the latest. */
import { STORE_NAME } from "../files/store.js";

type Setting = "open" | "folder" | "text width" | "text closed";

export function setting(name: Setting): string {
  try {
    const key = `${STORE_NAME} ${name}`;
    const value = sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "";
    sessionStorage.setItem(key, value);
    return value;
  } catch {
    return "";
  }
}

export function remember(name: Setting, value: string): void {
  try {
    sessionStorage.setItem(`${STORE_NAME} ${name}`, value);
    localStorage.setItem(`${STORE_NAME} ${name}`, value);
  } catch {
    // A browser that keeps nothing is reported when it matters, which is for files.
  }
}

/** What covers the page while it loads, or when it cannot go on. */
import { byId } from "./elements.js";

export function showStep(text: string): void {
  byId("curtain-detail", HTMLElement).textContent = text;
}

export function showProgress(loaded: number, total: number): void {
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
  const bar = byId("progress", HTMLProgressElement);
  if (bar.hidden) return;
  bar.max = total;
  bar.value = loaded;
  showStep(loaded < total ? `${megabytes(loaded)} of ${megabytes(total)} MB` : "Starting");
}

export function showFailure(title: string, detail: string): void {
  byId("curtain", HTMLElement).hidden = false;
  byId("studio", HTMLElement).inert = true;
  byId("progress", HTMLElement).hidden = true;
  byId("curtain-title", HTMLElement).textContent = title;
  showStep(detail);
  const retry = byId("retry", HTMLButtonElement);
  retry.hidden = false;
  retry.onclick = () => {
    location.reload();
  };
}

export function raiseCurtain(): void {
  byId("curtain", HTMLElement).hidden = true;
  byId("studio", HTMLElement).inert = false;
}

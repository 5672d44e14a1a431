// Whether an element can be seen, with how many pixels, and whether the user wants motion.
import type { Size } from "./screen.js";

export class Sight {
  readonly #changed: () => void;
  readonly #watching = new AbortController();
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #box: ResizeObserverEntry | undefined;
  #inView = false;

  constructor(canvas: HTMLCanvasElement, changed: () => void) {
    const { signal } = this.#watching;
    this.#changed = changed;
    const sizes = new ResizeObserver((entries) => {
      this.#box = entries.at(-1);
      changed();
    });
    const views = new IntersectionObserver((entries) => {
      this.#inView = entries.at(-1)?.isIntersecting ?? false;
      changed();
    });
    // The box in device pixels changes with zoom and position too, but not every browser has it.
    const exact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    sizes.observe(canvas, { box: exact ? "device-pixel-content-box" : "content-box" });
    views.observe(canvas);
    document.addEventListener("visibilitychange", changed, { signal });
    this.#calm.addEventListener("change", changed, { signal });
    this.#watchRatio();
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      views.disconnect();
    });
  }

  #watchRatio(): void {
    const changed = () => {
      this.#watchRatio();
      this.#changed();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", changed, { once: true, signal: this.#watching.signal });
  }

  /** Aborted by `close`. */
  get signal(): AbortSignal {
    return this.#watching.signal;
  }

  get reducesMotion(): boolean {
    return this.#calm.matches;
  }

  /** In device pixels, unless nothing of it can be seen. */
  get size(): Size | undefined {
    if (!this.#box || !this.#inView || document.hidden) return undefined;
    const { contentRect } = this.#box;
    const snapped = (this.#box as Partial<ResizeObserverEntry>).devicePixelContentBoxSize?.[0];
    // The snapped size takes no account of a ratio that developer tools emulate.
    const pixels = (points: number, exact = Infinity) =>
      Math.abs(exact - points * devicePixelRatio) < 1
        ? exact
        : Math.round(points * devicePixelRatio);
    const width = pixels(contentRect.width, snapped?.inlineSize);
    const height = pixels(contentRect.height, snapped?.blockSize);
    return width && height ? { width, height } : undefined;
  }

  close(): void {
    this.#watching.abort();
  }
}

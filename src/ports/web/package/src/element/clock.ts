// One animation frame serves every element, and none is asked for while all of them rest.

/** Is given the seconds since its last turn, or 0 after a rest. Returns whether it wants another. */
export type Ticker = (seconds: number) => boolean;

const awake = new Map<Ticker, number | undefined>();
let requested = false;

function request(): void {
  if (requested || !awake.size) return;
  requested = true;
  requestAnimationFrame(frame);
}

function frame(now: number): void {
  requested = false;
  for (const [ticker, last] of [...awake]) {
    // Taken out first, so that a listener may wake it again.
    awake.delete(ticker);
    if (ticker(last === undefined ? 0 : (now - last) / 1000)) awake.set(ticker, now);
  }
  request();
}

export function wake(ticker: Ticker): void {
  if (!awake.has(ticker)) awake.set(ticker, undefined);
  request();
}

// A hidden tab gets no frames, and that time does not count.
globalThis.document?.addEventListener("visibilitychange", () => {
  for (const ticker of awake.keys()) awake.set(ticker, undefined);
});

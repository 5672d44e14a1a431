// Shows what the player reports: the timeline, the params and the errors.
import type { Diagnostic, Param } from "../../web/package/src/index.js";
import { make, part } from "./elements.js";
import { paramRow } from "./params.js";
import type { Session, Status } from "./player.js";

const MOST_ERRORS = 3;
const LEAST_ENDLESS_SPAN = 10; // seconds

export const slider = part("time", HTMLInputElement);
const problems = part("problems", HTMLElement);
let shownParams = "";

export function showSession({ paused, grid }: Session): void {
  const button = part("pause", HTMLButtonElement);
  button.title = button.ariaLabel = paused ? "Play" : "Pause";
  part("grid", HTMLButtonElement).ariaPressed = String(grid);
}

export function showStatus({ session, duration, caption }: Status): void {
  const { time } = session;
  if (!slider.matches(":active")) {
    const doublings = Math.max(Math.ceil(Math.log2(time / LEAST_ENDLESS_SPAN)), 0);
    slider.max = String(isFinite(duration) ? duration : LEAST_ENDLESS_SPAN * 2 ** doublings);
    slider.valueAsNumber = time;
  }
  part("clock", HTMLElement).textContent = `${time.toFixed(2)} s`;
  part("count", HTMLElement).textContent = caption;
}

/** Controls that would come out the same are kept, since one may be in use. */
export function showParams(
  params: readonly Param[],
  session: Session,
  change: (param: Param, value?: number[]) => void,
): void {
  if (JSON.stringify(params) === shownParams) return;
  shownParams = JSON.stringify(params);
  const saved = new Map(session.params);
  const rows = params.map((param) => paramRow(param, saved.get(param.name), change));
  part("params", HTMLElement).replaceChildren(...rows);
}

export function showErrors(errors: readonly Diagnostic[], reveal: (at: Diagnostic) => void): void {
  const rows: HTMLElement[] = errors.slice(0, MOST_ERRORS).map((error) => {
    const place = `${error.file.replace(/.*\//, "")}${error.line ? `:${error.line}` : ""}`;
    const link = make("button", { onclick: () => reveal(error) }, place);
    return make("p", {}, link, ` ${error.message}`, make("small", {}, error.help));
  });
  if (errors.length > MOST_ERRORS)
    rows.push(make("p", {}, `and ${errors.length - MOST_ERRORS} more`));
  problems.replaceChildren(...rows);
}

export function showFailure(error: unknown): void {
  problems.replaceChildren(make("p", {}, error instanceof Error ? error.message : String(error)));
}

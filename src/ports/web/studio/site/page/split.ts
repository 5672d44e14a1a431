/** The edge between the text and the viewer. */
import { byId } from "./elements.js";
import { remember, setting } from "./settings.js";

const NARROWEST = 320;
const LEAST_FOR_VIEWER = 320;
const KEY_STEP = 20;

export function startSplit(): void {
  const side = byId("side", HTMLElement);
  const edge = byId("edge", HTMLElement);
  const toggle = byId("toggle-text", HTMLButtonElement);

  const resize = (wanted: number) => {
    const width = String(
      Math.round(Math.max(NARROWEST, Math.min(wanted, innerWidth - LEAST_FOR_VIEWER))),
    );
    side.style.setProperty("--width", `${width}px`);
    edge.ariaValueNow = width;
    remember("text width", width);
  };
  const show = (open: boolean) => {
    side.classList.toggle("closed", !open);
    toggle.ariaExpanded = String(open);
    toggle.title = open ? "Hide the text" : "Show the text";
  };

  const width = Number(setting("text width"));
  if (width) resize(width);
  const closed = setting("text closed");
  show(closed ? closed === "no" : innerWidth >= 1000);

  toggle.onclick = () => {
    const open = side.classList.contains("closed");
    show(open);
    remember("text closed", open ? "no" : "yes");
  };
  edge.onpointerdown = (event) => {
    event.preventDefault();
    edge.setPointerCapture(event.pointerId);
  };
  edge.onpointermove = (event) => {
    if (edge.hasPointerCapture(event.pointerId)) resize(event.clientX);
  };
  edge.onkeydown = (event) => {
    if (event.key === "ArrowLeft") resize(side.offsetWidth - KEY_STEP);
    if (event.key === "ArrowRight") resize(side.offsetWidth + KEY_STEP);
  };
}

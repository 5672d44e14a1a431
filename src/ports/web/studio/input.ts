// Sends the canvas's size, pointer and keys to window_web.c.
import type { Input, Modifiers } from "./messages.js";

type Send = (input: Input) => void;

const NOWHERE = -1e7;
/** The viewer's number for each bit of a pointer's `buttons`: left, right, middle. */
const BUTTONS = [0, 1, 2];
/** Pixels, lines and pages to a notch of the wheel, by `deltaMode`. */
const NOTCH = [100, 3, 1];
/** With Ctrl, any other letter is the browser's. Paste comes as an event of its own. */
const OWN_SHORTCUTS = ["a", "c", "d", "e", "g", "s", "x", "y", "z"];
const NAMED_KEYS = new Map([
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  ["Home", "home"],
  ["End", "end"],
  ["Delete", "delete"],
  ["Backspace", "backspace"],
  ["Enter", "enter"],
  ["Escape", "escape"],
  [" ", "space"],
  ["Tab", "tab"],
  ["PageUp", "page_up"],
  ["PageDown", "page_down"],
  ["F1", "f1"],
  ["F2", "f2"],
]);

function modifiers(event: KeyboardEvent | MouseEvent): Modifiers {
  const control = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  return { control, shift: event.shiftKey };
}

function followSize(canvas: HTMLCanvasElement, send: Send): void {
  const measure = () => {
    const box = canvas.getBoundingClientRect();
    const scale = devicePixelRatio;
    // The browser puts each edge on a whole pixel.
    const width = Math.round(box.right * scale) - Math.round(box.left * scale);
    const height = Math.round(box.bottom * scale) - Math.round(box.top * scale);
    send({ kind: "size", width, height, scale, cssWidth: box.width });
  };
  const followScale = () => {
    measure();
    const query = matchMedia(`(resolution: ${String(devicePixelRatio)}dppx)`);
    query.addEventListener("change", followScale, { once: true });
  };
  followScale();
  new ResizeObserver(measure).observe(canvas);
}

function followPointer(canvas: HTMLCanvasElement, send: Send): void {
  let held = 0;
  // A second button makes only a move, so every event is compared with the last.
  const follow = (event: PointerEvent) => {
    if (!event.isPrimary) {
      return;
    }
    const place = { x: event.offsetX, y: event.offsetY };
    // A drag that began elsewhere on the page presses nothing here.
    const buttons = held || event.type === "pointerdown" ? event.buttons : 0;
    if (event.type !== "pointercancel") {
      send({ kind: "move", ...place });
    }
    for (const code of BUTTONS.filter((bit) => (buttons ^ held) & (1 << bit))) {
      const pressed = Boolean(buttons & (1 << code));
      const time = event.timeStamp / 1000;
      send({ kind: "button", code, pressed, time, ...place, ...modifiers(event) });
    }
    held = buttons;
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
  });
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, follow);
  }
  canvas.addEventListener("pointerleave", () => {
    send({ kind: "move", x: NOWHERE, y: NOWHERE });
  });
  const turn = (event: WheelEvent) => {
    event.preventDefault();
    send({ kind: "wheel", y: -event.deltaY / (NOTCH[event.deltaMode] ?? 1) });
  };
  canvas.addEventListener("wheel", turn, { passive: false });
  // Their menu, scrolling and pasting would get in the way of the right and middle buttons.
  for (const type of ["contextmenu", "mousedown", "auxclick"]) {
    canvas.addEventListener(type, (event) => {
      event.preventDefault();
    });
  }
}

/** As keyboard.c names keys: digits go by place, and so do letters that are not Latin. */
function nameOf(event: KeyboardEvent): string {
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1] ?? "";
  const isLabel = /^[!-~]$/.test(event.key) && !/\d/.test(place);
  return NAMED_KEYS.get(event.key) ?? (isLabel ? event.key : place).toLowerCase();
}

function isForBrowser(event: KeyboardEvent, name: string, typed: boolean): boolean {
  if (modifiers(event).control) {
    const withShift = event.shiftKey && name !== "z"; // such as the developer's tools
    return name.length === 1
      ? withShift || !OWN_SHORTCUTS.includes(name)
      : /^(tab|page)/.test(name);
  }
  // Shift+Tab is the keyboard's way out of the canvas. On a Mac, Alt types signs.
  const isSign = typed && !/^[a-z\d ]$/i.test(event.key);
  return (name === "tab" && event.shiftKey) || (event.altKey && !isSign) || (!name && !typed);
}

function followKeys(canvas: HTMLCanvasElement, send: Send): void {
  const sendKey = (event: KeyboardEvent, name: string) => {
    const { control, shift } = modifiers(event);
    // A Mac tells of no release while Cmd is down, so such a key is not counted as held.
    const place = control && name ? "" : (/^Key(.)$/.exec(event.code)?.[1] ?? "");
    const pressed = event.type === "keydown";
    send({ kind: "key", pressed, name, place, repeat: event.repeat, control, shift });
  };
  canvas.addEventListener("keydown", (event) => {
    const name = nameOf(event);
    const typed = /^.$/u.test(event.key) && !modifiers(event).control;
    if (!isForBrowser(event, name, typed)) {
      event.preventDefault();
      sendKey(event, name);
      if (typed) {
        send({ kind: "character", code: event.key.codePointAt(0) ?? 0 });
      }
    } else if (!name) {
      sendKey(event, ""); // for its modifiers
    }
  });
  canvas.addEventListener("keyup", (event) => {
    sendKey(event, "");
  });
  canvas.addEventListener("blur", () => {
    send({ kind: "blur" });
  });
  const paste = (event: ClipboardEvent) => {
    if (document.activeElement === canvas) {
      event.preventDefault();
      event.stopPropagation(); // it is aimed at the page's selection, which may be in an editor
      send({ kind: "clipboard", text: event.clipboardData?.getData("text/plain") ?? "" });
      const key = { kind: "key", place: "", repeat: false, shift: false } as const;
      send({ ...key, pressed: true, name: "v", control: true });
      send({ ...key, pressed: false, name: "", control: false });
    }
  };
  document.addEventListener("paste", paste, { capture: true });
}

/** Sound may start after any click or key on the page. */
function awaitUse(send: Send): void {
  const done = new AbortController();
  const check = () => {
    if (navigator.userActivation.hasBeenActive) {
      done.abort();
      send({ kind: "used" });
    }
  };
  for (const type of ["pointerup", "keyup"]) {
    addEventListener(type, check, { capture: true, signal: done.signal });
  }
  check();
}

export function followInput(canvas: HTMLCanvasElement, send: Send): void {
  canvas.tabIndex = 0;
  canvas.style.touchAction = "none";
  followSize(canvas, send);
  followPointer(canvas, send);
  followKeys(canvas, send);
  awaitUse(send);
}

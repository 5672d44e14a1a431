// A row of controls for each param.
import type { Param } from "../../web/package/src/index.js";
import { make } from "./elements.js";

type Change = (param: Param, value?: number[]) => void;

/** An input that shows some parts of the value, and can give them back. */
interface Control {
  input: HTMLInputElement;
  show(value: number[]): void;
  read(value: number[]): number[];
}

function numberControl(
  type: "number" | "range",
  label: string,
  index: number,
  { min, max }: { min: number; max: number },
): Control {
  const input = make("input", { type, step: "any", ariaLabel: label });
  if (isFinite(min)) input.min = String(min);
  if (isFinite(max)) input.max = String(max);
  return {
    input,
    show: (value) => (input.valueAsNumber = Number(value[index]?.toPrecision(4))),
    read: (value) =>
      value.map((part, i) =>
        i === index ? Math.min(Math.max(input.valueAsNumber, min), max) : part,
      ),
  };
}

function colorControl(label: string): Control {
  const input = make("input", { type: "color", ariaLabel: label });
  const digits = (part: number) =>
    (256 + Math.round(255 * Math.min(part, 1))).toString(16).slice(1);
  const channel = (i: number) => parseInt(input.value.slice(1 + 2 * i, 3 + 2 * i), 16) / 255;
  return {
    input,
    show: (value) => (input.value = `#${value.slice(0, 3).map(digits).join("")}`),
    read: (value) => value.map((part, i) => (i < 3 ? channel(i) : part)),
  };
}

function controlsFor(param: Param): Control[] {
  const { name } = param;
  switch (param.kind) {
    case "color":
      return [colorControl(name), numberControl("number", `${name} alpha`, 3, { min: 0, max: 1 })];
    case "vector":
      return [..."xyz"].map((axis, i) => numberControl("number", `${name} ${axis}`, i, param));
    case "number": {
      const types = isFinite(param.max - param.min)
        ? (["range", "number"] as const)
        : (["number"] as const);
      return types.map((type) => numberControl(type, name, 0, param));
    }
  }
}

export function paramRow(param: Param, saved: number[] | undefined, change: Change): HTMLElement {
  const initial = [param.default].flat();
  const controls = controlsFor(param);
  const reset = make("button", { ariaLabel: `Reset ${param.name}` }, "Reset");
  let value = initial;

  // What is being typed in is left alone.
  const show = (next: number[], source?: Control) => {
    value = next;
    reset.disabled = next === initial;
    for (const control of controls) if (control !== source) control.show(next);
  };
  for (const control of controls) {
    control.input.onchange = () => show(value);
    control.input.oninput = () => {
      const next = control.read(value);
      if (!next.every(isFinite)) return;
      show(next, control);
      change(param, next);
    };
  }
  reset.onclick = () => {
    show(initial);
    change(param);
  };
  show(saved?.length === initial.length ? saved : initial);

  const inputs = make("div", {}, ...controls.map(({ input }) => input));
  const label = make("span", {}, param.name);
  return make("div", { className: "param", title: param.description }, label, inputs, reset);
}

import type { ParamValue } from "../index.js";

export type Params = Readonly<Record<string, ParamValue>>;

// What is not numbers stays text, which is a colour or else is refused when it is set.
function parseValue(text: string): ParamValue {
  const numbers = text.split(",").map((part) => (part ? Number(part) : NaN));
  if (!numbers.every(Number.isFinite)) return text;
  return numbers.length > 1 ? numbers : Number(text);
}

/** Reads "heat=0.9 wind=1,0,0 tint=#f80", in which each word is as for `mote --set`. */
export function parseParams(text: string): Params {
  const words = text.replace(/\s*([=,])\s*/g, "$1").match(/[^\s;]+/g) ?? [];
  return Object.fromEntries(
    words.map((word) => {
      const [name = "", ...value] = word.split("=");
      return [name, parseValue(value.join("="))];
    }),
  );
}

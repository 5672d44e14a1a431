import "mote-fx/element";
import type { MoteEffectElement } from "mote-fx/element";

const fire = document.querySelector<MoteEffectElement>("#fire")!;
const confetti = document.querySelector<MoteEffectElement>("#confetti")!;
const heat = document.querySelector<HTMLInputElement>("#heat")!;

heat.addEventListener("input", () => fire.setParam("heat", heat.valueAsNumber));
document.querySelector("#celebrate")!.addEventListener("click", () => confetti.replay());

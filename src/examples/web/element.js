import "mote-fx/element";

const [fire, heat, celebrate, confetti] = ["fire", "heat", "celebrate", "confetti"].map((id) =>
  document.getElementById(id),
);

heat.addEventListener("input", () => fire.setParam("heat", heat.valueAsNumber));
celebrate.addEventListener("click", () => confetti.replay());

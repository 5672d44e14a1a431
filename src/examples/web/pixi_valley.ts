// The scenery of the PixiJS example, in a level of 1280 by 720 pixels that runs on to either side.
import { Color, FillGradient, Graphics } from "pixi.js";

const scatter = (seed: number) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

export function sky() {
  const colorStops = [
    { offset: 0, color: "#14123a" },
    { offset: 0.4, color: "#42307c" },
    { offset: 0.62, color: "#c0608c" },
    { offset: 0.72, color: "#ffa878" },
  ];
  const picture = new Graphics().rect(-1280, 0, 3840, 720).fill(new FillGradient({ colorStops }));
  for (let i = 0; i < 240; i++) {
    const y = 330 * scatter(i + 500) ** 1.5;
    picture.circle(3840 * scatter(i) - 1280, y, 0.7 + scatter(i + 900));
    picture.fill(new Color("#fff").setAlpha(0.9 - y / 400));
  }
  return picture.circle(1040, 150, 42).fill("#fff2dc");
}

/** A line of hills about `level`, with pines of `treeHeight` on it. */
export function hills(level: number, swell: number, color: string, treeHeight = 0) {
  const top = (x: number) =>
    level + swell * (Math.sin(x / 190 + level) + 0.4 * Math.sin(x / 83 + swell));
  const picture = new Graphics().moveTo(-1280, 720);
  for (let x = -1280; x <= 2560; x += 12) picture.lineTo(x, top(x));
  picture.lineTo(2560, 720).fill(color);
  for (let x = -1280; treeHeight && x < 2560; x += treeHeight * (0.15 + scatter(x) ** 3 * 2)) {
    const height = treeHeight * (0.6 + 0.6 * scatter(x + 1));
    for (const tier of [1, 0.78, 0.55]) {
      const [tip, foot] = [top(x) - height * tier, top(x) - height * (tier - 0.55) + 4];
      const half = height * (0.4 - 0.24 * tier);
      picture.poly([x, tip, x + half, foot, x - half, foot]).fill(color);
    }
  }
  return picture;
}

export function tent(x: number, y: number) {
  return new Graphics({ x, y })
    .poly([0, -150, -150, -138, -235, -8, -92, 0])
    .fill("#7c3c58")
    .poly([0, -150, 105, -6, -92, 0])
    .fill("#e88050")
    .poly([2, -108, 46, -4, -34, -2])
    .fill("#301830");
}

export function log(x: number, y: number, angle: number, color: string) {
  return new Graphics({ x, y, angle }).roundRect(-70, -11, 140, 22, 11).fill(color);
}

import { Application, Container } from "pixi.js";
import { loadEffect, MoteContainer } from "mote-fx/pixi";
import firefliesUrl from "mote-fx/presets/fireflies.json?mote";
import lootUrl from "mote-fx/presets/loot_beam.json?mote";
import explosionUrl from "mote-fx/presets/toon_explosion.json?mote";
import fireUrl from "mote-fx/presets/toon_fire.json?mote";
import smokeUrl from "mote-fx/presets/toon_smoke.json?mote";
import { hills, log, sky, tent } from "./pixi_valley.js";

async function main() {
  const app = new Application();
  const canvas = document.querySelector("canvas")!;
  await app.init({ canvas, resizeTo: window, antialias: true, resolution: devicePixelRatio });
  const [fire, smoke, loot, fireflies, explosion] = await Promise.all(
    [fireUrl, smokeUrl, lootUrl, firefliesUrl, explosionUrl].map((url) => loadEffect(url)),
  );

  // Distance is a smaller scale and a tint, as for any other container.
  const far = new MoteContainer({ pixelsPerMeter: 42, tint: "#d8a8e0" });
  far.spawn(smoke, { x: 200, y: 520 }).seek(4);

  const camp = new MoteContainer({ pixelsPerMeter: 110, tilt: 12 });
  camp.spawn(fire, { x: 660, y: 622 });
  camp.spawn(loot, { x: 1010, y: 610, scale: 0.8 });
  camp.spawn(fireflies, { x: 640, y: 640, params: { radius: 6, count: 70, tint: "#ffe070" } });

  const blasts = new MoteContainer({ pixelsPerMeter: 60, tilt: 12 });
  const level = app.stage.addChild(new Container({ pivot: { x: 640, y: 0 } }));
  level.addChild(
    sky(),
    hills(450, 42, "#7c4888"),
    far,
    hills(500, 22, "#4c3070", 60),
    hills(572, 8, "#2c2050", 130),
    tent(470, 612),
    camp,
    log(660, 630, -13, "#4c2418"),
    log(660, 630, 13, "#8c4c28"),
    blasts,
    hills(700, 10, "#14102c"),
  );

  canvas.addEventListener("pointerdown", ({ x, y }) =>
    blasts.play(explosion, blasts.toLocal({ x, y })),
  );
  app.ticker.add(() => {
    level.x = app.screen.width / 2;
    level.scale = app.screen.height / 720;
  });
}

void main();

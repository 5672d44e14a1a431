import { PointLight, SRGBColorSpace, type Object3D } from "three";
import type { Light } from "../index.js";

// mote's light falls off as (1 - d / radius)^2 and three's as 1 / d^2. They are made to agree at a
// third of the radius.
const AT_A_THIRD = (Math.PI * (2 / 3) ** 2) / 9 / (1 - (1 / 3) ** 4) ** 2;

/** Their number never changes, since three compiles every material again when it does. */
export function makeLights(count: number): PointLight[] {
  return Array.from({ length: count }, () => new PointLight(0xffffff, 0));
}

export function shine(lamps: readonly PointLight[], lights: Light[], parent: Object3D): void {
  lamps.forEach((lamp, index) => {
    const light = lights[index];
    lamp.intensity = light ? light.intensity * light.radius ** 2 * AT_A_THIRD : 0;
    if (!light) return;
    const [red = 0, green = 0, blue = 0] = light.color;
    lamp.color.setRGB(red, green, blue, SRGBColorSpace);
    lamp.distance = light.radius;
    parent.worldToLocal(lamp.position.copy(light.position));
  });
}

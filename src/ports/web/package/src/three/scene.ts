// What libmote_gl needs to know of a three.js scene and of the picture that is being made of it.
import {
  Color,
  LinearSRGBColorSpace,
  SRGBColorSpace,
  Vector3,
  type AmbientLight,
  type DirectionalLight,
  type Fog,
  type FogExp2,
  type HemisphereLight,
  type Scene,
  type WebGLRenderer,
} from "three";
import type { Scene as MoteScene } from "../index.js";

export function srgb(color: Color): number[] {
  const { r, g, b } = color.getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return [r, g, b];
}

function fogOf(fog: Fog | FogExp2 | null | undefined): MoteScene["fog"] {
  if (!fog) return null;
  const color = srgb(fog.color);
  return "density" in fog
    ? { mode: "exp2", color, density: fog.density }
    : { mode: "linear", color, start: fog.near, end: fog.far };
}

export function targetOf(renderer: WebGLRenderer, scene: Scene): MoteScene {
  const target = renderer.getRenderTarget();
  const isXr = target && "isXRRenderTarget" in target && target.isXRRenderTarget;
  const space = isXr ? target.texture.colorSpace : renderer.outputColorSpace;
  return {
    fog: fogOf(scene.fog),
    linear: (target !== null && !isXr) || space === LinearSRGBColorSpace,
    // three's canvas has alpha even when it is cleared to opaque.
    transparent: !target && !scene.background && renderer.getClearAlpha() < 1,
  };
}

type AnyLight = Partial<AmbientLight> & Partial<Pick<HemisphereLight, "isHemisphereLight">>;

// What an environment map is taken to shed, since its pixels are only on the GPU.
const ENVIRONMENT = 0.4;

/** The brightest directional light is the sun. A scene with no lights at all gets mote's daylight. */
export function lightingOf(scene: Scene): MoteScene {
  const ambient = new Color(0, 0, 0);
  let sun: DirectionalLight | undefined;
  let lit = Boolean(scene.environment);
  // A white surface under a light of intensity π is white.
  const shine = (color: Color, intensity: number) =>
    color.clone().multiplyScalar(intensity / Math.PI);
  if (scene.environment) ambient.setScalar(ENVIRONMENT * scene.environmentIntensity);
  scene.traverseVisible((object) => {
    if (!(object as AnyLight).isLight) return;
    const light = object as AmbientLight | HemisphereLight | DirectionalLight;
    if ("isAmbientLight" in light) {
      ambient.add(shine(light.color, light.intensity));
    } else if ("isHemisphereLight" in light) {
      ambient.add(shine(light.color.clone().lerp(light.groundColor, 0.5), light.intensity));
    } else if (!light.isDirectionalLight) {
      return;
    } else if (!sun || light.intensity > sun.intensity) {
      sun = light;
    }
    lit = true;
  });
  if (!lit) return {};
  const ambientColor = srgb(ambient);
  if (!sun) return { ambientColor, sunColor: [0, 0, 0] };
  // mote adds its lights as sRGB values, so the sun's is what it adds to the ambient light's.
  const both = srgb(shine(sun.color, sun.intensity).add(ambient));
  const from = new Vector3().setFromMatrixPosition(sun.matrixWorld);
  return {
    ambientColor,
    sunColor: both.map((part, i) => part - (ambientColor[i] ?? 0)),
    sunDirection: new Vector3().setFromMatrixPosition(sun.target.matrixWorld).sub(from),
  };
}

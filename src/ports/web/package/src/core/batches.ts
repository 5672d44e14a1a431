// What a renderer of the caller's own is given. docs/renderers.md says how to draw it.
import { cameraInput, type Camera } from "./camera.js";
import { exchange, forget, remember } from "./exchange.js";
import { c, made } from "./module.js";

export type Wrap = "repeat" | "clamp" | "mirror";

/** As for `vertexAttribPointer`. Bytes stand for 0..1. */
export interface Attribute {
  offset: number;
  size: number;
  type: "float" | "byte";
}

/** Records of `stride` bytes, and where each member is in them. */
export interface Stream {
  bytes: Uint8Array;
  stride: number;
  attributes: Readonly<Record<string, Attribute>>;
}

export interface Texture {
  /** Equal for equal content. A world gives the same object each time, until a reload. */
  id: bigint;
  width: number;
  height: number;
  filter: "linear" | "nearest";
  /** Premultiplied RGBA, top row first. */
  frames: Uint8Array[];
}

export interface Mesh {
  id: bigint;
  /** With `position`, `normal`, `uv` and `color`. */
  vertices: Stream;
  /** Three a triangle, anticlockwise. */
  indices: Uint32Array;
  /** What it wears when the material has no texture. */
  texture?: Texture;
  wrap: [Wrap, Wrap];
  twoSided: boolean;
}

export interface Sampler {
  /** Without one: the mesh's own, or else plain white. */
  texture?: Texture;
  wrap: [Wrap, Wrap];
}

/** The code of a material that is more than one still texture. A renderer may ignore it. */
export interface Shader {
  id: bigint;
  /** GLSL ES 3.00 functions, to go between the `#version` line and a renderer's own code. */
  vertex: string;
  fragment: string;
  hasShape: boolean;
  hasDisplace: boolean;
  readsGap: boolean;
}

/** The members are those of `mote_material` in mote_draw.h. */
export interface Material {
  /** Without one, it is plain white. */
  texture?: Texture;
  mesh?: Mesh;
  shader?: Shader;
  /** `samplers[n]` is bound to the shader's `mote_texture_n`, if anything reads that. */
  samplers: (Sampler | undefined)[];
  /** For the shader's `mote_numbers`. */
  numbers: number[];
  blend: "alpha" | "additive" | "multiply" | "screen" | "opaque";
  facing: "camera" | "upright" | "ground" | "velocity" | "oriented";
  sides: "any" | "front" | "back" | "both";
  frameCount: number;
  frameBlend: boolean;
  frameLoop: boolean;
  rowLength: number;
  rowFrames: number;
  repeat: boolean;
  pivot: number[];
  stretch: number;
  softness: number;
  nearFade: number;
  depthOffset: number;
  lit: number;
  distortion: number;
}

/** One draw call. */
export interface Batch {
  kind: "sprites" | "meshes" | "strip";
  emitter: string;
  layer: number;
  count: number;
  material: Material;
  /**
   * Sprites and meshes have `position`, `size`, `angle`, `color` and `frame`. A strip's vertices
   * have `position`, `uv`, `color`, `intensity`, `additive` and `erosion`.
   */
  items: Stream;
  /** With `orientation`, `intensity`, `additive`, `erosion` and `thickness`. */
  extras?: Stream;
  /** With the shader's `values`. */
  values?: Stream;
}

/** @internal Textures, meshes and shaders by id, so that each is copied out only once. */
export type Resources = Map<bigint, { id: bigint }>;

/** @internal */
export function buildBatches(world: number, camera: Camera, resources: Resources): Batch[] {
  // The C gives only the id of what it is told is known.
  const known = new Set(resources.keys());
  const isKnown = remember(({ id }: { id: bigint }) => known.has(id) || !known.add(id));
  const share = <Type extends { id: bigint }>(given: Type): Type => {
    if (!resources.has(given.id)) resources.set(given.id, given);
    return resources.get(given.id) as Type;
  };
  try {
    const { batches } = exchange<{ batches: Batch[] }>(cameraInput(camera), () =>
      made(c().world_batches(world, isKnown)),
    );
    for (const { material } of batches) {
      for (const wearer of [material, material.mesh, ...material.samplers]) {
        if (wearer?.texture) wearer.texture = share(wearer.texture);
      }
      if (material.shader) material.shader = share(material.shader);
      if (material.mesh) {
        const mesh = (material.mesh = share(material.mesh));
        // They arrive as bytes.
        if (mesh.indices.BYTES_PER_ELEMENT === 1)
          mesh.indices = new Uint32Array(mesh.indices.buffer);
      }
    }
    return batches;
  } finally {
    forget(isKnown);
  }
}

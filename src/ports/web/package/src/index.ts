// The low-level API. Importing it starts nothing, so it is safe in server-side rendering.
export {
  init,
  memoryUsed,
  version,
  type InitOptions,
  type WasmName,
  type WasmSource,
} from "./core/module.js";
export {
  Effect,
  LoadError,
  loadEffect,
  type Diagnostic,
  type EffectEvents,
  type LoadOptions,
  type Param,
  type ReloadOptions,
  type Sound,
} from "./core/effect.js";
export type { FileContents, FileReader } from "./core/files.js";
export {
  World,
  type DetailOptions,
  type Hit,
  type Light,
  type SpawnOptions,
  type WorldOptions,
} from "./core/world.js";
export {
  Instance,
  type Bounds,
  type Cue,
  type CueEvent,
  type InstanceEvent,
  type InstanceEvents,
  type ParamValue,
  type Particle,
  type ParticleEventKind,
  type Priority,
  type Stats,
} from "./core/instance.js";
export { Stage, type StageOptions, type View } from "./core/stage.js";
export {
  camera2d,
  orthographicCamera,
  perspectiveCamera,
  point2d,
  type Camera,
  type LookOptions,
} from "./core/camera.js";
export {
  Renderer,
  type Backdrop,
  type DrawResult,
  type Fog,
  type PaintOptions,
  type RendererOptions,
  type Scene,
} from "./core/renderer.js";
export type {
  Attribute,
  Batch,
  Material,
  Mesh,
  Sampler,
  Shader,
  Stream,
  Texture,
} from "./core/batches.js";
export type {
  Color,
  Placement,
  Quat,
  QuatLike,
  Transform,
  Vec3,
  Vec3Like,
} from "./core/geometry.js";

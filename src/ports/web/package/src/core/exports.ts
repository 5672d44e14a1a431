// The functions of src/ports/web/runtime. Those that need more than numbers take it from the
// current input, and those that give more put it in the current output: see exchange.ts.

type Pointer = number;
type Flag = boolean | number;
type Handle = [world: Pointer, instance: bigint];

export interface Exports {
  version(): void;
  memory_used(): number;

  effect_load(readFile: number): void;
  effect_release(effect: Pointer): void;

  world_create(raycast: number): Pointer;
  world_destroy(world: Pointer): void;
  world_update(world: Pointer, seconds: number): void;
  world_poll(world: Pointer): void;
  world_set_viewpoint(world: Pointer): void;
  world_shift_origin(world: Pointer): void;
  world_set_quality(world: Pointer, quality: number): void;
  world_set_detail(world: Pointer, on: Flag): number;
  world_replace_effect(world: Pointer, old: Pointer, next: Pointer): number;
  world_lights(world: Pointer, hasCamera: Flag, max: number): void;
  world_batches(world: Pointer, isKnown: number): number;

  instance_create(world: Pointer, effect: Pointer, locate: number): bigint;
  instance_destroy(...handle: Handle): void;
  instance_exists(...handle: Handle): number;
  instance_move(...handle: [...Handle, jump: Flag]): void;
  instance_transform(...handle: Handle): void;
  instance_set_velocity(...handle: [...Handle, given: Flag]): void;
  instance_set_time_scale(...handle: [...Handle, scale: number]): void;
  instance_time_scale(...handle: Handle): number;
  instance_set_paused(...handle: [...Handle, paused: Flag]): void;
  instance_paused(...handle: Handle): number;
  instance_set_tint(...handle: Handle): number;
  instance_set_param(...handle: [...Handle, param: number]): number;
  instance_param(...handle: [...Handle, param: number]): void;
  instance_set_quality(...handle: [...Handle, quality: number]): void;
  instance_set_layer(...handle: [...Handle, layer: number]): void;
  instance_set_priority(...handle: [...Handle, priority: number]): void;
  instance_show_emitter(...handle: [...Handle, emitter: number, shown: Flag]): void;
  instance_burst(...handle: [...Handle, emitter: number, count: number, placed: Flag]): void;
  instance_play(...handle: Handle): void;
  instance_stop(...handle: Handle): void;
  instance_clear(...handle: Handle): void;
  instance_restart(...handle: Handle): void;
  instance_seek(...handle: [...Handle, time: number]): void;
  instance_time(...handle: Handle): number;
  instance_duration(...handle: Handle): number;
  instance_finished(...handle: Handle): number;
  instance_asleep(...handle: Handle): number;
  instance_detail(...handle: Handle): number;
  instance_bounds(...handle: Handle): void;
  instance_hash(...handle: Handle): bigint;
  instance_stats(...handle: [...Handle, emitter: number]): void;
  instance_particles(...handle: Handle): void;

  camera_look(orthographic: Flag, lens: number): void;
  camera_2d(): void;
  point_2d(x: number, y: number, pixelsPerMeter: number): void;

  stage_create(effect: Pointer, raycast: number): Pointer;
  stage_destroy(stage: Pointer): void;
  stage_world(stage: Pointer): Pointer;
  stage_instance(stage: Pointer): bigint;
  stage_set_effect(stage: Pointer, effect: Pointer): number;
  stage_update(stage: Pointer, seconds: number): void;
  stage_seek(stage: Pointer, time: number): void;
  stage_frame(stage: Pointer, aspect: number, begin: number, end: number): void;
  stage_fullest(stage: Pointer, aspect: number): void;
  stage_view(stage: Pointer): void;
  stage_set_view(stage: Pointer, given: Flag): void;
  stage_orbit(stage: Pointer, yaw: number, pitch: number): void;
  stage_zoom(stage: Pointer, factor: number): void;
  stage_pan(stage: Pointer, right: number, up: number): void;
  stage_camera(stage: Pointer, aspect: number): void;

  renderer_create(cacheLimit: number): Pointer;
  renderer_destroy(renderer: Pointer): void;
  renderer_prepare(renderer: Pointer, effect: Pointer): void;
  renderer_draw(renderer: Pointer, world: Pointer): void;
  renderer_paint(renderer: Pointer, stage: Pointer): void;
}

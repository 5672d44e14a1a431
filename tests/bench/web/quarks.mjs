// The fountain in three.quarks: its update, which also fills the attributes that three.js uploads.
import { serve } from "./serve.mjs";
import { AdditiveBlending, MeshBasicMaterial, Scene } from "three";
import * as quarks from "three.quarks";

const { Bezier, ConstantValue, Gradient, IntervalValue, PiecewiseBezier, Vector3 } = quarks;

const system = new quarks.ParticleSystem({
  duration: 1000,
  worldSpace: true,
  emissionOverTime: new ConstantValue(50000),
  startLife: new ConstantValue(2),
  startSpeed: new IntervalValue(8, 12),
  startSize: new ConstantValue(0.02),
  shape: new quarks.ConeEmitter({ radius: 0.001, angle: (23 * Math.PI) / 180 }),
  material: new MeshBasicMaterial({ blending: AdditiveBlending, transparent: true }),
  behaviors: [
    new quarks.ApplyForce(new Vector3(0, -1, 0), new ConstantValue(9.8)),
    // With no speed allowed, this is a drag of 20 times its second argument.
    new quarks.LimitSpeedOverLife(new ConstantValue(0), 0.3 / 20),
    new quarks.SizeOverLife(new PiecewiseBezier([[new Bezier(1, 0.75, 0.5, 0.25), 0]])),
    new quarks.ColorOverLife(
      new Gradient(
        [
          [new Vector3(1, 1, 0.5), 0],
          [new Vector3(1, 0.4, 0), 0.5],
          [new Vector3(0.2, 0, 0), 1],
        ],
        [
          [1, 0],
          [0.8, 0.5],
          [0, 1],
        ],
      ),
    ),
  ],
});
const renderer = new quarks.BatchedRenderer();
new Scene().add(renderer, system.emitter);
system.emitter.rotation.x = -Math.PI / 2;
renderer.addSystem(system);

await serve(
  () => renderer.update(1 / 60),
  () => renderer.batches[0].geometry.instanceCount,
);

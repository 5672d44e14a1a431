// The scenery of the three.js example, which has nothing of mote's in it but the art.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import brazierUrl from "mote-fx/effects/models/brazier.glb?url";
import pineUrl from "mote-fx/effects/models/pine.glb?url";
import pavingUrl from "mote-fx/effects/textures/paving.png?url";

const scatter = (seed: number) => THREE.MathUtils.seededRandom(seed * 7919);

/** Returns the ground, and the places at which fires burn. */
export async function buildRuins(scene: THREE.Scene) {
  const [brazier, pine, paving] = await Promise.all([
    new GLTFLoader().loadAsync(brazierUrl),
    new GLTFLoader().loadAsync(pineUrl),
    new THREE.TextureLoader().loadAsync(pavingUrl),
  ]);
  scene.background = new THREE.Color("#2c3858");
  scene.fog = new THREE.FogExp2(scene.background, 0.05);
  const moon = new THREE.DirectionalLight("#a8c8ff", 1.8);
  moon.position.set(-4, 6, 3);
  scene.add(moon, new THREE.HemisphereLight("#7890c0", "#181420", 0.9));

  paving.wrapS = paving.wrapT = THREE.RepeatWrapping;
  paving.repeat.setScalar(40);
  paving.anisotropy = 8;
  paving.colorSpace = THREE.SRGBColorSpace;
  const ground = new THREE.Mesh(
    new THREE.CircleGeometry(50).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ map: paving, color: "#787c84" }),
  );
  scene.add(ground);

  const stone = new THREE.MeshLambertMaterial({ color: "#566068", flatShading: true });
  for (let i = 0; i < 8; i++) {
    const height = 2 + 1.8 * scatter(i + 1);
    const menhir = new THREE.Mesh(new THREE.CylinderGeometry(0.32, 0.55, height, 5), stone);
    menhir.position.setFromCylindricalCoords(4.6, 1.35 + i * 0.52, height / 2 - 0.1);
    menhir.rotation.set(0.14 * scatter(i + 20) - 0.07, i, 0.14 * scatter(i + 40) - 0.07);
    scene.add(menhir);
  }
  for (let i = 0; i < 70; i++) {
    const tree = pine.scene.clone();
    tree.position.setFromCylindricalCoords(13 + 12 * scatter(i + 60), i * 2.4, 0);
    tree.scale.setScalar(1 + 0.8 * scatter(i + 200));
    scene.add(tree);
  }

  const hearths = [-2.5, 2.5].map((x) => {
    const stand = brazier.scene.clone();
    const hearth = new THREE.Group();
    stand.position.set(x, 0, 1);
    hearth.position.y = 1.02;
    scene.add(stand.add(hearth));
    return hearth;
  });
  return { ground, hearths };
}

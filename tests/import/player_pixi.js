// Plays a config with the real PixiJS emitter at 60 frames a second, and writes each live particle
// as eleven doubles: moment, run, x, y, scale, angle, red, green, blue, alpha and texture.
// Usage: node player_pixi.js CONFIG OUT TEXTURES RUNS FRAME...
'use strict';
const fs = require('fs');
const {Texture} = require('@pixi/core');
const {Container} = require('@pixi/display');

Texture.from = () => Texture.EMPTY;
const {Emitter, upgradeConfig} = require('@pixi/particle-emitter');

let state = 1;
Math.random = () => (state = state * 48271 % 2147483647) / 2147483647;

const [path, out, textureCount, runs, ...frames] = process.argv.slice(2);
const config = upgradeConfig(JSON.parse(fs.readFileSync(path, 'utf8')), ['']);
const textures = Array.from({length: textureCount}, () => new Texture(Texture.EMPTY.baseTexture));
for (const behavior of config.behaviors.filter(b => b.config && b.config.textures)) {
  behavior.config.textures = textures;
}
const rows = [];
for (let run = 0; run < runs; run++) {
  const stage = new Container();
  const emitter = new Emitter(stage, config);
  let frame = 0;
  frames.forEach((until, moment) => {
    for (; frame < until; frame++) {
      emitter.update(1 / 60);
    }
    for (const p of stage.children) {
      const rgb = [16, 8, 0].map(shift => (p.tint >> shift & 255) / 255);
      const texture = Math.max(textures.indexOf(p.texture), 0);
      rows.push(moment, run, p.x, p.y, p.scale.x, p.angle, ...rgb, p.alpha, texture);
    }
  });
}
fs.writeFileSync(out, new Float64Array(rows));

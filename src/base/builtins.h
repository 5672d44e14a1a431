/* What "builtin:NAME" may name. The loader checks names against these lists; asset/ draws them. */
#ifndef MOTE_BASE_BUILTINS_H
#define MOTE_BASE_BUILTINS_H

#define MOTE_BUILTIN_PREFIX "builtin:"

/* Every built-in texture, as X(name, columns, rows, description). The grid is the texture's
 * default. All are white or grey, so that `color` tints them. */
#define MOTE_BUILTIN_SPRITES(X) MOTE_BUILTIN_PICTURES(X) MOTE_BUILTIN_PATTERNS(X)

/* Those that show one thing, and are not made to tile. */
#define MOTE_BUILTIN_PICTURES(X)                                                                   \
  X(soft, 1, 1, "A round dot that fades smoothly to its edge")                                     \
  X(glow, 1, 1, "A hot core in a wide, faint halo")                                                \
  X(spark, 1, 1, "A bright point with fine rays of uneven length")                                 \
  X(star, 1, 1, "A four-pointed twinkle")                                                          \
  X(flare, 1, 1, "A lens flare with a long level ray")                                             \
  X(ring, 1, 1, "A thin, soft ring")                                                               \
  X(shockwave, 1, 1, "A ring with a sharp front and a streaked wake inside")                       \
  X(ripple, 1, 1, "Rings spreading on water")                                                      \
  X(streak, 1, 1, "A line with its bright head at the top, for sparks and rain")                   \
  X(droplet, 1, 1, "A drop of liquid with its round end at the top, to lead")                      \
  X(bubble, 1, 1, "A clear sphere with a rim and highlights")                                      \
  X(leaf, 2, 2, "Four veined leaves")                                                              \
  X(petal, 1, 1, "A notched blossom petal")                                                        \
  X(shard, 2, 2, "Four faceted splinters")                                                         \
  X(snowflake, 3, 2, "Six six-armed snow crystals")                                                \
  X(puff, 2, 2, "Four small, shaded clouds of smoke or dust")                                      \
  X(disc, 1, 1, "A hard-edged circle")                                                             \
  X(square, 1, 1, "Solid to its edges, for pixels and confetti")                                   \
  X(heart, 1, 1, "A heart")                                                                        \
  X(plus, 1, 1, "A plus sign with a glow")                                                         \
  X(beam, 1, 1, "For trails and ribbons: a hot core in a halo, even along its length")             \
  X(band, 1, 1, "For trails and ribbons: soft edges, even along its length")                       \
  X(fade, 1, 1, "A plain ramp, from opaque at the top to clear at the bottom")

/* Those that tile on both axes. They are white, with the pattern in alpha. */
#define MOTE_BUILTIN_PATTERNS(X)                                                                   \
  X(noise, 1, 1, "Tiles: billowing clouds, with every level equally common")                       \
  X(cells, 1, 1, "Tiles: round hollows in a web, with every level equally common")                 \
  X(streaks, 1, 1, "Tiles: tapered strokes that run along v")                                      \
  X(hexagons, 1, 1, "Tiles: a honeycomb with bright edges")                                        \
  X(caustics, 1, 1, "Tiles: the net of light under rippling water")                                \
  X(bolts, 1, 1, "Tiles: forked lightning that runs along v")

/* X(name, description). Each is centred on the origin and fits a 1 m cube. */
#define MOTE_BUILTIN_SOLIDS(X)                                                                     \
  X(cube, "A cube")                                                                                \
  X(sphere, "A smooth ball")                                                                       \
  X(rock, "A rough, faceted stone")                                                                \
  X(shard, "A long, sharp splinter along Y")                                                       \
  X(cone, "A cone that points along +Y")                                                           \
  X(cylinder, "A cylinder along Y")                                                                \
  X(torus, "A ring that lies in XZ")                                                               \
  X(plane, "A square in XZ, seen from both sides")

#endif

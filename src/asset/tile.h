/* Private to asset/: what the tiling built-in textures are painted with. Only arithmetic and square
 * roots are used, so the bits are the same on every processor. */
#ifndef MOTE_ASSET_TILE_H
#define MOTE_ASSET_TILE_H

#include "asset/paint.h"

enum { MOTE_TILE_SIDE = 256, MOTE_TILE_AREA = MOTE_TILE_SIDE * MOTE_TILE_SIDE };

/* A square of numbers, top row first, whose opposite edges meet. Every operation on one wraps
 * round, so whatever is made from them tiles. */
typedef struct mote_tile {
  float values[MOTE_TILE_AREA];
} mote_tile;

/* The pixel at any column and row. */
static inline int mote_tile_index(int x, int y) {
  return (int)((unsigned)y % MOTE_TILE_SIDE * MOTE_TILE_SIDE + (unsigned)x % MOTE_TILE_SIDE);
}

/* Adds gradient noise in about -weight..weight, with at most 64 features across and down. */
void mote_tile_add_noise(mote_tile *tile, int across, int down, float weight, uint32_t seed);

/* Each pixel of `to` is read from `from`, as many pixels away as `right` and `down` say. */
void mote_tile_warp(mote_tile *to, const mote_tile *from, const mote_tile *right,
                    const mote_tile *down);

/* Scatters side * side points (at most 12 a side), and writes each pixel's distance from the three
 * nearest, in units of their spacing. */
void mote_tile_scatter(mote_tile nearest[3], int side, uint32_t seed);

/* Close to a Gaussian blur that reaches 2 * radius pixels. */
void mote_tile_blur(mote_tile *tile, mote_tile *scratch, int radius);

/* Keeps the order of the values, and spreads them evenly over 0..1. */
void mote_tile_equalise(mote_tile *tile);

#endif

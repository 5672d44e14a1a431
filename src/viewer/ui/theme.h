/* The panels' colours (0xRRGGBBAA) and measures (points). */
#ifndef MOTE_VIEWER_UI_THEME_H
#define MOTE_VIEWER_UI_THEME_H

#define MOTE_INK_PANEL 0x1f2126ffu
#define MOTE_INK_SUNKEN 0x17181cffu
#define MOTE_INK_POPUP 0x282b32ffu
#define MOTE_INK_DIVIDER 0x101114ffu
#define MOTE_INK_BORDER 0x3d414bffu
#define MOTE_INK_FIELD 0x2e3139ffu
#define MOTE_INK_FIELD_HOVER 0x383c46ffu
#define MOTE_INK_HOVER 0xffffff12u
#define MOTE_INK_RULE 0xffffff14u
#define MOTE_INK_OVERLAY 0x14151ae8u

#define MOTE_INK_TEXT 0xe2e4e9ffu
#define MOTE_INK_LABEL 0xb4b9c4ffu
#define MOTE_INK_FAINT 0x858b98ffu
#define MOTE_INK_DISABLED 0x545965ffu

#define MOTE_INK_ACCENT 0x6fb0f5ffu
#define MOTE_INK_ACCENT_FILL 0x6fb0f53cu
#define MOTE_INK_SELECTION 0x6fb0f52cu
#define MOTE_INK_FORMULA 0xc3a6f2ffu
#define MOTE_INK_GOOD 0x7cc99affu
#define MOTE_INK_WARNING 0xe9bb63ffu
#define MOTE_INK_ERROR 0xf27d76ffu

#define MOTE_ROW_HEIGHT 26.0f
#define MOTE_PADDING 10.0f
#define MOTE_ROUNDING 4.0f
#define MOTE_TALLEST_POPUP 480.0f

#endif

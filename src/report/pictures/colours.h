// What each colour in a picture of a board stands for.
#ifndef PATHRACE_REPORT_PICTURES_COLOURS_H
#define PATHRACE_REPORT_PICTURES_COLOURS_H

#include "store/picture.h"

#define COLOUR_WALL "#3d3d3d"
#define COLOUR_START "#009e73"
#define COLOUR_GOAL "#f0e442"
#define COLOUR_PATH "#d55e00"
#define COLOUR_BEST_PATH "#56b4e9"
#define COLOUR_FAULT "#d00000"
#define COLOUR_CHANGED "#e040e0"
#define COLOUR_WINDOW "#aa3377"

enum { PALETTE_SHADES = 10 };

// The shades that a picture's digits stand for, and what its marks mean.
typedef struct {
    const char *title;
    const char *colours[PALETTE_SHADES];
    const char *const *labels;
    const char *unshaded;
    const char *start;
} Palette;

// The first has no shades.
extern const Palette plain_palette, order_palette, heat_palette;
extern const char *const cheaper_colours[COST_SHADES], *const dearer_colours[COST_SHADES];
// How much of the walls' colour a square gets that has free cells too. None could pass for a wall.
extern const double mixed_opacities[MIXED_SHADES];

#endif

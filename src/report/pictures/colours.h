// What each colour in a picture of a board stands for.
#ifndef PATHRACE_REPORT_PICTURES_COLOURS_H
#define PATHRACE_REPORT_PICTURES_COLOURS_H

#include "store/picture.h"

#define COLOUR_FREE "#ffffff"
#define COLOUR_WALL "#3d3d3d"
#define COLOUR_UNKNOWN "#b9b2c4"
#define COLOUR_START "#009e73"
#define COLOUR_GOAL "#f0e442"
#define COLOUR_PATH "#f06400"
#define COLOUR_BEST_PATH "#6a1b9a"
#define COLOUR_CASING "#ffffff"
#define COLOUR_FAULT "#d00000"
#define COLOUR_CHANGED "#e040e0"
#define COLOUR_OUTLINE "#000000"

enum { PALETTE_SHADES = 10 };

// The shades that a picture's digits stand for.
typedef struct {
    const char *title;
    const char *colours[PALETTE_SHADES];
    const char *const *labels;
    const char *unshaded;
} Palette;

// The first has no shades.
extern const Palette plain_palette, order_palette, heat_palette;

// A cell's lightness says what it costs, and its hue what a search has done with it. In degrees.
typedef enum { HUE_GROUND = 42, HUE_OPEN = 145, HUE_CLOSED = 212 } Hue;

typedef struct {
    char text[8];
} Colour;

// `mark` is one of COST_MARKS. None is white, and none is as dark as a wall.
Colour colour_of_cost(Hue hue, char mark);
// How much of the walls' colour a square gets that has free cells too. None could pass for a wall.
extern const double mixed_opacities[MIXED_SHADES];

#endif

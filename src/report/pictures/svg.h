// One picture of a board as SVG.
#ifndef PATHRACE_REPORT_PICTURES_SVG_H
#define PATHRACE_REPORT_PICTURES_SVG_H

#include "report/pictures/colours.h"

// One <svg> element. `placement` holds any further attributes.
void put_picture(Text *text, const cJSON *picture, const Palette *palette, const char *placement);
// "from b1 to h8".
void put_ends(Text *text, const cJSON *picture);
// "x 3 to 50, y 0 to 47", or how many cells a square stands for if not one.
void put_extent(Text *text, const cJSON *picture);

#endif

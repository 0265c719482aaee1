// Pictures of boards as SVG.
#ifndef PATHRACE_REPORT_PICTURE_SVG_H
#define PATHRACE_REPORT_PICTURE_SVG_H

#include "support/json.h"

// The colours of a picture's ten shades, and what they mean.
typedef struct {
    const char *title;
    const char *colours[10];
    const char *const *labels; // ten of them
} Palette;

extern const Palette order_palette, heat_palette;

// One <svg> element. `placement` holds any further attributes.
void put_picture(Text *text, const cJSON *picture, const Palette *palette, const char *placement);
// A whole document: an array of pictures side by side, each under its "title" and "subtitle". It
// deletes the array.
bool save_picture_sheet(const char *path, cJSON *pictures, const Palette *palette, Error *error);

// A sentence on what the shades of cost mean; nothing for a plain board.
void put_cost_key(Text *text, const cJSON *picture);

#endif

// The key to pictures of boards: an entry for each colour and mark that they have.
#ifndef PATHRACE_REPORT_PICTURES_KEY_H
#define PATHRACE_REPORT_PICTURES_KEY_H

#include "report/pictures/colours.h"

enum { SWATCH_WIDTH = 30, SWATCH_HEIGHT = 14 };

// The bits of several pictures may be joined.
uint32_t picture_marks(const cJSON *picture);
// Calls `put` for each entry, with the SVG of its swatch. Labels need no escaping.
void put_key_entries(Text *text, uint32_t marks, const Palette *palette,
                     void (*put)(Text *text, size_t index, const char *swatch, const char *label));
size_t count_key_entries(uint32_t marks);
// A sentence on what the shades of cost mean; nothing for a plain board.
void put_cost_key(Text *text, const cJSON *picture);

#endif

// The file that --svg writes: pictures of one board side by side, over their key.
#ifndef PATHRACE_REPORT_PICTURES_SHEET_H
#define PATHRACE_REPORT_PICTURES_SHEET_H

#include "report/pictures/colours.h"

typedef struct {
    const char *title;
    const char *heuristic; // NULL for no word of one
    const char *outcome;
    const char *failure; // NULL, or a message that stands in the picture's place
} Heading;

// Set the first three and zero the rest.
typedef struct {
    const Palette *palette;
    const char *rule;
    Notation notation;

    cJSON *panels;
} Sheet;

// It takes the picture over. Costs never share a panel with other shades: those of the first
// picture get a panel of their own.
void sheet_add(Sheet *sheet, cJSON *picture, Heading heading);
// After at least one picture. It frees the sheet.
bool sheet_save(Sheet *sheet, const char *path, Error *error);

#endif

// The file that --svg writes: pictures side by side, over their key.
#ifndef PATHRACE_REPORT_PICTURES_SHEET_H
#define PATHRACE_REPORT_PICTURES_SHEET_H

#include "report/pictures/colours.h"

// Each picture stands under its "title" and "subtitle". It deletes the array.
bool save_picture_sheet(const char *path, cJSON *pictures, const Palette *palette, int32_t origin,
                        Error *error);

#endif

// Pictures of boards as characters.
#ifndef PATHRACE_REPORT_PICTURES_DRAWING_H
#define PATHRACE_REPORT_PICTURES_DRAWING_H

#include "app/text.h"
#include "run/case_runner.h"

typedef enum { DRAW_TEXT, DRAW_MATRIX, DRAW_NONE } Drawing;

typedef struct {
    const char *title; // NULL for no heading
    Path path;
} Panel;

// The panels side by side, or one under another if they are wide. As text, a leaper's landings are
// numbered; a matrix has 0 and 1, and 8 on the path. False, and nothing is drawn, if the paths
// span more than `most_side` cells.
bool put_drawing(Text *text, const Task *task, const Panel *panels, size_t count, Drawing drawing,
                 int32_t most_side);
// "(0,0) (1,2) ...".
void put_points(Text *text, Path path, int32_t origin);

#endif

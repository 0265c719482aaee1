// What is drawn over a board's cells, as SVG. Pictures and their keys both draw with these.
#ifndef PATHRACE_REPORT_PICTURES_MARKS_H
#define PATHRACE_REPORT_PICTURES_MARKS_H

#include "report/pictures/cells.h"

// In the units of the drawing.
typedef struct {
    double pen; // the width of a line that can be seen whatever the picture's size
    double radius;
} MarkSize;

// The data of two SVG paths: its line, and a dot at each of its points.
typedef struct {
    Text line;
    Text landings;
} PathOutline;

void path_outline_add(PathOutline *outline, Position point, bool is_joined);
// Either may be empty, and it frees both. A leaper stands only where it lands, so its line is
// dashed and its landings are marked.
void put_paths(Text *text, PathOutline *own, PathOutline *best, bool leaps, MarkSize size);
void put_start(Text *text, Position at, MarkSize size);
void put_goal(Text *text, Position at, MarkSize size);
void put_ring(Text *text, Position at, const char *colour, MarkSize size);
// A line, with a cross on it.
void put_fault(Text *text, Position from, Position to, Position cross, MarkSize size);
void put_window(Text *text, Position low, Position high, MarkSize size);

#endif

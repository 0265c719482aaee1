// Points, named in the way that the user gave them.
#ifndef PATHRACE_APP_NOTATION_H
#define PATHRACE_APP_NOTATION_H

#include "app/console.h"
#include "board/answer.h"

typedef struct {
    int32_t origin;
    bool chess;
} Notation;

// "b3" in chess notation, if a letter and a rank can name the point, and otherwise "(1,2)".
Figure point_name(RealPoint point, Notation notation);

static inline Figure cell_name(Point cell, Notation notation) {
    return point_name((RealPoint){cell.x, cell.y}, notation);
}

#endif

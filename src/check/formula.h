// Closed-form distances on open boards.
#ifndef PATHRACE_CHECK_FORMULA_H
#define PATHRACE_CHECK_FORMULA_H

#include "check/walk.h"

typedef enum { FORMULA_NONE, FORMULA_NO_PATH, FORMULA_PATH } FormulaResult;

// FORMULA_NONE on a map, and for a leaper other than the knight unless its goal is ruled out.
FormulaResult formula_distance(const Shape *shape, const Rule *rule, Point start, Point goal,
                               Walk *distance);

#endif

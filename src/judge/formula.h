// Closed-form distances on boards without walls, each a Definition's `formula`.
#ifndef PATHRACE_JUDGE_FORMULA_H
#define PATHRACE_JUDGE_FORMULA_H

#include "judge/definition.h"

FormulaResult grid_formula(const Reading *reading, Point start, Point goal, Walk *least);
FormulaResult hexagon_formula(const Reading *reading, Point start, Point goal, Walk *least);
FormulaResult knight_formula(const Reading *reading, Point start, Point goal, Walk *least);
// FORMULA_NONE for a leaper other than the knight, unless its goal is ruled out.
FormulaResult leaper_formula(const Reading *reading, Point start, Point goal, Walk *least);

// By the rule's own formula. FORMULA_NONE on a map.
FormulaResult formula_distance(const Reading *reading, Point start, Point goal, Walk *least);

#endif

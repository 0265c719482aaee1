// Walks a path again from the rule's definition. It shares nothing with the searches' move tables.
#ifndef PATHRACE_CHECK_WALK_H
#define PATHRACE_CHECK_WALK_H

#include "board/rule.h"
#include "search/answer.h"

typedef struct {
    Cost cost;
    int64_t steps;
} Walk;

// With `lenient`, repeated points are ignored, and under a grid rule two points on one row, column
// or diagonal stand for the run between them. On failure the message names the first bad move, with
// `origin` added to its coordinates.
typedef struct {
    const Board *board;
    const Rule *rule;
    Point start;
    Point goal;
    int32_t origin;
} Question;

bool walk_path(const Question *question, Path path, bool lenient, Walk *walk, Error *error);

#endif

// Walks a path move by move, by the rule's definition.
#ifndef PATHRACE_JUDGE_WALK_H
#define PATHRACE_JUDGE_WALK_H

#include "judge/definition.h"

typedef struct {
    Point start;
    Point goal;
    Path path;
    bool lenient;   // repeated points are ignored, and a run stands for its steps
    int32_t origin; // is added to the coordinates in a message
} Route;

#define ADVICE_ON_ANGLES "; if paths may run in any direction, try --moves any-angle"

// On failure the message names the first bad move, and `walk->steps` counts the moves before it.
bool walk_route(const Reading *reading, const Route *route, Walk *walk, Error *error);

#endif

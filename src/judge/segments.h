/* The judge's test of a path under any-angle, in whole numbers. */
#ifndef PATHRACE_JUDGE_SEGMENTS_H
#define PATHRACE_JUDGE_SEGMENTS_H

#include "judge/walk.h"

// Where a path goes wrong.
typedef struct {
    size_t segment; // the index of its later point
    Place walls[2]; // the one that it enters, or the two that it passes between
    size_t wall_count;
} Obstacle;

// As walk_route. `obstacle` is set where a segment is at fault.
bool walk_segments(const Reading *reading, const Route *route, Walk *walk, Obstacle *obstacle,
                   Error *error);
// Whether the straight way from one free cell's point to another's is a path.
bool is_in_sight(const Reading *reading, Point from, Point to);
// Whether a coordinate is neither whole nor a half, so that a segment may reach a little into a
// wall.
bool has_slack(Path path);

static inline Cost cost_of_length(const Reading *reading, double length) {
    return cost_round(length * cost_to_double(reading->unit));
}

#endif

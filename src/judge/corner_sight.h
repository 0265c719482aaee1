/* The walls' outward corners, and those that can be seen from a point. Coordinates are in half
   cells from the board's top left. */
#ifndef PATHRACE_JUDGE_CORNER_SIGHT_H
#define PATHRACE_JUDGE_CORNER_SIGHT_H

#include "base/buffer.h"
#include "judge/definition.h"

typedef struct {
    int32_t x;
    int32_t y;
    int32_t lean; // 1 if its wall lies to the north-west or the south-east, else -1
} WallCorner;

// Start with zeroes.
typedef struct {
    const Reading *reading;
    Buffer corners; // in reading order
    size_t count;
    Buffer line_starts; // size_t: the first corner on each horizontal line, and then the count
    Buffer beams;
    Buffer seen; // uint32_t
    size_t seen_count;
    Budget *budget;
} CornerSight;

// Both are false past the budget.
bool corner_sight_open(CornerSight *sight, const Reading *reading, Budget *budget);
// Lists in `seen` the corners round which a straight way from the point could bend. One that is
// hidden but for a ray that grazes another is left out, since that other sees it. An end of the
// case is on its own cell's side.
bool corner_sight_look(CornerSight *sight, Place from, bool is_end);
void corner_sight_free(CornerSight *sight);

// Whether a line in that direction touches the corner's wall without entering it.
static inline bool is_tangent(const WallCorner *corner, int64_t dx, int64_t dy) {
    return dx * dy * corner->lean <= 0;
}

#endif

/* The judge's own search under any-angle: over the walls' corners, whose views of each other it
   finds as it needs them and keeps for the board. */
#ifndef PATHRACE_JUDGE_CORNER_REFERENCE_H
#define PATHRACE_JUDGE_CORNER_REFERENCE_H

#include "judge/corner_sight.h"
#include "judge/reference.h"

// Start with zeroes. It must stay where it is.
typedef struct {
    const Reading *reading;
    bool is_open; // what follows is of that reading
    CornerSight sight;
    Buffer states; // one for each corner
    Buffer views;  // uint32_t
    size_t view_count;
    Buffer queue;
    size_t queued;
    uint32_t search_number;
    Buffer points;
    Buffer exact;
    Budget budget;
} CornerReference;

// The reading must outlast its use.
void corner_reference_bind(CornerReference *reference, const Reading *reading);
void corner_reference_free(CornerReference *reference);
// Both ends are free. The path lasts until the next search.
ReferenceResult corner_reference_search(CornerReference *reference, Point start, Point goal,
                                        size_t most_bytes, double *length, Path *path);
// The least cost from each cell, row by row, to a free one. COST_MAX where there is none. False
// without memory.
bool corner_reference_flood(CornerReference *reference, Point goal, Cost *costs);

#endif

// Small changes to a sequence. Each is made to the board of one task, for all the tasks that share
// it.
#ifndef PATHRACE_PROBE_HUNT_EDIT_H
#define PATHRACE_PROBE_HUNT_EDIT_H

#include "probe/hunt/query_sequence.h"

// Cells `first` to `last`, in reading order.
typedef struct {
    int64_t first;
    int64_t last;
} Stretch;

typedef enum { CLEAR_WALLS, BUILD_WALLS, SET_COSTS } CellChange;

// Removes `size.x` columns from `corner.x` on, and `size.y` rows from `corner.y` on. An end that
// stood there moves to the nearest line that is left, and takes its cell along.
void edit_cut(QuerySequence *sequence, const HuntLimits *limits, size_t task, Point corner,
              Point size);
// `cost` is for SET_COSTS. False if no cell changed.
bool edit_cells(QuerySequence *sequence, const HuntLimits *limits, size_t task, Stretch cells,
                CellChange change, double cost);
// Removes `count` tasks from `first` on.
void edit_drop(QuerySequence *sequence, size_t first, size_t count);

#endif

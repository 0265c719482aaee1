// Small changes to a sequence. Each is made to the board of one task, for all the tasks that share
// it.
#ifndef PATHRACE_PROBE_EDIT_H
#define PATHRACE_PROBE_EDIT_H

#include "probe/query_sequence.h"

// Removes `size.x` columns from `corner.x` on, and `size.y` rows from `corner.y` on. An end that
// stood there moves to the nearest line that is left, and clears its cell.
void edit_cut(QuerySequence *sequence, size_t task, Point corner, Point size);
// Sets cells `first` to `last`, in reading order. A board left without walls becomes an open one.
void edit_walls(QuerySequence *sequence, size_t task, int64_t first, int64_t last, bool wall);
// Removes `count` tasks from `first` on.
void edit_drop(QuerySequence *sequence, size_t first, size_t count);

#endif

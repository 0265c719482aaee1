// Two bytes for each cell of a dense graph, for a search that keeps no costs: the search's number,
// and the move that led there. So a mark below the search's own is a cell that it has not seen.
#ifndef PATHRACE_SEARCH_PACKED_MARKED_CELLS_H
#define PATHRACE_SEARCH_PACKED_MARKED_CELLS_H

#include "base/buffer.h"
#include "board/graph.h"

// Start with zeroes.
typedef struct {
    uint16_t *pages; // with the graph's margin at each end
    size_t page_bytes;
    uint16_t latest;
} MarkedCells;

// Allocates ahead of the timed search. False past the budget or when memory runs out.
bool marked_cells_prepare(MarkedCells *cells, const Graph *graph, Budget *budget);
// Forgets the last search, and gives the mark of this one's first move.
uint16_t marked_cells_begin(MarkedCells *cells);
void marked_cells_free(MarkedCells *cells);

#endif

#include "search/packed/marked_cells.h"

// The numbers run out once in some 8,000 searches, and the pages are then taken afresh.
bool marked_cells_prepare(MarkedCells *cells, const Graph *graph, Budget *budget) {
    const size_t bytes = (graph->cell_count + 2 * graph->margin) * sizeof *cells->pages;
    if (!budget_charge(budget, bytes)) {
        return false;
    }
    if (bytes > cells->page_bytes || cells->page_bytes > 2 * bytes + MOST_TOUCHED_BYTES ||
        cells->latest > UINT16_MAX - 2 * MAX_MOVES) {
        marked_cells_free(cells);
        cells->pages = pages_allocate_touched(bytes);
        cells->page_bytes = cells->pages ? bytes : 0;
    }
    return cells->pages != NULL;
}

uint16_t marked_cells_begin(MarkedCells *cells) {
    cells->latest += MAX_MOVES;
    return cells->latest;
}

void marked_cells_free(MarkedCells *cells) {
    pages_free(cells->pages, cells->page_bytes);
    cells->pages = NULL;
    cells->page_bytes = cells->latest = 0;
}

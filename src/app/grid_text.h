// A board's cells as text that reads back as the same board.
#ifndef PATHRACE_APP_GRID_TEXT_H
#define PATHRACE_APP_GRID_TEXT_H

#include "app/text.h"
#include "board/board.h"

#define COST_MATRIX_LEGEND "0=wall,other=value"

enum { COST_LETTERS = 26 };

// A board's costs other than 1, from the cheapest, for the letters from a on.
typedef struct {
    double costs[COST_LETTERS];
    size_t count;
    bool has_too_many;
} CostLetters;

CostLetters cost_letters_of(const Board *board);
// A dot for a cost of 1. Where there are too many, the letters share the range between them.
char cost_letter(const CostLetters *letters, const Board *board, double cost);
// "a=0.5,b=3", or COST_MATRIX_LEGEND where there are too many; nothing for a plain board.
void put_cost_legend(Text *text, const CostLetters *letters);

// All three put `between` between the rows of a board that has walls.

// Dots and #, whatever the costs.
void put_grid(Text *text, const Board *board, const char *between);
// For COST_MATRIX_LEGEND. Every entry has decimals, so none can be taken for a run of cells.
void put_cost_matrix(Text *text, const Board *board, const char *between);
// In the shortest of these forms, for the legend of the same letters.
void put_cells(Text *text, const Board *board, const CostLetters *letters, const char *between);

#endif

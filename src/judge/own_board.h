// The judge's own copy of a board that changes. It reads the changes by its own code, so that a
// slip in the solvers' copy shows as a wrong answer.
#ifndef PATHRACE_JUDGE_OWN_BOARD_H
#define PATHRACE_JUDGE_OWN_BOARD_H

#include "judge/judge.h"

typedef struct {
    double cost; // infinite where there is no free cell
    int32_t cells;
} Cheapest;

// Start with zeroes. The board's hash, and all of its cost range but the cheapest, are not kept.
typedef struct {
    Board *board;
    double *costs;        // once any cell has had one, even while the board is plain again
    int64_t priced_cells; // free ones that do not cost 1
    Cheapest *rows;
} OwnBoard;

// Both are false when memory runs out.
bool own_board_begin(OwnBoard *own, const Board *written);
// The board is for this judge alone, which forgets what it knew of those cells.
bool own_board_change(OwnBoard *own, Judge *judge, Changes changes);
void own_board_free(OwnBoard *own);

#endif

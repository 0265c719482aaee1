// A board's cells as text.
#ifndef PATHRACE_SUPPORT_GRID_TEXT_H
#define PATHRACE_SUPPORT_GRID_TEXT_H

#include "board/board.h"
#include "support/text.h"

// Rows of . and #, with `between` between them. The board has walls.
void put_grid(Text *text, const Board *board, const char *between);

#endif

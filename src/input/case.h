// One case, and the temporary file that carries validated cases from the first pass to the second.
#ifndef PATHRACE_INPUT_CASE_H
#define PATHRACE_INPUT_CASE_H

#include "app/text.h"
#include "board/board.h"
#include "input/change_list.h"

#include <math.h>
#include <stdio.h>

#define EXPECTED_UNKNOWN ((double)NAN)
#define EXPECTED_NO_PATH (-1.0)

enum { NO_MAP = -1 };

typedef struct {
    int64_t number; // from 1, across all files and shards
    int64_t line;
    int64_t bucket; // ABSENT outside scenarios
    double expected;
    Point start;
    Point goal;
    int32_t width; // of any kind of board; 0 on the plane
    int32_t height;
    int32_t source; // these three index the case set's lists
    int32_t rule;
    int32_t map;
    bool follows;     // must go to the same worker as the case before it
    bool keeps_board; // as that case left it; once it has changed, the grid is not spooled
    bool chess;       // its ends were given as chess squares
    Changes changes;
    const char *id;     // "" for none
    const char *grid;   // "" for none
    const char *legend; // the grid's own, or ""
} Case;

void case_write(FILE *spool, const Case *each);
// The last two hold the case's strings and changes until the next call. False at the end.
bool case_read(FILE *spool, Case *each, Text *strings, ChangeList *changes);

#endif

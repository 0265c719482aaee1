// failures.csv: failed cases as a case file that needs nothing from outside its folder.
#ifndef PATHRACE_STORE_FAILURES_H
#define PATHRACE_STORE_FAILURES_H

#include "app/files.h"
#include "board/graph.h"

// The columns that every release has written.
#define FAILURES_FIRST_COLUMNS \
    "id,moves,width,height,map,grid,start_x,start_y,goal_x,goal_y,expected,follows,case,solver," \
    "reason"
// It reads a plain board as it stands, in the place of any --legend.
#define PLAIN_LEGEND ".=free"

extern const char failures_header[];

enum { FAILURES_MAP_COLUMN = 4, FAILURES_CASE_COLUMN = 12, FAILURES_LAST_COLUMN = 16 };

// The names in the folder of boards: a board, and one failure with the cases that it follows.
#define BOARD_FILE_PATTERN "[0-9]*x[0-9]*-????????????????.map"
#define CASE_FILE_PATTERN "case-[0-9]*.csv"

typedef struct {
    int64_t number;
    const char *id;
    const Graph *graph;
    Point start;
    Point goal;
    double expected;
    bool follows;
    const char *solver; // the first that failed, or "" if the case itself is at fault
    const char *reason;
    Changes changes;
    bool keeps_board; // as the row before left it, so this row names none
    bool starts_anew; // it says follows=0, or it would take on the changes of the row before
} Failure;

// A board too large to write inline is saved under the run folder. With `among_boards`, the line
// is for a file that lies beside those boards.
bool put_failure(Text *text, const char *folder, const Failure *failure, bool among_boards,
                 Error *error);
bool failures_has_rows(const char *folder);

// Saves a map under the run folder, unless it is there, and gives its name from that folder. One
// with costs is for COST_MATRIX_LEGEND.
bool board_file_save(const char *folder, const Board *board, FilePath *name, Error *error);
// Whether the file holds the board that its name says.
bool board_file_has_its_name(const char *path);

#endif

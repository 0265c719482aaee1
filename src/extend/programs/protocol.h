// The lines that pass between pathrace and a solver program.
#ifndef PATHRACE_EXTEND_PROGRAMS_PROTOCOL_H
#define PATHRACE_EXTEND_PROGRAMS_PROTOCOL_H

#include "app/path_store.h"
#include "app/text.h"
#include "board/answer.h"
#include "board/graph.h"

void put_board_line(Text *text, const Graph *graph, bool asks_ready);
void put_change_line(Text *text, const Board *board, ChangedCells changed);
void put_case_line(Text *text, Point start, Point goal, int64_t case_id);

// Start with zeroes, and free `points`.
typedef struct {
    Answer answer;
    PathStore points; // of the answer's path
    double case_id;   // NaN if the reply has none
} Reply;

// The answer to a board line that asks for one. What the program states replaces what is there.
bool read_ready(const char *line, Prepared *prepared, Error *error);
// False if the line is no reply.
bool read_reply(const char *line, const Query *query, Reply *reply, Error *error);

#endif

// The lines that pass between pathrace and a solver program.
#ifndef PATHRACE_EXTEND_PROTOCOL_H
#define PATHRACE_EXTEND_PROTOCOL_H

#include "board/graph.h"
#include "search/answer.h"
#include "support/text.h"

void put_board_line(Text *text, const Graph *graph);
void put_case_line(Text *text, Point start, Point goal);

// Fills the answer, whose path then lives in `*points`, an array that the caller keeps and frees.
// False if the line is no reply.
bool read_reply(const char *line, Point start, Point goal, Point **points, Answer *answer,
                Error *error);

#endif

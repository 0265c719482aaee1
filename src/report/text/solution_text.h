// What `solve` prints.
#ifndef PATHRACE_REPORT_TEXT_SOLUTION_TEXT_H
#define PATHRACE_REPORT_TEXT_SOLUTION_TEXT_H

#include "probe/solution.h"
#include "report/pictures/drawing.h"

typedef struct {
    Notation notation; // in chess notation, a path is given both ways
    Drawing drawing;
    bool asked_to_draw;
    bool quiet;
} SolutionStyle;

// It says on standard error if a board that was asked for is too large to draw.
void put_solution(Text *text, const Solution *solution, SolutionStyle style);
void put_solution_json(Text *text, const Solution *solution, SolutionStyle style);
// "cost 8 in 6 moves", without a line end.
void put_headline(Text *text, const Graph *graph, const Row *row);
const char *verdict_of(const SolvedAnswer *answer);

#endif

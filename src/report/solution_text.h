// What `solve` prints.
#ifndef PATHRACE_REPORT_SOLUTION_TEXT_H
#define PATHRACE_REPORT_SOLUTION_TEXT_H

#include "probe/solution.h"
#include "report/picture_text.h"

typedef struct {
    int32_t origin;
    Drawing drawing;
    bool asked_to_draw;
    bool quiet;
} SolutionStyle;

// It says on standard error if a board that was asked for is too large to draw.
void put_solution(Text *text, const Solution *solution, SolutionStyle style);
void put_solution_json(Text *text, const Solution *solution, int32_t origin);

#endif

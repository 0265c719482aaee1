// Pictures of what searches expanded, and in which order.
#ifndef PATHRACE_REPORT_TRACE_H
#define PATHRACE_REPORT_TRACE_H

#include "run/referee.h"
#include "support/json.h"

// Solves the task again with each of the referee's entrants, watching. Gives an array of pictures
// with one frame, for put_picture_sheet.
cJSON *trace_searches(Referee *referee, const Task *task, Finding *finding);

#endif

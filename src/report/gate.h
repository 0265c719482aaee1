// Holds a run to its baseline, on what is deterministic alone.
#ifndef PATHRACE_REPORT_GATE_H
#define PATHRACE_REPORT_GATE_H

#include "store/answer_index.h"
#include "store/manifest.h"

// All but its file. New cases and solvers count as improvements.
BaselineCheck gate_check(const AnswerIndex *baseline, const AnswerIndex *run,
                         double tolerance_percent);

#endif

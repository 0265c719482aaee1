// Holds a run to its baseline, on what is deterministic alone.
#ifndef PATHRACE_REPORT_GATE_H
#define PATHRACE_REPORT_GATE_H

#include "store/ledger.h"
#include "support/json.h"

// {"regressions", "improvements", "worse", "better"}: two counts, and sentences for the first few
// of each. New cases and solvers count as improvements.
cJSON *gate_check(const Ledger *baseline, const Ledger *run, double tolerance_percent);

#endif

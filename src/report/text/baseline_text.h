// The changes against a baseline, as the counts and sentences that a run keeps.
#ifndef PATHRACE_REPORT_TEXT_BASELINE_TEXT_H
#define PATHRACE_REPORT_TEXT_BASELINE_TEXT_H

#include "analysis/gate.h"

// Its context is a BaselineCheck.
DifferenceListener note_baseline_change;

#endif

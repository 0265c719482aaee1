// What is probably wrong: the neighbouring readings under which a failed answer would be right.
#ifndef PATHRACE_RUN_HINTS_H
#define PATHRACE_RUN_HINTS_H

#include "app/names.h"
#include "app/text.h"
#include "run/case_runner.h"

// One bit for each reading.
typedef uint64_t Hints;

#define ALL_HINTS UINT64_MAX
// One leg that is no move is reason enough for this one, whatever the other failures.
extern const Hints hint_to_try_any_angle;

// Those of `possible` that explain the failure. Only a solver of the user's gets any.
Hints hints_explaining(CaseRunner *runner, size_t solver, const Task *task, const Answer *answer,
                       Hints possible);
// The rule that a single hint names in the place of this one. False if it names none.
bool hint_rule(Hints hint, const RuleName *name, Rule *rule);
// Each as a clause: "the path is reversed".
Names hint_causes(Hints hints);
// The likeliest few, joined by "or", as a sentence after the opening. Nothing if there are none.
void put_causes(Text *text, const char *opening, const Names *causes);

#endif

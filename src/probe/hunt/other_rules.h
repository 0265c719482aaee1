/* Hunts that ask whether a solver follows some other rule. */
#ifndef PATHRACE_PROBE_HUNT_OTHER_RULES_H
#define PATHRACE_PROBE_HUNT_OTHER_RULES_H

#include "probe/hunt/hunt.h"

// Drops each hint that names a rule under which the solver fails too.
bool try_hinted_rules(const SolverList *solvers, size_t solver, const HuntPlan *plan,
                      HuntResult *result, Error *error);
// The solver fails only if it is wrong under each of the plan's rivals, of which the first fits it
// best. The plan's rule becomes one under which it passed, or else that first one; the result is
// that rule's.
bool hunt_among_rivals(const SolverList *solvers, size_t solver, HuntPlan *plan, HuntResult *result,
                       Error *error);

#endif

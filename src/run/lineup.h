// The solvers of a run, and which of them meet which case.
#ifndef PATHRACE_RUN_LINEUP_H
#define PATHRACE_RUN_LINEUP_H

#include "check/verdict.h"
#include "extend/extensions.h"

// Why a solver is there. All but the named come from the default list, which depends on the rule.
typedef enum { ROLE_NAMED, ROLE_CLASSIC, ROLE_TRUTH, ROLE_OWN } Role;

typedef struct {
    Solver solver; // its name is interned
    Role role;
    const char *option; // what the command line needs for it beside its name, or NULL
    bool applied;       // to some case that lineup_notice saw
} Entrant;

typedef struct {
    Entrant *entrants;
    size_t count;
} Lineup;

// Start with zeroes. `list` is names between commas, among which "default" stands for the default
// solvers. NULL adds all the user's code and nothing else.
bool lineup_add(Lineup *lineup, const Extensions *extensions, const char *list, bool with_truth,
                Error *error);
void lineup_free(Lineup *lineup);

// Takes a Lineup. Together these refuse a named solver that applies to no case.
void lineup_notice(void *context, const Rule *rule, const Shape *shape);
bool lineup_check_applied(const Lineup *lineup, Error *error);

const Algorithm *truth_algorithm(const Rule *rule);
// Whether the solver has a row for cases under the rule.
bool entrant_attends(const Entrant *entrant, const Rule *rule);
// Whether a default solver should be spared a case on a board too large to search.
bool entrant_is_hopeless(const Entrant *entrant, const Graph *graph, Point start, Point goal);

#endif

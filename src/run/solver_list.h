// The solvers of a command, and which of them meet which case.
#ifndef PATHRACE_RUN_SOLVER_LIST_H
#define PATHRACE_RUN_SOLVER_LIST_H

#include "extend/extensions.h"

// Why a solver is there. All but the named come from the default list, which depends on the case.
typedef enum { ROLE_NAMED, ROLE_CLASSIC, ROLE_UNINFORMED, ROLE_OWN, ROLE_ANY_ANGLE } Role;

typedef struct {
    Solver solver; // its name is interned
    Role role;
    const Extension *extension; // NULL if it is all built in
    bool applied;               // to some case that solver_list_notice saw
    const char *obstacle;       // to the last case that it did not apply to
} SolverEntry;

typedef struct {
    SolverEntry *entries;
    size_t count;
} SolverList;

// Start with zeroes. `list` is names between commas, among which "default" stands for the default
// solvers. NULL adds all the user's code and nothing else.
bool solver_list_add(SolverList *solvers, const Extensions *extensions, const char *list,
                     bool with_uninformed, Error *error);
void solver_list_free(SolverList *solvers);

// Takes a SolverList. Together these refuse a named solver that applies to no case, and drop
// the defaults of any-angle where no case has that rule.
void solver_list_notice(void *context, const Rule *rule, const Shape *shape);
bool solver_list_check_applied(SolverList *solvers, Error *error);
// Keeps those that have a row on that board, and refuses a named one that does not apply there.
bool solver_list_confine(SolverList *solvers, const Rule *rule, const Shape *shape, Error *error);

// Whether the solver has a row for cases on that board.
bool entry_has_row(const SolverEntry *entry, const Rule *rule, const Shape *shape);

// The name of the heuristic that it searches by, or "none". NULL for the user's own search.
const char *entry_heuristic(const SolverEntry *entry, const Rule *rule);

// Whether it runs in another process, where it may crash or hang.
static inline bool entry_is_delegated(const SolverEntry *entry) {
    return entry->extension && entry->extension->delegate;
}

#endif

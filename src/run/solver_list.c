#include "run/solver_list.h"

#include "app/lookup.h"
#include "app/memory.h"
#include "app/names.h"
#include "app/text.h"

#include <stdlib.h>

static bool add_solver(SolverList *solvers, const Extensions *extensions, const char *name,
                       Role role, Error *error) {
    const Catalog catalog = extensions_catalog(extensions);
    SolverEntry entry = {.role = role};
    if (!solver_parse(&catalog, intern(name), &entry.solver, error)) {
        return false;
    }
    for (size_t i = 0; i < solvers->count; i++) {
        if (solvers->entries[i].solver.name == entry.solver.name) {
            solvers->entries[i].role = LEAST(solvers->entries[i].role, role);
            return true;
        }
    }
    entry.extension = extension_of_solver(extensions, &entry.solver);
    APPEND(solvers->entries, solvers->count, entry);
    return true;
}

static bool add_astar(SolverList *solvers, const Extensions *extensions, const char *heuristic,
                      Role role, Error *error) {
    char *name = format_string("astar:%s", heuristic);
    const bool good = add_solver(solvers, extensions, name, role, error);
    free(name);
    return good;
}

static bool add_users(SolverList *solvers, const Extensions *extensions, Error *error) {
    bool good = true;
    for (size_t i = 0; good && i < extensions->count; i++) {
        const Extension *each = extensions->items[i];
        good = (each->algorithm ? add_solver : add_astar)(solvers, extensions, each->name,
                                                          ROLE_NAMED, error);
    }
    return good;
}

static bool add_defaults(SolverList *solvers, const Extensions *extensions, bool with_uninformed,
                         Error *error) {
    bool good =
        !with_uninformed || (add_solver(solvers, extensions, "bfs", ROLE_UNINFORMED, error) &&
                             add_solver(solvers, extensions, "dijkstra", ROLE_UNINFORMED, error));
    good = good && add_astar(solvers, extensions, "euclidean", ROLE_CLASSIC, error) &&
           add_astar(solvers, extensions, "manhattan", ROLE_CLASSIC, error);
    for (size_t i = 0; good && i < rule_family_count; i++) {
        good = add_astar(solvers, extensions, rule_families[i].own_heuristic, ROLE_OWN, error);
    }
    static const char *const at_any_angle[] = {"astar", "theta", "lazy-theta", "smoothed"};
    for (size_t i = 0; good && i < COUNT_OF(at_any_angle); i++) {
        good = add_solver(solvers, extensions, at_any_angle[i], ROLE_ANY_ANGLE, error);
    }
    return good && add_users(solvers, extensions, error);
}

bool solver_list_add(SolverList *solvers, const Extensions *extensions, const char *list,
                     bool with_uninformed, Error *error) {
    Names names = names_split(list);
    bool good = list || add_users(solvers, extensions, error);
    for (size_t i = 0; good && i < names.count; i++) {
        if (strcmp(names.items[i], "default") == 0) {
            good = add_defaults(solvers, extensions, with_uninformed, error);
        } else if (*names.items[i]) {
            good = add_solver(solvers, extensions, names.items[i], ROLE_NAMED, error);
        }
    }
    names_free(&names);
    return good &&
           (solvers->count > 0 ||
            FAIL_INPUT(error,
                       "no solver is named; give --solvers, --program, --heuristic or --plugin"));
}

void solver_list_free(SolverList *solvers) {
    free(solvers->entries);
}

void solver_list_notice(void *context, const Rule *rule, const Shape *shape) {
    const SolverList *solvers = context;
    for (size_t i = 0; i < solvers->count; i++) {
        SolverEntry *entry = &solvers->entries[i];
        if (!entry->applied) {
            entry->obstacle = solver_obstacle(&entry->solver, rule, shape);
            entry->applied =
                entry->role == ROLE_ANY_ANGLE ? rule_is_any_angle(rule) : !entry->obstacle;
        }
    }
}

bool solver_list_check_applied(SolverList *solvers, Error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < solvers->count; i++) {
        solvers->entries[kept] = solvers->entries[i];
        kept += solvers->entries[i].role != ROLE_ANY_ANGLE || solvers->entries[i].applied;
    }
    solvers->count = kept;
    for (size_t i = 0; i < solvers->count; i++) {
        if (solvers->entries[i].role == ROLE_NAMED && !solvers->entries[i].applied) {
            const char *obstacle = solvers->entries[i].obstacle;
            return FAIL_INPUT(
                error,
                "solver '%s' applies to no case here: %s. `pathrace list` shows what applies",
                solvers->entries[i].solver.name, obstacle ? obstacle : "there are none");
        }
    }
    return true;
}

bool solver_list_confine(SolverList *solvers, const Rule *rule, const Shape *shape, Error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < solvers->count; i++) {
        if (entry_has_row(&solvers->entries[i], rule, shape)) {
            solvers->entries[kept++] = solvers->entries[i];
        }
    }
    solvers->count = kept;
    solver_list_notice(solvers, rule, shape);
    return solver_list_check_applied(solvers, error);
}

bool entry_has_row(const SolverEntry *entry, const Rule *rule, const Shape *shape) {
    if (entry->role == ROLE_NAMED || rule_is_any_angle(rule) || entry->role == ROLE_ANY_ANGLE) {
        return entry->role == ROLE_NAMED ||
               rule_is_any_angle(rule) == (entry->role == ROLE_ANY_ANGLE);
    }
    if (entry->role == ROLE_UNINFORMED) {
        return entry->solver.algorithm->counts_moves ==
               has_traits(traits_of(rule, shape), TRAIT_UNIT_COSTS);
    }
    return entry->role != ROLE_OWN || entry->solver.heuristic == heuristic_own(rule->family);
}

const char *entry_heuristic(const SolverEntry *entry, const Rule *rule) {
    const Algorithm *algorithm = entry->solver.algorithm;
    if (entry->extension && entry->extension->algorithm) {
        return NULL;
    }
    return algorithm->takes_heuristic   ? solver_heuristic(&entry->solver, rule)->name
           : algorithm->fixed_heuristic ? algorithm->fixed_heuristic
                                        : "none";
}

#include "run/lineup.h"

#include "base/lines.h"
#include "check/formula.h"
#include "support/lookup.h"
#include "support/memory.h"
#include "support/text.h"

#include <stdlib.h>

// Even a perfect heuristic needs memory for every step, and for its neighbours.
enum { MOST_HOPEFUL_STEPS = 2000000 };

static bool add_solver(Lineup *lineup, const Extensions *extensions, const char *name, Role role,
                       Error *error) {
    const Catalog catalog = extensions_catalog(extensions);
    Entrant entrant = {.role = role};
    if (!solver_parse(&catalog, intern(name), &entrant.solver, error)) {
        return false;
    }
    for (size_t i = 0; i < lineup->count; i++) {
        if (lineup->entrants[i].solver.name == entrant.solver.name) {
            lineup->entrants[i].role = LEAST(lineup->entrants[i].role, role);
            return true;
        }
    }
    const Extension *extension = extensions_behind(extensions, &entrant.solver);
    entrant.option = extension ? extension->option : NULL;
    APPEND(lineup->entrants, lineup->count, entrant);
    return true;
}

static bool add_astar(Lineup *lineup, const Extensions *extensions, const char *heuristic,
                      Role role, Error *error) {
    char *name = format_string("astar:%s", heuristic);
    const bool good = add_solver(lineup, extensions, name, role, error);
    free(name);
    return good;
}

static bool add_users(Lineup *lineup, const Extensions *extensions, Error *error) {
    bool good = true;
    for (size_t i = 0; good && i < extensions->count; i++) {
        const Extension *each = &extensions->items[i];
        good = (each->algorithm ? add_solver : add_astar)(lineup, extensions, each->name,
                                                          ROLE_NAMED, error);
    }
    return good;
}

static bool add_defaults(Lineup *lineup, const Extensions *extensions, bool with_truth,
                         Error *error) {
    bool good = !with_truth || (add_solver(lineup, extensions, "bfs", ROLE_TRUTH, error) &&
                                add_solver(lineup, extensions, "dijkstra", ROLE_TRUTH, error));
    good = good && add_astar(lineup, extensions, "euclidean", ROLE_CLASSIC, error) &&
           add_astar(lineup, extensions, "manhattan", ROLE_CLASSIC, error);
    for (size_t i = 0; good && i < rule_definition_count; i++) {
        good = add_astar(lineup, extensions, rule_definitions[i].own_heuristic, ROLE_OWN, error);
    }
    return good && add_users(lineup, extensions, error);
}

bool lineup_add(Lineup *lineup, const Extensions *extensions, const char *list, bool with_truth,
                Error *error) {
    char *copy = copy_string(list ? list : "");
    bool good = list || add_users(lineup, extensions, error);
    for (char *rest = copy; good && rest;) {
        const char *name = trim_spaces(strsep(&rest, ","));
        if (strcmp(name, "default") == 0) {
            good = add_defaults(lineup, extensions, with_truth, error);

        } else if (*name) {
            good = add_solver(lineup, extensions, name, ROLE_NAMED, error);
        }
    }
    free(copy);
    return good &&
           (lineup->count > 0 ||
            FAIL_INPUT(error,
                       "no solver is named; give --solvers, --program, --heuristic or --plugin"));
}

void lineup_free(Lineup *lineup) {
    free(lineup->entrants);
}

void lineup_notice(void *context, const Rule *rule, const Shape *shape) {
    const Lineup *lineup = context;
    for (size_t i = 0; i < lineup->count; i++) {
        Entrant *entrant = &lineup->entrants[i];
        entrant->applied = entrant->applied || solver_applies(&entrant->solver, rule, shape);
    }
}

bool lineup_check_applied(const Lineup *lineup, Error *error) {
    for (size_t i = 0; i < lineup->count; i++) {
        if (lineup->entrants[i].role == ROLE_NAMED && !lineup->entrants[i].applied) {
            return FAIL_INPUT(error,
                              "solver '%s' applies to no case here; `pathrace list` shows what "
                              "applies under which rule",
                              lineup->entrants[i].solver.name);
        }
    }
    return true;
}

const Algorithm *truth_algorithm(const Rule *rule) {
    return rule_is_unit_cost(rule) ? &algorithm_bfs : &algorithm_dijkstra;
}

bool entrant_attends(const Entrant *entrant, const Rule *rule) {
    if (entrant->role == ROLE_TRUTH) {
        return entrant->solver.algorithm == truth_algorithm(rule);
    }
    return entrant->role != ROLE_OWN || entrant->solver.heuristic == heuristic_own(rule);
}

bool entrant_is_hopeless(const Entrant *entrant, const Graph *graph, Point start, Point goal) {
    if (graph->dense || entrant->role == ROLE_NAMED) {
        return false;
    }
    // A heuristic that is admissible but not exact expands a whole area around the path.
    const Heuristic *heuristic = entrant->solver.heuristic;
    const Rule *rule = &graph->rule;
    if (!heuristic || (heuristic == &heuristic_euclidean && !rule_leaps(rule) &&
                       rule->is.diagonal != COST_STRAIGHT)) {
        return true;
    }
    Walk distance;
    const FormulaResult known =
        formula_distance(&graph->board->shape, rule, start, goal, &distance);
    return known == FORMULA_PATH ? distance.steps > MOST_HOPEFUL_STEPS
                                 : known == FORMULA_NO_PATH && !rule_excludes(rule, start, goal);
}

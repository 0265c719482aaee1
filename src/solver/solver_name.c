// Turns a solver's name into a solver.
#include "solver/solver.h"

#include "base/number.h"
#include "base/spelling.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_NAME_BYTES = 512 };

const Algorithm *catalog_algorithm(const Catalog *catalog, const char *name, Error *error) {
    const Algorithm *const *lists[] = {catalog->algorithms, built_in_algorithms};
    Spelling spelling = {.typed = name};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (const Algorithm *const *each = lists[list]; each && *each; each++) {
            if ((list == 0 ? strcmp : strcasecmp)(name, (*each)->name) == 0) {
                return *each;
            }
            spelling_offer(&spelling, (*each)->name);
        }
    }
    error_set(error, STATUS_BAD_INPUT, "unknown algorithm '%.60s'", name);
    spelling_advise(&spelling, "`pathrace list` shows them, and a heuristic is used as astar:NAME",
                    error);
    return NULL;
}

const Heuristic *catalog_heuristic(const Catalog *catalog, const char *name, Error *error) {
    const Heuristic *const *lists[] = {catalog->heuristics, built_in_heuristics};
    Spelling spelling = {.typed = name};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (const Heuristic *const *each = lists[list]; each && *each; each++) {
            if ((list == 0 ? strcmp : strcasecmp)(name, (*each)->name) == 0) {
                return *each;
            }
            spelling_offer(&spelling, (*each)->name);
        }
    }
    error_set(error, STATUS_BAD_INPUT, "unknown heuristic '%.60s'", name);
    spelling_advise(&spelling, "`pathrace list` shows them", error);
    return NULL;
}

static bool read_factor(const char *text, double least, double *factor) {
    return parse_decimal(text, factor) && *factor >= least && *factor < 1e300;
}

static bool read_promise(const char *value, Solver *solver, Error *error) {
    const bool none = strcasecmp(value, "none") == 0;
    solver->promise_given = true;
    solver->promise = none ? PROMISE_NONE : PROMISE_OPTIMAL;
    return none || strcasecmp(value, "optimal") == 0 || read_factor(value, 1, &solver->promise) ||
           FAIL_INPUT(error, "promise '%.60s' is not optimal, none or a factor of at least 1",
                      value);
}

static bool read_landmarks(const char *value, Solver *solver, Error *error) {
    double count = 0;
    if (!solver->heuristic || solver->heuristic->estimate != heuristic_landmarks.estimate) {
        return FAIL_INPUT(
            error,
            "the option 'landmarks' follows that heuristic, as in astar:landmarks:landmarks=8");
    }
    if (!read_factor(value, 1, &count) || count > (double)MOST_LANDMARKS ||
        count != (double)(size_t)count) {
        return FAIL_INPUT(error,
                          "landmarks '%.60s' is not a whole number from 1 to the limit of %d",
                          value, MOST_LANDMARKS);
    }
    solver->heuristic = heuristic_with_landmarks((size_t)count);
    return true;
}

static bool read_program_option(const char *name, const char *value, const Solver *solver,
                                bool *is_set, Error *error) {
    const int32_t choice =
        spelling_choose("value", value, (const char *const[]){"no", "yes", NULL}, error);
    *is_set = choice == 1;
    return choice >= 0 && (solver->algorithm->takes_ready ||
                           FAIL_INPUT(error, "only a program takes the option '%s'", name));
}

static bool read_option(const char *name, const char *value, Solver *solver, Error *error) {
    enum { PROMISE, WEIGHT, TIES, REOPEN, QUEUE, LANDMARKS, READY, CHANGES };
    static const char *const options[] = {"promise",   "weight", "ties",    "reopen", "queue",
                                          "landmarks", "ready",  "changes", NULL};
    static const char *const values[][4] = {
        [TIES] = {"lifo", "fifo", "deep"}, [REOPEN] = {"no", "yes"}, [QUEUE] = {"auto", "heap"}};
    const int32_t option = spelling_choose("option", name, options, error);
    if (option >= READY) {
        return read_program_option(
            options[option], value, solver,
            option == READY ? &solver->says_ready : &solver->takes_change_lines, error);
    }
    if (option == LANDMARKS) {
        return read_landmarks(value, solver, error);
    }
    if (option <= PROMISE) {
        return option == PROMISE && read_promise(value, solver, error);
    }
    if (!solver->algorithm->takes_ordering) {
        return FAIL_INPUT(error, "only astar takes the option '%s'", options[option]);
    }
    if (option == WEIGHT) {
        return read_factor(value, 0, &solver->ordering.weight) ||
               FAIL_INPUT(error, "weight '%.60s' is not a number of at least 0", value);
    }
    const int32_t choice = spelling_choose("value", value, values[option], error);
    if (choice < 0) {
        return false;
    }
    if (option == TIES) {
        solver->ordering.ties = (Ties)choice;
    } else {
        *(option == REOPEN ? &solver->ordering.reopen : &solver->ordering.force_heap) = choice == 1;
    }
    return true;
}

static bool read_parts(const Catalog *catalog, char *rest, Solver *solver, Error *error) {
    const Algorithm *algorithm = catalog_algorithm(catalog, strsep(&rest, ":"), error);
    if (!algorithm) {
        return false;
    }
    *solver = solver_plain(algorithm);
    while (rest) {
        char *value = strsep(&rest, ":");
        const char *name = strsep(&value, "=");
        if (value) {
            if (!read_option(name, value, solver, error)) {
                return false;
            }
        } else if (!algorithm->takes_heuristic || solver->heuristic) {
            return FAIL_INPUT(error, "'%.60s' is not OPTION=VALUE, and %s takes %s heuristic", name,
                              algorithm->name, algorithm->takes_heuristic ? "only one" : "no");
        } else {
            solver->heuristic = catalog_heuristic(catalog, name, error);
            if (!solver->heuristic) {
                return false;
            }
        }
    }
    return true;
}

bool solver_parse(const Catalog *catalog, const char *text, Solver *solver, Error *error) {
    char copy[MAX_NAME_BYTES + 1];
    const size_t length = strlen(text);
    if (length > MAX_NAME_BYTES) {
        return FAIL_INPUT(error, "a solver's name is longer than the limit of %d bytes",
                          MAX_NAME_BYTES);
    }
    memcpy(copy, text, length + 1);
    if (!read_parts(catalog, copy, solver, error)) {
        return FAIL_WITHIN(error, "solver '%.100s': ", text);
    }
    solver->name = text;
    return true;
}

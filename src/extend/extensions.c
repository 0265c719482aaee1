#include "extend/extensions.h"

#include "app/escape.h"
#include "app/lookup.h"
#include "app/memory.h"
#include "base/lines.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

// The names of the first release. A later built-in name gives way to the user's.
static const char *const reserved_algorithms[] = {"bfs",   "dijkstra", "astar", "greedy",
                                                  "bibfs", "jps",      "jps+",  NULL};
static const char *const reserved_heuristics[] = {
    "zero",      "manhattan",       "chebyshev",         "octile",       "euclidean",
    "landmarks", "euclidean-floor", "knight-admissible", "leaper-bound", NULL};

const char *split_definition(const char *definition, const char *example, const char **value,
                             Error *error) {
    char *copy = copy_string(definition);
    char *rest = copy;
    const char *name = trim_spaces(strsep(&rest, "="));
    if (!rest || !*name || !*trim_spaces(rest)) {
        error_set(error, STATUS_BAD_INPUT,
                  "'%.200s' needs a name, an equals sign and a value, as in %s", definition,
                  example);
        name = NULL;
    } else {
        name = intern(name);
        *value = strchr(definition, '=') + 1;
    }
    free(copy);
    return name;
}

Catalog extensions_catalog(const Extensions *extensions) {
    return (Catalog){extensions->algorithms, extensions->heuristics};
}

static bool check_name(const Extensions *extensions, const Extension *extension, Error *error) {
    const char *name = extension->name;
    Text valid = {0};
    put_valid(&valid, name);
    const bool well_formed = *name && strlen(name) <= 200 && !strpbrk(name, ",:=\r\n") &&
                             strcmp(name, text_string(&valid)) == 0;
    text_free(&valid);
    if (!well_formed) {
        return FAIL_INPUT(
            error,
            "the name '%.200s' must be 1 to 200 bytes of UTF-8 on one line, without , : or =",
            name);
    }
    bool taken = extension->algorithm && strcmp(name, "default") == 0;
    for (const char *const *each = extension->algorithm ? reserved_algorithms : reserved_heuristics;
         *each; each++) {
        taken |= strcasecmp(name, *each) == 0;
    }
    for (size_t i = 0; i < extensions->count; i++) {
        const Extension *other = extensions->items[i];
        taken |= !other->algorithm == !extension->algorithm && strcmp(name, other->name) == 0;
    }
    return !taken || FAIL_INPUT(error, "the name '%s' is taken; choose another", name);
}

bool extensions_register(Extensions *extensions, Extension extension, const char *flag,
                         const char *value, Error *error) {
    if (!check_name(extensions, &extension, error)) {
        return FAIL_WITHIN(error, "%s: ", flag);
    }
    Text option = {0};
    text_format(&option, "%s ", flag);
    put_shell(&option, value);
    Extension *kept = allocate(1, sizeof *kept);
    *kept = extension;
    kept->option = extension.option ? extension.option : intern(text_string(&option));
    kept->options = &extensions->options;
    text_free(&option);
    APPEND(extensions->items, extensions->count, kept);
    free(extensions->algorithms);
    free(extensions->heuristics);
    const Algorithm **algorithms = extensions->algorithms =
        allocate(extensions->count + 1, sizeof(Algorithm *));
    const Heuristic **heuristics = extensions->heuristics =
        allocate(extensions->count + 1, sizeof(Heuristic *));
    for (size_t i = 0; i < extensions->count; i++) {
        if (extensions->items[i]->algorithm) {
            *algorithms++ = extensions->items[i]->algorithm;
        } else {
            *heuristics++ = extensions->items[i]->heuristic;
        }
    }
    return true;
}

void extensions_shut_down(const Extensions *extensions) {
    for (size_t i = 0; i < extensions->count; i++) {
        const Extension *each = extensions->items[i];
        if (each->delegate && each->delegate->shut_down) {
            each->delegate->shut_down(each);
        }
    }
}

const Extension *extension_of_heuristic(const Extensions *extensions, const Heuristic *heuristic) {
    for (size_t i = 0; heuristic && i < extensions->count; i++) {
        if (extensions->items[i]->heuristic == heuristic) {
            return extensions->items[i];
        }
    }
    return NULL;
}

const Extension *extension_of_solver(const Extensions *extensions, const Solver *solver) {
    for (size_t i = 0; i < extensions->count; i++) {
        if (extensions->items[i]->algorithm == solver->algorithm) {
            return extensions->items[i];
        }
    }
    return extension_of_heuristic(extensions, solver->heuristic);
}

void describe_bad_estimate(const char *name, const char *what, Point from, Point goal,
                           int32_t origin, Error *fault) {
    error_set(fault, STATUS_CHECK_FAILED,
              "heuristic '%s' %s at (%" PRId64 ",%" PRId64 ") with the goal at (%d,%d)", name, what,
              (int64_t)from.x + origin, (int64_t)from.y + origin, goal.x + origin, goal.y + origin);
}

Cost checked_estimate(const Estimator *estimator, Point from, double value) {
    if (value >= 0 && !isinf(value)) {
        return cost_round(value * cost_to_double(estimator->graph->unit));
    }
    char negative[48];
    snprintf(negative, sizeof negative, "is negative (%g)", value);
    if (estimator->fault->status == STATUS_OK) {
        describe_bad_estimate(estimator->heuristic->name,
                              isnan(value)   ? "is not a number (NaN)"
                              : isinf(value) ? "is infinite"
                                             : negative,
                              from, estimator->goal, estimator->origin, estimator->fault);
    }
    return 0;
}

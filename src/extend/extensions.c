#include "extend/extensions.h"

#include "base/lines.h"
#include "support/escape.h"
#include "support/lookup.h"
#include "support/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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
    const Catalog catalog = extensions_catalog(extensions);
    const bool taken = extension->algorithm ? catalog_algorithm(&catalog, name, error) ||
                                                  strcmp(name, "default") == 0
                                            : catalog_heuristic(&catalog, name, error) != NULL;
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
    extension.option = text_string(&option);
    APPEND(extensions->items, extensions->count, extension);
    free(extensions->algorithms);
    free(extensions->heuristics);
    const Algorithm **algorithms = extensions->algorithms =
        allocate(extensions->count + 1, sizeof(Algorithm *));
    const Heuristic **heuristics = extensions->heuristics =
        allocate(extensions->count + 1, sizeof(Heuristic *));
    for (size_t i = 0; i < extensions->count; i++) {
        if (extensions->items[i].algorithm) {
            *algorithms++ = extensions->items[i].algorithm;
        } else {
            *heuristics++ = extensions->items[i].heuristic;
        }
    }
    return true;
}

const Extension *extensions_behind(const Extensions *extensions, const Solver *solver) {
    for (size_t i = 0; i < extensions->count; i++) {
        const Extension *each = &extensions->items[i];
        if (each->algorithm ? each->algorithm == solver->algorithm
                            : each->heuristic == solver->heuristic) {
            return each;
        }
    }
    return NULL;
}

void estimate_failed(const Estimator *estimator, Point from, const char *what) {
    if (estimator->fault->status == STATUS_OK) {
        error_set(estimator->fault, STATUS_CHECK_FAILED,
                  "heuristic '%s' %s at (%d,%d) with the goal at (%d,%d)",
                  estimator->heuristic->name, what, from.x, from.y, estimator->goal.x,
                  estimator->goal.y);
    }
}

Cost checked_estimate(const Estimator *estimator, Point from, double value) {
    if (value >= 0 && !isinf(value)) {
        return cost_round(value * (double)rule_unit(&estimator->graph->rule));
    }
    char negative[48];
    snprintf(negative, sizeof negative, "is negative (%g)", value);
    estimate_failed(estimator, from,
                    isnan(value)   ? "is not a number (NaN)"
                    : isinf(value) ? "is infinite"
                                   : negative);
    return 0;
}

// Finds the known name that a misspelt one most likely stands for.
#ifndef PATHRACE_BASE_SPELLING_H
#define PATHRACE_BASE_SPELLING_H

#include "base/error.h"

#include <stddef.h>

// Start with `{.typed = text}`, then offer every known name.
typedef struct {
    const char *typed;
    const char *nearest; // NULL while nothing is close
    size_t distance;
} Spelling;

void spelling_offer(Spelling *spelling, const char *known);
// Appends "; did you mean ...?" to the message, or "; " and `otherwise` if nothing was close.
void spelling_advise(const Spelling *spelling, const char *otherwise, Error *error);

#endif

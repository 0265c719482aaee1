// Finds the known name that a misspelt one most likely stands for.
#ifndef PATHRACE_BASE_SPELLING_H
#define PATHRACE_BASE_SPELLING_H

#include <stdint.h>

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

// The index of `text`, in any letter case, in a list that NULL ends. Otherwise -1, with a message
// that calls it an unknown `what` and advises the nearest choice, or lists them all.
int32_t spelling_choose(const char *what, const char *text, const char *const *choices,
                        Error *error);

#endif

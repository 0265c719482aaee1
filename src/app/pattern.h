/* Regular expressions, as Perl and Python write them. Letter case is ignored, and ^ and $ stand at
   each line. */
#ifndef PATHRACE_APP_PATTERN_H
#define PATHRACE_APP_PATTERN_H

#include <stddef.h>

#include "base/error.h"

typedef struct Pattern Pattern;

// It lasts until the program exits. NULL if the text is no pattern.
const Pattern *pattern_compile(const char *text, Error *error);
// One of our own, which is known to be sound.
const Pattern *pattern_of(const char *text);

// Start with zeroes.
typedef struct {
    size_t start;
    size_t end;
    size_t group_start; // of the group that starts first; those of the match if there is none
    size_t group_end;
    bool has_group;
    size_t next; // where the search goes on
} Match;

// Finds the next match, or leaves the last one as it is.
bool pattern_next(const Pattern *pattern, const char *subject, size_t length, Match *match);
// Of one of our own, anywhere in the subject.
bool matches(const char *text, const char *subject);
// That match's group, as an interned string.
const char *match_group(const Match *match, const char *subject);

#endif

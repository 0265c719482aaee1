/* What a function's arguments and its answer mean: the value of --reading. */
#ifndef PATHRACE_EXTEND_FUNCTIONS_CONVENTION_H
#define PATHRACE_EXTEND_FUNCTIONS_CONVENTION_H

#include <string.h>

#include "app/text.h"
#include "board/board.h"

typedef enum {
    KEY_WALL,
    KEY_FREE,
    KEY_POINTS,
    KEY_ORIGIN,
    KEY_ANSWER,
    KEY_PATH,
    KEY_PART,
    KEY_UNIT,
    KEY_BOARD,
    KEY_COUNT
} ConventionKey;

// Start with zeroes. A value is NULL until it is known, and then lasts.
typedef struct {
    const char *values[KEY_COUNT];
} Convention;

extern const char *const path_forms[];

bool convention_parse(const char *text, Convention *convention, Error *error);
void put_convention(Text *text, const Convention *convention);
// Whether nothing is left to work out.
bool convention_is_complete(const Convention *convention);
// True for `board=WxH` and `board=inf`.
bool convention_fixes_board(const Convention *convention, Shape *shape);

static inline bool convention_says(const Convention *convention, ConventionKey key,
                                   const char *value) {
    return convention->values[key] && strcmp(convention->values[key], value) == 0;
}

static inline bool convention_allows(const Convention *convention, ConventionKey key,
                                     const char *value) {
    return !convention->values[key] || convention_says(convention, key, value);
}

static inline bool convention_wants_path(const Convention *convention) {
    return convention_says(convention, KEY_ANSWER, "path") ||
           convention_says(convention, KEY_ANSWER, "printed");
}

#endif

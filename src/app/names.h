// A short list of different strings, in the order in which they were added.
#ifndef PATHRACE_APP_NAMES_H
#define PATHRACE_APP_NAMES_H

#include <stdbool.h>
#include <stddef.h>

// Start with zeroes. The strings are interned.
typedef struct {
    const char **items;
    size_t count;
} Names;

bool names_has(const Names *names, const char *name);
// Unless it is there.
void names_add(Names *names, const char *name);
// The same, and frees the string.
void names_take(Names *names, char *name);
// The trimmed parts of a list with commas between. NULL gives none.
Names names_split(const char *list);
void names_free(Names *names);

#endif

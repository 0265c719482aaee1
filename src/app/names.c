#include "app/names.h"

#include "app/lookup.h"
#include "app/memory.h"
#include "base/lines.h"

#include <stdlib.h>
#include <string.h>

bool names_has(const Names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

void names_add(Names *names, const char *name) {
    if (!names_has(names, name)) {
        APPEND(names->items, names->count, intern(name));
    }
}

void names_take(Names *names, char *name) {
    names_add(names, name);
    free(name);
}

Names names_split(const char *list) {
    Names names = {0};
    char *copy = copy_string(list ? list : "");
    for (char *rest = copy; list && rest;) {
        names_add(&names, trim_spaces(strsep(&rest, ",")));
    }
    free(copy);
    return names;
}

void names_free(Names *names) {
    free(names->items);
    *names = (Names){0};
}

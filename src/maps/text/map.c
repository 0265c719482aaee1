#include "maps/text/map.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *const heading_names[] = {"none", "row", "column", "both", NULL};

const char *map_rule(const char *default_rule, const char *named, Error *error) {
    if (!named && !default_rule) {
        error_set(error, STATUS_BAD_INPUT,
                  "the map's type is hexagonal, but does not say how they lie; name the rule: hex, "
                  "hex-odd-r, hex-even-r, hex-odd-q or hex-even-q");
    }
    return named ? named : default_rule;
}

void map_add_note(Map *map, const char *format, ...) {
    size_t used = strlen(map->note);
    used +=
        (size_t)snprintf(map->note + used, sizeof map->note - used, "%s", used > 0 ? "; and " : "");
    va_list arguments;
    va_start(arguments, format);
    if (used < sizeof map->note) {
        vsnprintf(map->note + used, sizeof map->note - used, format, arguments);
    }
    va_end(arguments);
}

MapOptions map_options_used(const Map *map, MapOptions options) {
    return (MapOptions){options.legend, map->uses & USES_LAYER ? options.layer : NULL,
                        map->uses & USES_LEVEL ? options.level : NULL,
                        map->uses & USES_HEADINGS ? options.headings : NULL};
}

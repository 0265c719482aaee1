#include "maps/text/legend.h"

#include "base/lines.h"
#include "base/number.h"
#include "board/board.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NUMBER = 63, EXACT_DIGITS = 15 };

Symbol symbol_of_number(double number) {
    return (Symbol){.number = number, .colour = NO_COLOUR};
}

Symbol symbol_of_character(const char *text) {
    Symbol symbol = symbol_of_number(*text >= '0' && *text <= '9' ? *text - '0' : (double)NAN);
    memcpy(symbol.character, text, utf8_length(text));
    return symbol;
}

Symbol symbol_of_empty_field(const Legend *legend) {
    const Symbol missing = {NAN_NAME, NAN, NO_COLOUR};
    const bool is_missing = !legend_names_character(legend, ' ') &&
                            legend_named(legend, &missing).sense != MEANS_NOTHING;
    return is_missing ? missing : symbol_of_character(" ");
}

static bool parse_number(const char *text, size_t length, double *number) {
    char copy[LONGEST_NUMBER + 1];
    if (length == 0 || length > LONGEST_NUMBER) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        copy[i] = (char)(text[i] == ',' ? '.' : text[i]);
    }
    copy[length] = '\0';
    if (length <= EXACT_DIGITS && strspn(copy, "0123456789") == length) {
        *number = (double)strtoll(copy, NULL, 10);
        return true;
    }
    *number = INFINITY;
    return strcasecmp(copy, "inf") == 0 || strcasecmp(copy, "infinity") == 0 ||
           (strspn(copy, "0123456789+-.eE") == length && parse_decimal(copy, number));
}

bool symbol_parse(const char *text, size_t length, Symbol *symbol) {
    if (length > 0 && utf8_length(text) == length) {
        *symbol = symbol_of_character(text);
        return true;
    }
    static const struct {
        const char *text;
        Symbol symbol;
    } words[] = {{"false", {"", 0, NO_COLOUR}},
                 {"true", {"", 1, NO_COLOUR}},
                 {"NA", {NAN_NAME, NAN, NO_COLOUR}},
                 {NAN_NAME, {NAN_NAME, NAN, NO_COLOUR}}};
    *symbol = symbol_of_number(NAN);
    if (parse_number(text, length, &symbol->number)) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (length == strlen(words[i].text) && strncasecmp(text, words[i].text, length) == 0) {
            *symbol = words[i].symbol;
            return true;
        }
    }
    return false;
}

void symbol_name(const Symbol *symbol, char name[SYMBOL_NAME_SIZE]) {
    const char first = symbol->character[0];
    if (first) {
        snprintf(name, SYMBOL_NAME_SIZE, "%s",
                 first == ' '   ? "space"
                 : first == ',' ? "comma"
                                : symbol->character);
    } else {
        format_decimal(symbol->number, name);
    }
}

static bool parse_cell(const char *text, LegendEntry *entry, Error *error) {
    const char *dots = strstr(text, "..");
    entry->first = symbol_of_number(NAN);
    if (!*text || strcasecmp(text, "space") == 0 || strcasecmp(text, "comma") == 0) {
        entry->first = symbol_of_character(strcasecmp(text, "comma") == 0 ? "," : " ");
    } else if (*text == '#' && strlen(text) == 7 &&
               strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
        entry->first.colour = (int32_t)strtol(text + 1, NULL, 16);
    } else if (dots && parse_number(text, (size_t)(dots - text), &entry->first.number) &&
               parse_number(dots + 2, strlen(dots + 2), &entry->last)) {
        return entry->first.number <= entry->last ||
               FAIL_INPUT(error, "the range '%.40s' runs downwards", text);
    } else if (!symbol_parse(text, strlen(text), &entry->first)) {
        return FAIL_INPUT(error,
                          "'%.40s' is no cell; write one character, a number, LOW..HIGH, #rrggbb, "
                          "space, comma or other",
                          text);
    }
    entry->last = entry->first.number;
    return true;
}

static bool parse_meaning(const char *text, Meaning *meaning, Error *error) {
    static const char *const words[] = {[MEANS_FREE] = "free",
                                        [MEANS_WALL] = "wall",
                                        [MEANS_START] = "start",
                                        [MEANS_GOAL] = "goal",
                                        [MEANS_VALUE] = "value"};
    for (Sense sense = MEANS_FREE; sense <= MEANS_VALUE; sense++) {
        if (strcasecmp(text, words[sense]) == 0) {
            *meaning = (Meaning){sense, 1};
            return true;
        }
    }
    meaning->sense = MEANS_FREE;
    if (!parse_number(text, strlen(text), &meaning->cost)) {
        return FAIL_INPUT(
            error, "'%.40s' is no meaning; write wall, free, start, goal, value or a cost", text);
    }
    return check_cell_cost(meaning->cost, error);
}

static bool parse_entry(char *text, Legend *legend, Error *error) {
    char *equals = strrchr(text, '=');
    if (!equals) {
        return FAIL_INPUT(error,
                          "'%.40s' is not CELL=MEANING; a decimal takes a point, and the cell ',' "
                          "is written comma",
                          text);
    }
    *equals = '\0';
    const char *cell = trim_spaces(text);
    LegendEntry *entry = &legend->entries[legend->count];
    if (equals == text) {
        return FAIL_INPUT(error, "'=%.40s' names no cell; the cell ',' is written comma",
                          equals + 1);
    }
    if (!parse_meaning(trim_spaces(equals + 1), &entry->meaning, error)) {
        return false;
    }
    if (strcasecmp(cell, "other") == 0) {
        legend->other = legend->other.sense == MEANS_NOTHING ? entry->meaning : legend->other;
        return true;
    }
    legend->count++;
    return parse_cell(cell, entry, error);
}

bool legend_parse(const char *text, Legend *legend, Error *error) {
    *legend = (Legend){0};
    if (!text || !*text) {
        return true;
    }
    if (strlen(text) > MOST_LEGEND_BYTES || !is_utf8(text)) {
        return FAIL_INPUT(error, "a legend is UTF-8 text within the limit of %d bytes",
                          MOST_LEGEND_BYTES);
    }
    char *copy = strdup(text);
    legend->entries = malloc((strlen(text) / 2 + 1) * sizeof(LegendEntry));
    bool good = (copy && legend->entries) || FAIL_MEMORY(error);
    for (char *rest = copy; good && rest;) {
        char *entry = strsep(&rest, ",");
        good = entry[strspn(entry, " ")] == '\0' || parse_entry(entry, legend, error);
    }
    free(copy);
    return good;
}

void legend_free(Legend *legend) {
    free(legend->entries);
    *legend = (Legend){0};
}

Meaning legend_named(const Legend *legend, const Symbol *symbol) {
    for (size_t i = 0; i < legend->count; i++) {
        const LegendEntry *entry = &legend->entries[i];
        if ((symbol->number >= entry->first.number && symbol->number <= entry->last) ||
            (symbol->colour != NO_COLOUR && symbol->colour == entry->first.colour) ||
            (*symbol->character && strcmp(symbol->character, entry->first.character) == 0)) {
            return entry->meaning;
        }
    }
    return (Meaning){MEANS_NOTHING, 1};
}

bool legend_names_character(const Legend *legend, char character) {
    const Symbol symbol = {{character}, NAN, NO_COLOUR};
    return legend_named(legend, &symbol).sense != MEANS_NOTHING;
}

Meaning legend_meaning(const Legend *legend, const Symbol *symbol) {
    Meaning meaning = legend_named(legend, symbol);
    const bool marks_an_end = *symbol->character && strchr("SGE", *symbol->character);
    if (meaning.sense == MEANS_NOTHING && !marks_an_end) {
        meaning = legend->other;
    }
    return meaning.sense != MEANS_VALUE
               ? meaning
               : (Meaning){isnan(symbol->number) ? MEANS_NOTHING : MEANS_FREE, symbol->number};
}

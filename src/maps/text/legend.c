#include "maps/text/legend.h"

#include "base/lines.h"
#include "base/number.h"
#include "board/board.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool refuse_cell_name(const char *text, Error *error) {
    return FAIL_INPUT(error,
                      "'%.40s' is no cell; write one character, a number, LOW..HIGH, #rrggbb, "
                      "space, comma or other, or the name of a value in an LDtk map",
                      text);
}

static bool parse_cell(const char *text, LegendEntry *entry, Error *error) {
    entry->cell = text;
    entry->is_name = false;
    const char *dots = strstr(text, "..");
    entry->first = symbol_of_number(NAN);
    if (!*text || strcasecmp(text, "space") == 0 || strcasecmp(text, "comma") == 0) {
        entry->first = symbol_of_character(strcasecmp(text, "comma") == 0 ? "," : " ");
    } else if (*text == '#' && strlen(text) == 7 &&
               strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
        entry->first.colour = (int32_t)strtol(text + 1, NULL, 16);
    } else if (dots && parse_cell_number(text, (size_t)(dots - text), &entry->first.number) &&
               parse_cell_number(dots + 2, strlen(dots + 2), &entry->last)) {
        return entry->first.number <= entry->last ||
               FAIL_INPUT(error, "the range '%.40s' runs downwards", text);
    } else if (!symbol_parse(text, strlen(text), &entry->first)) {
        entry->first = symbol_of_number(NAN);
        entry->is_name = true;
        return isalpha((uint8_t)*text) || *text == '_' || refuse_cell_name(text, error);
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
    if (!parse_cell_number(text, strlen(text), &meaning->cost)) {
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

// A character's bytes as one number; NaN where the symbol has no such side.
static double key_of(const Symbol *symbol, size_t index) {
    uint32_t bytes = 0;
    memcpy(&bytes, symbol->character, sizeof bytes);
    return index == BY_NUMBER   ? symbol->number
           : index == BY_COLOUR ? (symbol->colour == NO_COLOUR ? (double)NAN : symbol->colour)
           : bytes == 0         ? (double)NAN
                                : bytes;
}

// SIZE_MAX below the first edge, and for NaN.
static size_t piece_of(const LegendIndex *index, double key) {
    if (index->edge_count == 0 || !(key >= index->edges[0])) {
        return SIZE_MAX;
    }
    size_t place = 0;
    for (size_t left = index->edge_count; left > 1; left -= left / 2) {
        place += index->edges[place + left / 2] <= key ? left / 2 : 0U;
    }
    return 2 * place + (index->edges[place] != key ? 1U : 0U);
}

static int order_edges(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

static bool build_index(Legend *legend, size_t which) {
    LegendIndex *index = &legend->indexes[which];
    index->edges = malloc((2 * legend->count + 1) * sizeof *index->edges);
    index->entries = calloc(4 * legend->count + 1, sizeof *index->entries);
    if (!index->edges || !index->entries) {
        return false;
    }
    for (const LegendEntry *entry = legend->entries; entry < legend->entries + legend->count;
         entry++) {
        const double key = key_of(&entry->first, which);
        index->edges[index->edge_count] = key;
        index->edge_count += isnan(key) ? 0U : 1U;
        if (which == BY_NUMBER && entry->last > key) {
            index->edges[index->edge_count++] = entry->last;
        }
    }
    qsort(index->edges, index->edge_count, sizeof *index->edges, order_edges);
    // Earlier entries are laid over later ones.
    for (size_t i = legend->count; i-- > 0;) {
        const size_t first = piece_of(index, key_of(&legend->entries[i].first, which));
        const size_t last = which == BY_NUMBER ? piece_of(index, legend->entries[i].last) : first;
        for (size_t piece = first; first != SIZE_MAX && piece <= last; piece++) {
            index->entries[piece] = (int32_t)i + 1;
        }
    }
    return true;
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
    char *copy = legend->text = strdup(text);
    legend->entries = malloc((strlen(text) / 2 + 1) * sizeof(LegendEntry));
    bool good = (copy && legend->entries) || FAIL_MEMORY(error);
    for (char *rest = copy; good && rest;) {
        char *entry = strsep(&rest, ",");
        good = entry[strspn(entry, " ")] == '\0' || parse_entry(entry, legend, error);
    }
    for (size_t which = 0; good && which < INDEX_COUNT; which++) {
        good = build_index(legend, which) || FAIL_MEMORY(error);
    }
    return good;
}

void legend_free(Legend *legend) {
    free(legend->entries);
    free(legend->text);
    for (size_t which = 0; which < INDEX_COUNT; which++) {
        free(legend->indexes[which].edges);
        free(legend->indexes[which].entries);
    }
    *legend = (Legend){0};
}

Meaning legend_named(const Legend *legend, const Symbol *symbol) {
    int32_t first = symbol->named_by;
    for (size_t which = 0; legend->count > 0 && which < INDEX_COUNT; which++) {
        const size_t piece = piece_of(&legend->indexes[which], key_of(symbol, which));
        const int32_t entry = piece == SIZE_MAX ? 0 : legend->indexes[which].entries[piece];
        first = entry > 0 && (first == 0 || entry < first) ? entry : first;
    }
    return first > 0 ? legend->entries[first - 1].meaning : (Meaning){MEANS_NOTHING, 1};
}

int32_t legend_find_name(const Legend *legend, const char *name) {
    for (size_t i = 0; *name && i < legend->count; i++) {
        if (strcasecmp(legend->entries[i].cell, name) == 0) {
            return (int32_t)i + 1;
        }
    }
    return 0;
}

bool legend_names_character(const Legend *legend, char character) {
    const Symbol symbol = {{character}, NAN, NO_COLOUR, 0};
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

Symbol symbol_of_empty_field(const Legend *legend) {
    const Symbol missing = {NAN_NAME, NAN, NO_COLOUR, 0};
    const bool is_missing = !legend_names_character(legend, ' ') &&
                            legend_named(legend, &missing).sense != MEANS_NOTHING;
    return is_missing ? missing : symbol_of_character(" ");
}

#include "maps/text/builder.h"

#include "base/lines.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

void builder_locate(const MapBuilder *builder, Error *error) {
    if (builder->line == 0) {
        error_prefix(error, "%s%s", builder->name ? builder->name : "", builder->name ? ": " : "");
    } else if (builder->name) {
        error_prefix(error, "%s:%" PRId64 ": ", builder->name, builder->line);
    } else {
        error_prefix(error, "row %" PRId64 " of the grid: ", builder->line);
    }
}

bool builder_check_size(const MapBuilder *builder, double width, double height, Error *error) {
    return (width >= 1 && height >= 1 && width <= (double)MAX_MAP_SIDE &&
            height <= (double)MAX_MAP_SIDE) ||
           FAIL_IN_MAP(builder, error, "size %.0fx%.0f is not within the limit of %d cells a side",
                       width, height, MAX_MAP_SIDE);
}

Meaning builder_meaning(const MapBuilder *builder, const Symbol *symbol) {
    const Meaning meaning = legend_meaning(builder->legend, symbol);
    return meaning.sense != MEANS_NOTHING ? meaning : (Meaning){builder->usual->sense(symbol), 1};
}

static void note_unknown(MapBuilder *builder, const Symbol *symbol, size_t column) {
    if (builder->unknown_count == 0) {
        builder->unknown_line = builder->line;
        builder->unknown_column = column;
    }
    if (builder->unknown_count > MOST_UNKNOWN_LISTED) {
        return;
    }
    char *name = builder->unknown[builder->unknown_count];
    symbol_name(symbol, name);
    size_t earlier = 0;
    while (strcmp(builder->unknown[earlier], name) != 0) {
        earlier++;
    }
    builder->unknown_count += earlier == builder->unknown_count;
}

// One way to fill in the legend: every unknown cell gets the meaning, but for an empty tile.
static void append_choice(const MapBuilder *builder, size_t count, bool more, const char *meaning,
                          Error *error) {
    error_append(error, "--legend '");
    for (size_t i = 0; i < count; i++) {
        const char *name = builder->unknown[i];
        error_append(error, "%s%s=%s", i > 0 ? "," : "", *name == '\'' ? "'\\''" : name,
                     strcmp(name, "0") == 0 ? "free" : meaning);
    }
    error_append(error, more ? ",other=%s'" : "'", meaning);
}

static bool could_be_costs(const MapBuilder *builder, size_t count) {
    const Symbol one = symbol_of_number(1);
    bool could = builder->usual->sense(&one) != MEANS_NOTHING;
    for (size_t i = 0; i < count; i++) {
        Symbol symbol;
        could = could && symbol_parse(builder->unknown[i], strlen(builder->unknown[i]), &symbol) &&
                check_cell_cost(symbol.number, &(Error){0});
    }
    return could;
}

static bool refuse_unknown(MapBuilder *builder, Error *error) {
    const bool more = builder->unknown_count == COUNT_OF(builder->unknown);
    const size_t count = builder->unknown_count - more;
    error_set(error, STATUS_BAD_INPUT, "column %zu: '%s' is no cell", builder->unknown_column,
              builder->unknown[0]);
    for (size_t i = 1; i < count; i++) {
        error_append(error, i == 1 ? ", nor is '%s'" : " or '%s'", builder->unknown[i]);
    }
    error_append(error, "%s; %s%s. Say what %s in %s legend: ", more ? ", and there are more" : "",
                 builder->usual->description, builder->value_names ? builder->value_names : "",
                 count > 1 ? "they mean" : "it means",
                 legend_is_empty(builder->legend) ? "a" : "the");
    append_choice(builder, count, more, "wall", error);
    error_append(error, " for a wall, or ");
    append_choice(builder, count, more, "free", error);
    error_append(error, " for a free cell");
    if (could_be_costs(builder, count)) {
        error_append(error, ", or ");
        append_choice(builder, count, more, "value", error);
        error_append(error, " for a cell that costs its number");
    }
    error_append(error, "%s", count > 1 ? ". Each cell may have a meaning of its own" : "");
    builder->line = builder->unknown_line;
    builder_locate(builder, error);
    return false;
}

// An unknown cell is the likelier cause of whatever else is wrong, and is reported first.
static bool refuse_size(MapBuilder *builder, Error *error) {
    return builder->unknown_count > 0
               ? refuse_unknown(builder, error)
               : FAIL_IN_MAP(builder, error, "the map is larger than the limit of %d cells a side",
                             MAX_MAP_SIDE);
}

static size_t cell_count(const MapBuilder *builder) {
    return (size_t)builder->width * (size_t)builder->height + (size_t)builder->filled;
}

static bool place_end(MapBuilder *builder, Sense sense, const Symbol *symbol, Error *error) {
    Map *map = builder->map;
    bool *placed = sense == MEANS_START ? &map->has_start : &map->has_goal;
    if (*placed && builder->unknown_count == 0) {
        char name[SYMBOL_NAME_SIZE];
        symbol_name(symbol, name);
        return FAIL_IN_MAP(builder, error, "a second '%s'; a grid has at most one %s", name,
                           sense == MEANS_START ? "start" : "goal");
    }
    *placed = true;
    *(sense == MEANS_START ? &map->start : &map->goal) = (Point){builder->filled, builder->height};
    return true;
}

// Cells before this one that have no cost yet get 1.
static bool set_cost(MapBuilder *builder, size_t cell, double cost, Error *error) {
    const size_t known = builder->costs.size / sizeof cost;
    if (!buffer_reserve_unbilled(&builder->costs, (cell + 1) * sizeof cost)) {
        return FAIL_MEMORY(error);
    }
    double *costs = builder->costs.data;
    for (size_t i = known; i < builder->costs.size / sizeof cost; i++) {
        costs[i] = 1;
    }
    costs[cell] = cost;
    return true;
}

static bool reserve_cells(MapBuilder *builder, size_t more, Error *error) {
    return buffer_reserve_unbilled(&builder->walls, cell_count(builder) + more) ||
           FAIL_MEMORY(error);
}

bool builder_add(MapBuilder *builder, const Symbol *symbol, size_t column, Error *error) {
    const Meaning meaning = builder_meaning(builder, symbol);
    const Sense usual = builder->usual->sense(symbol);
    const bool wall = meaning.sense == MEANS_WALL;
    if (builder->filled >= MAX_MAP_SIDE) {
        return refuse_size(builder, error);
    }
    if (meaning.sense == MEANS_NOTHING) {
        note_unknown(builder, symbol, column);
    } else if (!check_cell_cost(meaning.cost, error)) {
        char name[SYMBOL_NAME_SIZE];
        symbol_name(symbol, name);
        error_prefix(error, "column %zu: ", column);
        error_append(error, " (start the legend with %s=wall, or another meaning)", name);
        builder_locate(builder, error);
        return false;
    }
    if (!reserve_cells(builder, 1, error) ||
        (meaning.cost != 1 && !set_cost(builder, cell_count(builder), meaning.cost, error)) ||
        ((meaning.sense == MEANS_START || meaning.sense == MEANS_GOAL) &&
         !place_end(builder, meaning.sense, symbol, error))) {
        return false;
    }
    builder->map->changed_by_legend |=
        usual == MEANS_NOTHING || wall != (usual == MEANS_WALL) || meaning.cost != 1;
    builder->has_other_walls |=
        wall && (symbol->number != 1 || symbol->colour != NO_COLOUR ||
                 legend_meaning(builder->legend, symbol).sense == MEANS_WALL);
    ((uint8_t *)builder->walls.data)[cell_count(builder)] = wall;
    builder->filled++;
    const uint8_t first = (uint8_t)symbol->character[0];
    if (first < sizeof builder->plain_characters && meaning.cost == 1 &&
        (wall || meaning.sense == MEANS_FREE)) {
        builder->plain_characters[first] = 1 + wall;
    }
    return true;
}

bool builder_add_characters(MapBuilder *builder, const char *text, size_t length,
                            const char *separators, Error *error) {
    if (!reserve_cells(builder, length, error)) {
        return false;
    }
    for (size_t i = 0, column = 1; i < length; column++) {
        const uint8_t byte = (uint8_t)text[i];
        const uint8_t plain = byte < 0x80 ? builder->plain_characters[byte] : 0;
        if (plain) {
            ((uint8_t *)builder->walls.data)[cell_count(builder)] = plain - 1;
            builder->filled++;
        } else if (!strchr(separators, byte)) {
            const Symbol symbol = symbol_of_character(text + i);
            if (!builder_add(builder, &symbol, column, error)) {
                return false;
            }
        }
        i += byte < 0x80 ? 1 : GREATEST(utf8_length(text + i), 1);
    }
    return true;
}

bool builder_end_row(MapBuilder *builder, Error *error) {
    const int32_t count = builder->filled;
    if (count > MAX_MAP_SIDE || (count > 0 && builder->height == MAX_MAP_SIDE)) {
        return refuse_size(builder, error);
    }
    if (count > 0 && builder->width > 0 && count != builder->width) {
        return FAIL_IN_MAP(
            builder, error,
            "the row has %d cells, but the map is %d wide; rows must be of equal length", count,
            builder->width);
    }
    builder->width = GREATEST(builder->width, count);
    builder->height += count > 0;
    builder->filled = 0;
    return true;
}

bool builder_finish(MapBuilder *builder, Error *error) {
    const Legend *legend = builder->legend;
    for (size_t i = 0; !builder->value_names && i < legend->count; i++) {
        if (legend->entries[i].is_name && strcasecmp(legend->entries[i].cell, UNKNOWN_NAME) != 0) {
            return refuse_cell_name(legend->entries[i].cell, error) ||
                   FAIL_WITHIN(error, "legend: ");
        }
    }
    if (builder->unknown_count > 0) {
        return refuse_unknown(builder, error);
    }
    if (builder->height == 0) {
        return FAIL_IN_MAP(builder, error, "the map has no cells");
    }
    const size_t count = cell_count(builder);
    if (builder->costs.size > 0 && !set_cost(builder, count, 1, error)) {
        return false;
    }
    Map *map = builder->map;
    map->uses |= USES_LEGEND;
    map->default_rule = builder->usual->default_rule;
    map->walls_are_ones = !builder->has_other_walls && memchr(builder->walls.data, 1, count);
    map->board = board_create_with_costs(builder->width, builder->height, builder->walls.data,
                                         builder->costs.data);
    builder->walls = builder->costs = (Buffer){0};
    return map->board || FAIL_MEMORY(error);
}

void builder_reset(MapBuilder *builder) {
    buffer_free(&builder->walls);
    buffer_free(&builder->costs);
    if (!builder->map->board) {
        *builder->map = (Map){0};
    }
    *builder = (MapBuilder){.name = builder->name,
                            .legend = builder->legend,
                            .map = builder->map,
                            .options = builder->options};
}

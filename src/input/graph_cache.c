#include "input/graph_cache.h"

#include "app/memory.h"
#include "input/text_file.h"
#include "maps/forms.h"

// Past this many cells the least recently used go, even if a later case will need them again.
enum { MOST_CACHED_CELLS = 1 << 23 };

static bool has_board_of(const CachedGraph *entry, const Case *each, const Board *inline_board) {
    const Shape *shape = &entry->graph->board->shape;
    if (each->map != NO_MAP || entry->map != NO_MAP) {
        return entry->map == each->map;
    }
    return shape_equal(shape, inline_board
                                  ? &inline_board->shape
                                  : &(Shape){.width = each->width, .height = each->height});
}

static Board *load_board(const GraphCache *cache, const Case *each, Error *error) {
    for (size_t i = 0; i < cache->count; i++) {
        if (has_board_of(&cache->entries[i], each, NULL)) {
            return board_retain(cache->entries[i].graph->board);
        }
    }
    if (each->map == NO_MAP) {
        return require_memory(board_create(each->width, each->height, NULL));
    }
    const MapEntry *entry = &cache->set->maps[each->map];
    Map map;
    if (!map_load(entry->path, &entry->options, program_map_forms, &map, error)) {
        return NULL;
    }
    if (!shape_equal(&map.board->shape, &entry->shape)) {
        board_release(map.board);
        error_set(error, STATUS_BAD_INPUT, "%s: the map changed during the run", entry->path);
        return NULL;
    }
    return map.board;
}

static void evict(GraphCache *cache, int64_t number) {
    size_t kept = 1;
    size_t cells = 0;
    for (size_t i = 1; i < cache->count; i++) {
        const CachedGraph entry = cache->entries[i];
        const bool finished = entry.map != NO_MAP && cache->set->maps[entry.map].last_use < number;
        if (finished || kept == MOST_CACHED_GRAPHS ||
            cells + entry.graph->cell_count > MOST_CACHED_CELLS) {
            graph_release(entry.graph);
        } else {
            cells += entry.graph->cell_count;
            cache->entries[kept++] = entry;
        }
    }
    cache->count = kept;
}

static void end_source(GraphCache *cache) {
    if (2 * cache->cases_on_ones > cache->cases) {
        warn_that_one_may_be_free(cache->set->sources[cache->latest.source].name);
    }
    cache->cases = cache->cases_on_ones = 0;
}

// The first pass keeps no boards, so this is where a case's ends can be looked at.
static void count_ends_on_ones(GraphCache *cache, const Case *each, const Map *written) {
    if (each->number == cache->latest.number) {
        return;
    }
    if (each->source != cache->latest.source) {
        end_source(cache);
    }
    const Board *board = cache->entries[0].graph->board;
    cache->latest = (Case){.number = each->number, .source = each->source};
    cache->cases++;
    cache->cases_on_ones += (each->map == NO_MAP ? written->walls_are_ones
                                                 : cache->set->maps[each->map].walls_are_ones) &&
                            !board_is_free(board, each->start.x, each->start.y) &&
                            !board_is_free(board, each->goal.x, each->goal.y);
}

Graph *graph_cache_get(GraphCache *cache, const Case *each, Error *error) {
    Map written = {0};
    const MapOptions options = case_set_map_options(cache->set, each->legend);
    if (*each->grid && !map_parse_inline(each->grid, &options, &written, error)) {
        return NULL;
    }
    size_t place = 0;
    while (place < cache->count && !(cache->entries[place].rule == each->rule &&
                                     has_board_of(&cache->entries[place], each, written.board))) {
        place++;
    }
    const bool missing = place == cache->count;
    if (missing) {
        Board *board = written.board ? board_retain(written.board) : load_board(cache, each, error);
        if (!board) {
            return NULL;
        }
        cache->entries[cache->count++] =
            (CachedGraph){require_memory(graph_create(board, &cache->set->rules[each->rule])),
                          each->map, each->rule};
        board_release(board);
    }
    board_release(written.board);
    if (place > 0) {
        const CachedGraph found = cache->entries[place];
        memmove(cache->entries + 1, cache->entries, place * sizeof found);
        cache->entries[0] = found;
        evict(cache, each->number);
    }
    count_ends_on_ones(cache, each, &written);
    return cache->entries[0].graph;
}

void graph_cache_free(GraphCache *cache) {
    end_source(cache);
    while (cache->count > 0) {
        graph_release(cache->entries[--cache->count].graph);
    }
}

#include "run/block.h"

#include "heuristic/geometric.h"
#include "support/memory.h"

#include <stdlib.h>

// A block ends at this many cases, or when the cells that they may touch come to this many.
enum { MOST_CASES = 256, MOST_WEIGHT = 1 << 21, LEAST_BLOCKS = 16 };

static bool advance(Feed *feed, Error *error) {
    feed->has_next = feed->left-- > 0;
    return !feed->has_next || case_read(feed->cache.set->spool, &feed->next, &feed->next_strings) ||
           FAIL_UNFINISHED(error, "cannot read back " SCRATCH_NAME);
}

bool feed_open(Feed *feed, const CaseSet *cases, int64_t skipped, Error *error) {
    *feed = (Feed){.cache = {.set = cases},
                   .left = cases->kept,
                   .rule_names = allocate(cases->rule_count, sizeof(char *))};
    for (size_t i = 0; i < cases->rule_count; i++) {
        feed->rule_names[i] = intern(cases->rules[i].name);
    }
    bool good = true;
    for (int64_t i = 0; good && i <= skipped; i++) {
        good = advance(feed, error);
    }
    return good;
}

void feed_close(Feed *feed) {
    graph_cache_free(&feed->cache);
    text_free(&feed->next_strings);
    free(feed->rule_names);
}

static uint64_t weight_of(const Graph *graph, const Case *each) {
    const uint64_t reach = LEAST(offsets_between(each->start, each->goal).longer, MOST_WEIGHT) + 8;
    return graph->dense ? graph->cell_count : 4 * reach * reach;
}

static size_t keep_string(Block *block, const char *string) {
    const size_t offset = block->strings.length;
    text_add(&block->strings, string, strlen(string) + 1);
    return offset;
}

static void add_case(const Feed *feed, Block *block, Graph *graph) {
    const CaseSet *set = feed->cache.set;
    const Case *each = &feed->next;
    if (block->count == block->capacity) {
        block->capacity = 2 * block->capacity + 1;
        block->cases =
            require_memory(reallocarray(block->cases, block->capacity, sizeof(BlockCase)));
    }
    BlockCase *added = &block->cases[block->count++];
    *added = (BlockCase){.graph = graph_retain(graph),
                         .expected = each->expected,
                         .follows = each->follows,
                         .id = keep_string(block, each->id),
                         .map_path = each->map == NO_MAP ? NULL : set->maps[each->map].path,
                         .facts = {.number = each->number,
                                   .line = each->line,
                                   .bucket = each->bucket,
                                   .source = set->sources[each->source].name,
                                   .moves = feed->rule_names[each->rule],
                                   .start = each->start,
                                   .goal = each->goal}};
    if (block->count > 1 && added[-1].graph == graph) {
        added->board = added[-1].board;
    } else {
        char name[BOARD_NAME_SIZE];
        shape_name(&graph->board->shape, name);
        added->board = keep_string(block, name);
    }
}

bool feed_fill(Feed *feed, Block *block, Error *error) {
    // A short file is cut more finely, for every worker to get some, but only between boards.
    const size_t enough = (size_t)(feed->cache.set->kept / LEAST_BLOCKS);
    block->count = 0;
    block->strings.length = 0;
    for (uint64_t weight = 0; feed->has_next;) {
        const bool may_end = block->count > 0 && !feed->next.follows;
        if (may_end && (block->count >= MOST_CASES || weight >= MOST_WEIGHT)) {
            break;
        }
        Graph *graph = graph_cache_get(&feed->cache, &feed->next, error);
        if (!graph) {
            return false;
        }
        if (may_end && block->count >= enough && graph != block->cases[block->count - 1].graph) {
            break;
        }
        add_case(feed, block, graph);
        weight += weight_of(graph, &feed->next);
        if (!advance(feed, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < block->count; i++) {
        block->cases[i].facts.id = block->strings.data + block->cases[i].id;
        block->cases[i].facts.board = block->strings.data + block->cases[i].board;
    }
    return true;
}

void block_release_graphs(Block *block) {
    for (size_t i = 0; i < block->count; i++) {
        graph_release(block->cases[i].graph);
        block->cases[i].graph = NULL;
    }
}

void block_free(Block *block) {
    block_release_graphs(block);
    free(block->cases);
    free(block->rows);
    text_free(&block->strings);
    for (size_t i = 0; i < JOURNAL_FILES; i++) {
        text_free(&block->output[i]);
    }
}

#include "run/block.h"

#include "app/memory.h"
#include "heuristic/geometric.h"
#include "store/results.h"

#include <stdlib.h>

// A block ends at this many cases, or when the cells that they may touch come to this many, or
// when its different boards have this many. Each solver has a pass of its own over it, so it is
// long enough for a solver to fill the caches with its own tables.
enum { MOST_CASES = 256, MOST_WEIGHT = 1 << 25, MOST_CELLS = 1 << 21, LEAST_BLOCKS = 16 };

static bool advance(BlockReader *reader, Error *error) {
    reader->has_next = reader->left-- > 0;
    return !reader->has_next ||
           case_read(reader->cache.set->spool, &reader->next, &reader->next_strings) ||
           FAIL_UNFINISHED(error, "cannot read back " SCRATCH_NAME);
}

bool block_reader_open(BlockReader *reader, const CaseSet *cases, int64_t skipped, Error *error) {
    *reader = (BlockReader){.cache = {.set = cases},
                            .left = cases->kept,
                            .rule_names = allocate(cases->rule_count, sizeof(char *))};
    for (size_t i = 0; i < cases->rule_count; i++) {
        reader->rule_names[i] = intern(cases->rules[i].name.text);
    }
    bool good = true;
    for (int64_t i = 0; good && i <= skipped; i++) {
        good = advance(reader, error);
    }
    return good;
}

void block_reader_close(BlockReader *reader) {
    graph_cache_free(&reader->cache);
    text_free(&reader->next_strings);
    free(reader->rule_names);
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

static void add_case(const BlockReader *reader, Block *block, Graph *graph) {
    const CaseSet *set = reader->cache.set;
    const Case *each = &reader->next;
    if (block->count == block->capacity) {
        block->capacity = 2 * block->capacity + 1;
        block->cases = reallocate(block->cases, block->capacity, sizeof(BlockCase));
    }
    BlockCase *added = &block->cases[block->count++];
    *added = (BlockCase){.task = {graph_retain(graph), each->start, each->goal, each->expected},
                         .follows = each->follows,
                         .id = keep_string(block, each->id),
                         .map = each->map == NO_MAP ? NULL : &set->maps[each->map],
                         .facts = {.number = each->number,
                                   .line = each->line,
                                   .bucket = each->bucket,
                                   .source = set->sources[each->source].name,
                                   .moves = reader->rule_names[each->rule],
                                   .start = each->start,
                                   .goal = each->goal}};
    if (block->count > 1 && added[-1].task.graph == graph) {
        added->board = added[-1].board;
    } else {
        char name[BOARD_NAME_SIZE];
        shape_name(&graph->board->shape, name);
        added->board = keep_string(block, name);
    }
}

bool block_reader_fill(BlockReader *reader, Block *block, Error *error) {
    // A short file is cut more finely, for every worker to get some, but only between boards.
    const size_t enough = (size_t)(reader->cache.set->kept / LEAST_BLOCKS);
    block->count = 0;
    block->strings.length = 0;
    for (uint64_t weight = 0, cells = 0; reader->has_next;) {
        const bool may_end = block->count > 0 && !reader->next.follows;
        if (may_end && (block->count >= MOST_CASES || weight >= MOST_WEIGHT)) {
            break;
        }
        Graph *graph = graph_cache_get(&reader->cache, &reader->next, error);
        if (!graph) {
            return false;
        }
        const bool new_board =
            block->count == 0 || graph != block->cases[block->count - 1].task.graph;
        cells += new_board ? graph->cell_count : 0;
        if (may_end && new_board && (block->count >= enough || cells > MOST_CELLS)) {
            break;
        }
        add_case(reader, block, graph);
        weight += weight_of(graph, &reader->next);
        if (!advance(reader, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < block->count; i++) {
        block->cases[i].facts.id = block->strings.data + block->cases[i].id;
        block->cases[i].facts.board = block->strings.data + block->cases[i].board;
    }
    return true;
}

void row_note_clear(RowNote *note) {
    free(note->reason);
    path_free(note->path);
    *note = (RowNote){.solver = note->solver};
}

void block_put_results(Block *block) {
    block->output[JOURNAL_RESULTS].length = 0;
    for (const BlockCase *each = block->cases; each < block->cases + block->count; each++) {
        put_results(&block->output[JOURNAL_RESULTS], &each->facts, block->rows + each->first_row,
                    each->row_count);
    }
}

void block_release_graphs(Block *block) {
    for (size_t i = 0; i < block->count; i++) {
        graph_release(block->cases[i].task.graph);
        block->cases[i].task.graph = NULL;
    }
}

void block_clear(Block *block) {
    block_release_graphs(block);
    for (size_t i = 0; i < block->count; i++) {
        free(block->cases[i].fault);
    }
    for (size_t i = 0; i < block->row_count; i++) {
        if (block->notes[i].reason || block->notes[i].shown) {
            row_note_clear(&block->notes[i]);
        }
    }
    block->count = block->row_count = 0;
}

void block_free(Block *block) {
    block_clear(block);
    free(block->cases);
    free(block->rows);
    free(block->notes);
    text_free(&block->strings);
    for (size_t i = 0; i < JOURNAL_FILES; i++) {
        text_free(&block->output[i]);
    }
}

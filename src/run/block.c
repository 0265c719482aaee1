#include "run/block.h"

#include "app/memory.h"
#include "heuristic/geometric.h"
#include "store/results.h"

#include <stdlib.h>

// A block ends at this many cases, or when the cells that they may touch come to this many, or
// when its different boards have this many. Each solver has a pass of its own over it, so it is
// long enough for a solver to fill the caches with its own tables.
enum { MOST_CASES = 256, MOST_WEIGHT = 1 << 25, MOST_CELLS = 1 << 21, LEAST_BLOCKS = 16 };

// A chain goes on in another block once it has more cases than any chain without changes can.
enum { MOST_CHAINED_CASES = MAX_FOLLOWERS + 1, MOST_CHAINED_CHANGES = 1 << 20 };

static bool advance(BlockReader *reader, Error *error) {
    reader->has_next = reader->left-- > 0;
    return !reader->has_next ||
           case_read(reader->cache.set->spool, &reader->next, &reader->next_strings,
                     &reader->next_changes) ||
           FAIL_UNFINISHED(error, "cannot read back " SCRATCH_NAME);
}

bool block_reader_open(BlockReader *reader, const CaseSet *cases, int64_t skipped, Error *error) {
    *reader = (BlockReader){.cache = {.set = cases},
                            .left = cases->kept,
                            .rule_names = allocate(cases->rule_count, sizeof(char *))};
    for (size_t i = 0; i < cases->rule_count; i++) {
        reader->rule_names[i] = intern(cases->rules[i].name.text);
    }
    // A chain that was cut is played again from its start.
    off_t chain_offset = 0;
    bool good = true;
    for (int64_t i = 0; good && skipped > 0 && i <= skipped; i++) {
        const off_t offset = ftello(cases->spool);
        good = advance(reader, error);
        const bool starts_chain = !reader->has_next || !reader->next.follows;
        chain_offset = starts_chain ? offset : chain_offset;
        reader->replayed = starts_chain ? 0 : reader->replayed + 1;
    }
    reader->left = cases->kept - skipped + reader->replayed;
    return good &&
           (fseeko(cases->spool, chain_offset, SEEK_SET) == 0 ||
            FAIL_UNFINISHED(error, "cannot read back " SCRATCH_NAME)) &&
           advance(reader, error);
}

void block_reader_close(BlockReader *reader) {
    graph_cache_free(&reader->cache);
    text_free(&reader->next_strings);
    free(reader->rule_names);
    free(reader->next_changes.items);
    graph_release(reader->written);
    board_release(reader->changed);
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

static void set_written(BlockReader *reader, Graph *graph) {
    graph_release(reader->written);
    reader->written = graph;
}

// Borrowed until the next call. A block that goes on with a chain starts from the board as it
// stands, so that it can be shown without the blocks before it.
static Graph *next_graph(BlockReader *reader, bool starts_block, Error *error) {
    const Case *each = &reader->next;
    const Rule *rule = &reader->cache.set->rules[each->rule];
    if (!each->keeps_board) {
        return graph_cache_get(&reader->cache, each, error);
    }
    if (starts_block && reader->changed) {
        Board *board = require_memory(board_as_it_stands(reader->changed));
        set_written(reader, require_memory(graph_create(board, rule)));
        board_release(board);
    } else if (strcmp(rule->name.text, reader->written->rule.name.text) != 0) {
        set_written(reader, require_memory(graph_create(reader->written->board, rule)));
    }
    return reader->written;
}

// Gives the board as the next case has it.
static const Board *make_changes(BlockReader *reader, Graph *graph) {
    const Case *each = &reader->next;
    if (graph != reader->written) {
        set_written(reader, graph_retain(graph));
    }
    if (!each->keeps_board && reader->changed) {
        board_release(reader->changed);
        reader->changed = NULL;
    }
    if (each->changes.count > 0) {
        reader->changed = reader->changed ? reader->changed : board_copy_to_change(graph->board);
        if (!reader->changed || !board_change(reader->changed, each->changes)) {
            out_of_memory();
        }
    }
    return reader->changed ? reader->changed : graph->board;
}

static void add_case(BlockReader *reader, Block *block, Graph *graph) {
    const CaseSet *set = reader->cache.set;
    const Case *each = &reader->next;
    const Board *board = make_changes(reader, graph);
    if (block->count == block->capacity) {
        block->capacity = 2 * block->capacity + 1;
        block->cases = reallocate(block->cases, block->capacity, sizeof(BlockCase));
    }
    BlockCase *added = &block->cases[block->count++];
    *added =
        (BlockCase){.task = {graph_retain(graph), each->start, each->goal, each->expected,
                             .follows = each->follows, .is_changing = reader->changed != NULL,
                             .changes = each->changes},
                    .keeps_board = each->keeps_board,
                    .ends_are_free = board_ends_are_free(board, each->start, each->goal),
                    .shape = board->shape,
                    .notation = {set->options.origin, each->chess},
                    .first_change = block->changes.count,
                    .id = keep_string(block, each->id),
                    .map = each->map == NO_MAP || reader->changed ? NULL : &set->maps[each->map],
                    .facts = {.number = each->number,
                              .line = each->line,
                              .bucket = each->bucket,
                              .source = set->sources[each->source].name,
                              .moves = reader->rule_names[each->rule],
                              .start = each->start,
                              .goal = each->goal}};
    for (size_t i = 0; i < each->changes.count; i++) {
        change_list_add(&block->changes, each->changes.items[i]);
    }
    if (block->count > 1 && shape_equal(&added[-1].shape, &board->shape)) {
        added->board = added[-1].board;
    } else {
        char name[BOARD_NAME_SIZE];
        shape_name(&board->shape, name);
        added->board = keep_string(block, name);
    }
}

// The cases before a board's first change are on the solver's own copy too, as it keeps its state.
static void finish_cases(const BlockReader *reader, Block *block) {
    const Shape *last = block->count > 0 ? &block->cases[block->count - 1].shape : NULL;
    bool may_change =
        last && block->is_cut && reader->next.keeps_board && check_can_change(last, &(Error){0});
    block->has_chains = block->is_cut;
    for (size_t i = block->count; i-- > 0;) {
        BlockCase *each = &block->cases[i];
        block->has_chains |= each->task.follows;
        each->facts.id = block->strings.data + each->id;
        each->facts.board = block->strings.data + each->board;
        each->task.changes.items =
            each->task.changes.count > 0 ? block->changes.items + each->first_change : NULL;
        each->task.is_changing |= may_change;
        may_change = each->task.is_changing && each->keeps_board;
    }
}

bool block_reader_fill(BlockReader *reader, Block *block, Error *error) {
    // A short file is cut more finely, for every worker to get some, but only between boards.
    const size_t enough = (size_t)(reader->cache.set->kept / LEAST_BLOCKS);
    block->count = block->strings.length = block->changes.count = 0;
    // `chain` is the index of the latest chain's first case.
    for (uint64_t weight = 0, cells = 0, chain = 0; reader->has_next;) {
        const bool may_end = block->count > 0 && !reader->next.follows;
        chain = may_end ? block->count : chain;
        if (may_end
                ? block->count >= MOST_CASES || weight >= MOST_WEIGHT ||
                      block->cases[0].task.follows
                : block->count > 0 && (block->count - chain >= MOST_CHAINED_CASES ||
                                       block->changes.count - block->cases[chain].first_change >=
                                           MOST_CHAINED_CHANGES)) {
            break;
        }
        Graph *graph = next_graph(reader, block->count == 0, error);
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
    block->is_cut = reader->has_next && reader->next.follows;
    block->is_replayed = reader->replayed > 0;
    reader->replayed -= LEAST(reader->replayed, (int64_t)block->count);
    finish_cases(reader, block);
    return true;
}

Task block_case_as_it_stands(const Block *block, const BlockCase *each) {
    Task task = {graph_retain(each->task.graph), each->task.start, each->task.goal,
                 .expected = each->task.expected};
    if (!each->task.is_changing) {
        return task;
    }
    const BlockCase *first = each;
    while (first->keeps_board && first > block->cases) {
        first--;
    }
    Board *changed = require_memory(board_copy_to_change(first->task.graph->board));
    for (; first <= each; first++) {
        task.changes = first->task.changes.count > 0 ? first->task.changes : task.changes;
        if (!board_change(changed, first->task.changes)) {
            out_of_memory();
        }
    }
    Board *board = require_memory(board_as_it_stands(changed));
    graph_release(task.graph);
    task.graph = require_memory(graph_create(board, &each->task.graph->rule));
    board_release(board);
    board_release(changed);
    return task;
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
    free(block->changes.items);
    text_free(&block->strings);
    for (size_t i = 0; i < JOURNAL_FILES; i++) {
        text_free(&block->output[i]);
    }
}

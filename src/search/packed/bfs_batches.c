// Breadth-first search under any dense rule, with no branch on what it finds. For a batch of cells
// it first lists the successors that were unseen, and then marks and queues them in the same order.
#include "search/packed/packed.h"

#include <string.h>

enum { BATCH = 64, LEAST_CELLS = 128, MARK_BITS = 16 };

static bool prepare(Search *search) {
    PackedMemory *memory = search->packed;
    successor_sets_prepare(&memory->successors, search->graph);
    memory->lists[0].size = memory->lists[1].size = 0;
    return marked_cells_prepare(&memory->marked, search->graph, &search->budget);
}

// Taking `seen` from a lower mark sets every bit above a mark's own.
ALWAYS_INLINE uint32_t unseen_moves(const uint16_t *mark, const Cell *steps, uint32_t seen) {
    uint32_t unseen = 0;
#pragma GCC unroll 8
    for (int32_t move = 0; move < MAX_MOVES; move++) {
        unseen |= (mark[steps[move]] - seen) & UINT32_C(1) << (MARK_BITS + move);
    }
    return unseen >> MARK_BITS;
}

ALWAYS_INLINE size_t queue_unseen(const uint32_t *first, const uint32_t *end, uint16_t *marks,
                                  uint32_t seen, uint32_t *queue, size_t count) {
    for (const uint32_t *successor = first; successor < end; successor++) {
        const uint32_t cell = *successor / MAX_MOVES;
        const uint32_t before = marks[cell];
        const uint32_t above_seen = before - seen;
        const uint32_t if_new = above_seen >> MARK_BITS;
        marks[cell] = (uint16_t)(before + ((*successor % MAX_MOVES - above_seen) & if_new));
        queue[count] = cell;
        count += if_new & 1;
    }
    return count;
}

static void answer_with_path(Search *search, const uint16_t *marks, size_t depth) {
    const Graph *graph = search->graph;
    if (!buffer_reserve(search->path, (depth + 1) * sizeof(Point), &search->budget)) {
        search_stop(search, -1);
        return;
    }
    Point *points = search->path->data;
    points[depth] = search->goal;
    Cell cell = graph_cell(graph, search->goal);
    for (size_t i = depth; i > 0; i--) {
        const size_t index = marks[cell] % MAX_MOVES;
        const Move *move = &graph->rule.moves[index];
        points[i - 1] = (Point){points[i].x - move->offset.x, points[i].y - move->offset.y};
        search->cost += move->length;
        cell -= graph->steps[index];
    }
    search->answer.path = path_of(points, depth + 1);
    packed_finish(search);
}

static void bfs_batches(Search *search) {
    const Graph *graph = search->graph;
    PackedMemory *memory = search->packed;
    Metrics *metrics = &search->answer.metrics;
    const uint16_t seen = marked_cells_begin(&memory->marked);
    uint16_t *marks = memory->marked.pages + graph->margin;
    Cell steps[MAX_MOVES];
    memcpy(steps, graph->steps, sizeof steps);
    const uint32_t goal = (uint32_t)graph_cell(graph, search->goal);
    const uint32_t *level = &(const uint32_t){(uint32_t)graph_cell(graph, search->start)};
    marks[level[0]] = seen;
    for (size_t depth = 0, count = 1; count > 0; depth++) {
        Buffer *next = &memory->lists[depth % 2];
        const size_t allowed = LEAST(count, (uint64_t)(search->max_expansions - metrics->expanded));
        size_t next_count = 0;
        size_t done = 0;
        int64_t generated = 0;
        while (done < allowed && level[done] != goal &&
               buffer_reserve(next, (next_count + LEAST(count, BATCH) * MAX_MOVES) * sizeof *level,
                              &search->budget)) {
            uint32_t successors[BATCH * MAX_MOVES];
            uint32_t *end = successors;
            for (const size_t last = LEAST(done + BATCH, allowed);
                 done < last && level[done] != goal; done++) {
                const uint32_t cell = level[done];
                const uint32_t legal = graph->forward[cell];
                generated += move_counts[legal];
                end = successor_sets_list(&memory->successors, cell,
                                          legal & unseen_moves(marks + cell, steps, seen), end);
            }
            if (done == count || level[done] != goal) {
                next_count = queue_unseen(successors, end, marks, seen, next->data, next_count);
            }
        }
        metrics->expanded += (int64_t)done;
        metrics->generated += generated;
        if (done < count) {
            if (level[done] == goal) {
                metrics->necessary = metrics->expanded - (int64_t)done;
                answer_with_path(search, marks, depth);
            } else {
                search_stop(search, metrics->expanded);
            }
            return;
        }
        level = next->data;
        count = next_count;
    }
}

// On four neighbours, or with levels of a few cells, it is as quick to go cell by cell.
static bool suits_batches(const Search *search) {
    return search_is_unwatched(search) && search->graph->cell_count >= LEAST_CELLS &&
           !(search->graph->traits & TRAIT_GRID4);
}

const Kernel packed_bfs_batches[] = {
    KERNEL(bfs_batches, .needs = TRAIT_DENSE, .suits = suits_batches, .prepare = prepare), {0}};

// Breadth-first search, cell by cell. It keeps two levels, and no costs.
#include "search/packed/packed.h"

ALWAYS_INLINE void breadth_first(Search *search, const bool dense, const MoveSet moves) {
    PackedMemory *memory = search->packed;
    Metrics *metrics = &search->answer.metrics;
    const GraphView view = view_of(search->graph, &memory->nodes);
    const Cell goal = graph_cell(search->graph, search->goal);
    const uint64_t seen = memory->nodes.top;
    const int64_t max_expansions = search->max_expansions;
    int64_t expanded = 0;
    int64_t generated = 0;
    const Cell first_level[] = {graph_cell(search->graph, search->start)};
    const Cell *level = first_level;
    *view_node(&view, level[0], dense) = seen;
    for (size_t depth = 0, count = 1; count > 0; depth++) {
        Buffer *next = &memory->lists[depth % 2];
        size_t next_count = 0;
        const int64_t shallower = expanded;
        for (size_t i = 0; i < count; i++) {
            const Cell cell = level[i];
            if (UNLIKELY(cell == goal || expanded == max_expansions ||
                         !buffer_reserve(next, (next_count + MAX_MOVES) * sizeof(Cell),
                                         &search->budget) ||
                         !nodes_make_room(view.nodes, &search->budget, dense))) {
                if (cell == goal) {
                    metrics->necessary = shallower;
                    packed_succeed(search);
                } else {
                    search_stop(search, expanded);
                }
                next_count = 0;
                break;
            }
            const uint32_t legal = view_moves(&view, cell, dense);
            expanded++;
            generated += move_counts[legal];
            Cell *successors = next->data;
            for (uint32_t unseen = view_below(&view, cell, legal, seen, seen, dense, moves);
                 unseen;) {
                const int32_t move = moves_take(&unseen);
                *view_node(&view, cell + view.steps[move], dense) = seen + (uint64_t)move;
                successors[next_count++] = cell + view.steps[move];
            }
        }
        level = next->data;
        count = next_count;
    }
    metrics->expanded = expanded;
    metrics->generated = generated;
}

INSTANCE(bfs_grid4, breadth_first, true, MOVES_GRID4)
INSTANCE(bfs_dense, breadth_first, true, MOVES_ANY)
INSTANCE(bfs_hashed, breadth_first, false, MOVES_ANY)

#define BFS(function, traits) \
    KERNEL(function, .needs = (traits), .suits = search_is_unwatched, .prepare = packed_prepare)

const Kernel packed_bfs[] = {BFS(bfs_grid4, TRAIT_DENSE | TRAIT_GRID4),

                             BFS(bfs_dense, TRAIT_DENSE),
                             BFS(bfs_hashed, 0),
                             {0}};

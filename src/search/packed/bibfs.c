// Breadth-first search from both ends; general/bibfs.c says why the first contact will do.
#include "search/packed/packed.h"

typedef struct {
    Buffer *level;
    size_t count;
    const uint8_t *legal;
    uint64_t mark;  // NODE_FLAG on the goal's side
    uint64_t depth; // of the level; kept only for an observer
} Side;

static void observe(const Search *search, const Side *side, Cell cell, EventKind kind) {
    const Graph *graph = search->graph;
    const Cost move = (Cost)graph->rule.shortest * graph->shares * graph->least_weight;
    const Cost g = move * (side->depth + (kind == CELL_OPENED));
    search_observe(search,
                   (SearchEvent){g, 0, graph_point(graph, cell), kind, side->mark != 0, {0, 0}});
}

static void join(Search *search, Cell from_start, Cell from_goal) {
    const Graph *graph = search->graph;
    if (packed_trace(search, graph_point(graph, from_start), search->start)) {
        search_reverse_path(search);
        if (packed_trace(search, graph_point(graph, from_goal), search->goal)) {
            search->cost += graph->rule.shortest;
            packed_finish(search);
        }
    }
}

// Puts the side's next level into `spare` and swaps the two. False once the search has ended.
ALWAYS_INLINE bool advance(Search *search, Side *side, Buffer **spare, const bool dense,
                           const bool watched) {
    Metrics *metrics = &search->answer.metrics;
    GraphView view = view_of(search->graph, &search->packed->nodes);
    view.legal = side->legal;
    const uint64_t seen = view.nodes->top;
    Buffer *next = *spare;
    size_t count = 0;
    for (size_t i = 0; i < side->count; i++) {
        if (metrics->expanded == search->max_expansions ||
            !nodes_make_room(view.nodes, &search->budget, dense) ||
            !buffer_reserve(next, (count + MAX_MOVES) * sizeof(Cell), &search->budget)) {
            search_stop(search, metrics->expanded);
            return false;
        }
        const Cell cell = ((const Cell *)side->level->data)[i];
        uint32_t legal = view_moves(&view, cell, dense);
        if (watched) {
            observe(search, side, cell, CELL_EXPANDED);
        }
        metrics->expanded++;
        metrics->generated += move_counts[legal];
        while (legal) {
            const int32_t move = moves_take(&legal);
            const Cell to = cell + view.steps[move];
            uint64_t *node = view_node(&view, to, dense);
            const uint64_t word = *node;
            if (UNLIKELY((word & ~(uint64_t)NODE_MOVE) == seen + (side->mark ^ NODE_FLAG))) {
                join(search, side->mark ? to : cell, side->mark ? cell : to);
                return false;
            }
            *node = word < seen ? seen + side->mark + (uint64_t)move : word;
            ((Cell *)next->data)[count] = to;
            count += word < seen;
            if (watched && word < seen) {
                observe(search, side, to, CELL_OPENED);
            }
        }
    }
    side->depth += watched;
    *spare = side->level;
    side->level = next;
    side->count = count;
    return count > 0;
}

ALWAYS_INLINE void from_both_ends(Search *search, const bool dense, const bool watched) {
    const Graph *graph = search->graph;
    PackedMemory *memory = search->packed;
    Nodes *nodes = &memory->nodes;
    if (point_equal(search->start, search->goal)) {
        packed_succeed(search);
        return;
    }
    Side sides[] = {{&memory->lists[0], 1, graph->forward, 0, 0},
                    {&memory->lists[1], 1, graph->backward, NODE_FLAG, 0}};
    Buffer *spare = &memory->lists[2];
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (!buffer_reserve(sides[i].level, sizeof(Cell), &search->budget)) {
            search_stop(search, -1);
            return;
        }
        const Cell end = graph_cell(graph, i == 0 ? search->start : search->goal);
        *(Cell *)sides[i].level->data = end;
        *node_at(nodes, nodes->words, end, dense) = nodes->top + sides[i].mark;
    }
    for (bool running = true; running;) {
        Side *side = &sides[sides[1].count < sides[0].count];
        running = advance(search, side, &spare, dense, watched);
    }
}

INSTANCE(bibfs_dense, from_both_ends, true, false)
INSTANCE(bibfs_hashed, from_both_ends, false, false)
INSTANCE(bibfs_watched, from_both_ends, search->graph->dense, true)

#define BIBFS(function, traits, condition) \
    KERNEL(function, .needs = TRAIT_OPPOSITES | TRAIT_EQUAL_COSTS | (traits), \
           .suits = (condition), .prepare = packed_prepare)

const Kernel packed_bibfs[] = {BIBFS(bibfs_dense, TRAIT_DENSE, search_is_unwatched),
                               BIBFS(bibfs_hashed, 0, search_is_unwatched),
                               BIBFS(bibfs_watched, 0, NULL),
                               {0}};

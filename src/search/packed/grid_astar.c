// A* on a plain grid, under a heuristic whose deltas of f can be looked up. It computes no h.
#include "search/packed/open_lanes.h"
#include "search/packed/packed.h"

enum {
    // The limits are checked once in a stretch of expansions, which grows with the search.
    SHORTEST_STRETCH = 16,
    LONGEST_STRETCH = 256,
    // With coordinates of 16 bits, a cell times 2^this / stride, rounded up, gives its row exactly.
    ROW_SHIFT = 46
};

typedef struct {
    GraphView view;
    const DeltaTable *deltas;
    uint64_t diagonal; // its length, in the scale of a node's word
    uint64_t row_factor;
    Point goal;
} Grid;

// Each move has a branch of its own. On a grid those follow patterns that a processor learns, and
// it can then start on the next cell before this one's neighbours have been read.
ALWAYS_INLINE void insert_successors(const Grid *grid, Lanes *lanes, LaneEntry entry,
                                     uint32_t legal, const MoveSet moves) {
    const uint32_t cell = (uint32_t)entry;
    uint64_t *word = grid->view.words + cell;
    const uint64_t rank = node_rank(*word);
    const int64_t y = (int64_t)(cell * grid->row_factor >> ROW_SHIFT);
    const Point at = {(int32_t)(cell - y * grid->view.stride), (int32_t)y};
    const uint8_t *lane_of = grid->deltas->by_region[delta_region(at, grid->goal)];
    *word |= NODE_FLAG;
    legal &= moves == MOVES_GRID4 ? 0xfU : 0xffU;
#pragma GCC unroll 8
    for (int32_t move = 0; move < MAX_MOVES; move++) {
        const Cell step = view_step(&grid->view, move, moves);
        const uint64_t reached = rank - (move < 4 ? LENGTH_STEP << NODE_SHIFT : grid->diagonal);
        if (legal >> move & 1 && word[step] < reached) {
            word[step] = reached + (uint64_t)move;
            *lanes->tails[lane_of[move]]++ = entry + (uint64_t)step;
        }
    }
}

// Gives the count of expansions at which to come back, or -1 at a limit.
static int64_t next_check(Search *search, Lanes *lanes, int64_t expanded) {
    const int64_t stretch = LEAST(GREATEST(expanded, SHORTEST_STRETCH), LONGEST_STRETCH);
    return expanded < search->max_expansions &&
                   lanes_make_room(lanes, (size_t)stretch * MAX_MOVES, &search->budget)
               ? LEAST(expanded + stretch, search->max_expansions)
               : -1;
}

ALWAYS_INLINE void grid_astar(Search *search, const MoveSet moves) {
    const Graph *graph = search->graph;
    PackedMemory *memory = search->packed;
    const Grid grid = {view_of(graph, &memory->nodes),
                       f_deltas_of(&memory->f_deltas, &search->estimator),
                       graph->rule.moves[4].length << NODE_SHIFT,
                       (UINT64_C(1) << ROW_SHIFT) / (uint64_t)graph->stride + 1, search->goal};
    const uint32_t start = (uint32_t)graph_cell(graph, search->start);
    const uint32_t goal = (uint32_t)graph_cell(graph, search->goal);
    estimator_aim(&search->estimator, &search->start, search->goal);
    search->h_start = estimate_unscaled(&search->estimator, search->start);
    Lanes lanes = {.memory = &memory->lists[0], .spare = &memory->lists[1]};
    int64_t expanded = 0;
    int64_t generated = 0;
    int64_t below_f = 0;
    int64_t check = next_check(search, &lanes, 0);
    if (check < 0) {
        search_stop(search, 0);
        return;
    }
    grid.view.words[start] = memory->nodes.top;
    *lanes.tails[0]++ = start;
    bool found = false;
    for (uint32_t f = 0;;) {
        if (lanes_stack_is_empty(&lanes)) {
            const uint32_t last_f = f;
            if (!lanes_take_run(&lanes, grid.deltas->values, grid.view.words, &f)) {
                break;
            }
            below_f = f == last_f ? below_f : expanded;
            continue;
        }
        const LaneEntry entry = *--lanes.tails[0];
        found = (uint32_t)entry == goal;
        if (UNLIKELY(found ||
                     (expanded == check && (check = next_check(search, &lanes, expanded)) < 0))) {
            break;
        }
        const uint32_t legal = grid.view.legal[(uint32_t)entry];
        expanded++;
        generated += move_counts[legal];
        insert_successors(&grid, &lanes, entry, legal, moves);
    }
    search->answer.metrics.expanded = expanded;
    search->answer.metrics.generated = generated;
    if (found) {
        search->answer.metrics.necessary = below_f;
        packed_succeed(search);
    } else if (check < 0) {
        search_stop(search, expanded);
    }
}

INSTANCE(lanes_grid8, grid_astar, MOVES_GRID8)
INSTANCE(lanes_grid4, grid_astar, MOVES_GRID4)

static bool suits_lanes(const Search *search) {
    return packed_order_is_plain(search) && search->estimator.heuristic->linear_by_eighths &&
           f_deltas_of(&search->packed->f_deltas, &search->estimator)->fits;
}

// Another solver may have taken the table's place, and to make it is no part of a search's time.
static bool prepare(Search *search) {
    f_deltas_of(&search->packed->f_deltas, &search->estimator);
    return packed_prepare(search);
}

#define LANES(function, traits) \
    KERNEL(function, .needs = TRAIT_TWO_COSTS | TRAIT_MAP_SIZED | (traits), .suits = suits_lanes, \
           .prepare = prepare)

const Kernel packed_grid_astar[] = {
    LANES(lanes_grid8, TRAIT_GRID8), LANES(lanes_grid4, TRAIT_GRID4), {0}};

// A* and greedy search: one loop, compiled once for each variant that is worth its own code.
#include "heuristic/geometric.h"
#include "heuristic/hexagon.h"
#include "heuristic/landmarks.h"
#include "search/packed/open_list.h"
#include "search/packed/open_mixed.h"
#include "search/packed/packed.h"
#include "search/packed/weights.h"

enum {
    // Past this size, real-valued estimates crowd the ring's buckets, and rounding can cost them a
    // unit of consistency.
    MOST_RING_SIDE_FOR_REAL_VALUES = 2048,
    // Past this ratio of the dearest move to the cheapest, all estimates crowd them.
    MOST_RING_COST_RATIO = 128,
    MOST_CELLS_FOR_A_LIST = 64
};

// What a move's price depends on.
typedef enum { PRICE_LENGTH, PRICE_TWO_CELLS, PRICE_FOUR_CELLS } Pricing;

// Only the ring needs a consistent heuristic, and knows no weights, reopening or greed.
typedef enum { OPEN_RING, OPEN_MIXED, OPEN_LIST, OPEN_HEAP, OPEN_DEEP_HEAP } OpenList;

// Constant in each instance of the loop.
typedef struct {
    bool dense;
    OpenList open;
    MoveSet moves;
    Pricing pricing;
    EstimateFunction *estimate;
    void (*prefetch)(const Estimator *estimator, Cell cell); // optional; of what `estimate` reads
    bool is_plain; // h has no weight, and can neither fail nor come near overflowing
} Variant;

typedef struct {
    Search *search;
    GraphView view;
    Estimator estimator;
    Point offsets[MAX_MOVES];
    uint64_t lengths[MAX_MOVES]; // in the scale of a node's word
    const uint16_t *weights;
    uint32_t own_share; // of the cell that a move leaves, in its price
    uint32_t shift;
    uint64_t top;
    uint64_t floor;
    Ordering ordering;
    Ring ring;
    Window window;
    Heap heap;
    List list;
} Loop;

static inline uint64_t saturated(Cost cost) {
    return cost < INT64_MAX ? (uint64_t)cost : INT64_MAX;
}

ALWAYS_INLINE bool is_greedy(const Loop *loop, const Variant variant) {
    return variant.open > OPEN_LIST && loop->ordering.greedy;
}

ALWAYS_INLINE bool insert(Loop *loop, Point at, Cell cell, uint64_t word, Cost h,
                          const Variant variant) {
    const uint64_t g = node_cost(loop->top, word);
    if (variant.open == OPEN_RING) {
        return ring_insert(&loop->ring, (Entry){g + (uint64_t)h, word, at, 0}, cell,
                           variant.pricing == PRICE_LENGTH ? RING_SHIFT : loop->shift,
                           &loop->search->budget);
    }
    const double weight = loop->ordering.weight;
    const uint64_t weighted =
        variant.is_plain
            ? (uint64_t)h
            : saturated(weight == 1 ? h : cost_round(weight * (double)(int64_t)saturated(h)));
    const Entry entry = {is_greedy(loop, variant) ? weighted
                         : variant.is_plain       ? g + weighted
                                                  : saturated(g + weighted),
                         word, at, 0};
    Budget *budget = &loop->search->budget;
    return (variant.is_plain || loop->search->fault.status == STATUS_OK) &&
           (variant.open == OPEN_MIXED
                ? mixed_insert(&loop->ring, &loop->window, &loop->heap, entry, budget)

            : variant.open == OPEN_LIST
                ? list_insert(&loop->list, entry, budget)
                : heap_insert(&loop->heap, entry, budget, variant.open == OPEN_DEEP_HEAP));
}

// Fills the word that each move would give its cell, and returns the moves that improve on it.
ALWAYS_INLINE uint32_t price_moves(const Loop *loop, Cell cell, uint64_t rank,
                                   uint64_t reached[MAX_MOVES], const Variant variant) {
    const uint16_t *weight = loop->weights + cell;
    const uint64_t *word = loop->view.words + cell;
    const uint64_t own = weight[0];
    uint32_t cheaper = 0;
#pragma GCC unroll 8
    for (int32_t move = MAX_MOVES - 1; move >= 0; move--) {
        const Cell step = view_step(&loop->view, move, variant.moves);
        uint64_t shares = weight[step] + own * loop->own_share;
        if (variant.pricing == PRICE_FOUR_CELLS) {
            const Cell across = move < 6 ? 1 : -1;
            shares = weight[step] + own;
            shares += move < 4 ? shares : (uint64_t)weight[across] + weight[step - across];
        }
        reached[move] = rank - shares * loop->lengths[move];
        const bool unseen_only = is_greedy(loop, variant);
        cheaper =
            cheaper + cheaper + (word[step] < (unseen_only ? loop->floor + 1 : reached[move]));
    }
    return cheaper;
}

ALWAYS_INLINE uint32_t cheaper_moves(const Loop *loop, Cell cell, uint64_t rank, uint32_t legal,
                                     const Variant variant) {
    const bool unseen_only = is_greedy(loop, variant);
    const uint64_t first_four = unseen_only ? loop->floor + 1 : rank - (LENGTH_STEP << NODE_SHIFT);
    const uint64_t last_four = unseen_only ? first_four : rank - loop->lengths[4];
    return view_below(&loop->view, cell, legal, first_four, last_four, variant.dense,
                      variant.moves);
}

// A search tends to go on as it was going, so this is asked for the cell one move past a successor.
ALWAYS_INLINE void prefetch_cell(const Loop *loop, Cell cell, const Variant variant) {
    __builtin_prefetch(loop->view.words + cell);
    if (variant.pricing != PRICE_LENGTH) {
        __builtin_prefetch(loop->weights + cell);
    }
    if (variant.prefetch) {
        variant.prefetch(&loop->estimator, cell);
    }
}

// `rank` is that of the word which the move gives its cell.
ALWAYS_INLINE bool insert_successor(Loop *loop, Point from, Cell cell, int32_t move, uint64_t rank,
                                    const Variant variant) {
    uint64_t *node = view_node(&loop->view, cell, variant.dense);
    const uint64_t expanded_before =
        variant.open == OPEN_RING ? 0 : *node & NODE_FLAG & -(uint64_t)(*node > loop->floor);
    if (expanded_before && !loop->ordering.reopen) {
        return true;
    }
    const Point to = {from.x + loop->offsets[move].x, from.y + loop->offsets[move].y};
    const Cost h = variant.estimate(&loop->estimator, to);
    if (variant.dense) {
        prefetch_cell(loop, cell + loop->view.steps[move], variant);
    }
    *node = rank + (uint64_t)move + expanded_before;
    return insert(loop, to, cell, *node, h, variant);
}

// With a branch for each move, as in grid_astar.c. That pays for its code only in one variant.
ALWAYS_INLINE bool insert_move_by_move(Loop *loop, const Entry *from, Cell cell, uint32_t legal,
                                       const Variant variant) {
#pragma GCC unroll 8
    for (int32_t move = 0; move < MAX_MOVES; move++) {
        const Cell next = cell + view_step(&loop->view, move, variant.moves);
        const uint64_t reached = node_rank(from->word) - loop->lengths[move & 4];
        if (legal >> move & 1 && loop->view.words[next] < reached &&
            !insert_successor(loop, from->at, next, move, reached, variant)) {
            return false;
        }
    }
    return true;
}

ALWAYS_INLINE bool insert_successors(Loop *loop, const Entry *from, Cell cell, uint32_t legal,
                                     const Variant variant) {
    if (variant.open == OPEN_MIXED && variant.moves == MOVES_GRID8) {
        return insert_move_by_move(loop, from, cell, legal, variant);
    }
    const uint64_t rank = node_rank(from->word);
    const bool priced = variant.pricing != PRICE_LENGTH;
    uint64_t reached[MAX_MOVES];
    uint32_t cheaper = priced ? price_moves(loop, cell, rank, reached, variant) & legal
                              : cheaper_moves(loop, cell, rank, legal, variant);
    while (cheaper) {
        const int32_t move = moves_take(&cheaper);
        if (!insert_successor(loop, from->at, cell + loop->view.steps[move], move,
                              priced ? reached[move] : rank - loop->lengths[move], variant)) {
            return false;
        }
    }
    return true;
}

static Cost dearest_move(const Graph *graph) {
    return (Cost)graph->rule.longest * graph->most_weight * graph->shares;
}

ALWAYS_INLINE bool begin(Loop *loop, Search *search, const Variant variant) {
    PackedMemory *memory = search->packed;
    const Graph *graph = search->graph;
    estimator_aim(&search->estimator, &search->start, search->goal);
    loop->search = search;
    loop->view = view_of(graph, &memory->nodes);
    loop->estimator = search->estimator;
    for (int32_t move = 0; move < MAX_MOVES; move++) {
        loop->offsets[move] = graph->rule.moves[move].offset;
        loop->lengths[move] = graph->rule.moves[move].length << NODE_SHIFT;
    }
    const bool priced = variant.pricing != PRICE_LENGTH;
    loop->weights = priced ? weights_in(search->table, graph) : NULL;
    loop->own_share = graph->shares > 1;
    loop->shift = priced ? ring_shift(dearest_move(graph)) : RING_SHIFT;
    loop->top = memory->nodes.top;
    loop->floor = memory->nodes.floor;
    loop->ordering = search->ordering;
    const Cost h = estimate_cost(&search->estimator, search->start);
    search->h_start = LEAST(h, graph->saturation);
    loop->ring = ring_open(&memory->lists[0], &memory->buckets, (uint64_t)h, loop->shift);
    // Where f may fall too, the ring spans twice as much.
    loop->window = (Window){.shift = LEAST(loop->shift + 1, MOST_RING_SHIFT)};
    loop->heap = heap_open(&memory->lists[1], search->ordering.ties);
    loop->list = (List){.memory = &memory->lists[1]};
    const Cell start = graph_cell(graph, search->start);
    *view_node(&loop->view, start, variant.dense) = loop->top;
    return insert(loop, search->start, start, loop->top, h, variant);
}

ALWAYS_INLINE bool take(Loop *loop, Entry *entry, Cell *cell, const Variant variant) {
    if (variant.open == OPEN_RING) {
        if (!ring_take(&loop->ring, entry, cell)) {
            return false;
        }
        if (variant.dense) {
            view_prefetch(&loop->view, ring_peek(&loop->ring)->cell, variant.moves);
        }
        return true;
    }
    if (variant.open == OPEN_MIXED ? !mixed_take(&loop->ring, &loop->window, &loop->heap, entry)
        : variant.open == OPEN_LIST
            ? !list_take(&loop->list, entry)
            : !heap_take(&loop->heap, entry, variant.open == OPEN_DEEP_HEAP)) {
        return false;
    }
    *cell = entry->at.y * loop->view.stride + entry->at.x;
    if (variant.open == OPEN_MIXED) {
        const Point next = ring_peek(&loop->ring)->at;
        view_prefetch(&loop->view, next.y * loop->view.stride + next.x, variant.moves);
    }
    return true;
}

ALWAYS_INLINE void best_first(Search *search, const Variant variant) {
    Loop loop;
    const Cell goal = graph_cell(search->graph, search->goal);
    const int64_t max_expansions = search->max_expansions;
    int64_t expanded = 0;
    int64_t generated = 0;
    int64_t reopened = 0;
    int64_t below_last_f = 0;
    uint64_t last_f = 0;
    bool running = begin(&loop, search, variant);
    bool found = false;
    Entry entry;
    Cell cell = 0;
    while (running && take(&loop, &entry, &cell, variant)) {
        uint64_t *node = view_node(&loop.view, cell, variant.dense);
        if (*node != entry.word) {
            continue;
        }
        below_last_f = entry.f == last_f ? below_last_f : expanded;
        last_f = entry.f;
        found = cell == goal;
        if (UNLIKELY(found || expanded == max_expansions)) {
            running = found;
            break;
        }
        if (variant.open != OPEN_RING) {
            reopened += (*node & NODE_FLAG) != 0;
            *node |= NODE_FLAG;
        }
        const uint32_t legal = view_moves(&loop.view, cell, variant.dense);
        expanded++;
        generated += move_counts[legal];
        running = nodes_make_room(loop.view.nodes, &search->budget, variant.dense) &&
                  insert_successors(&loop, &entry, cell, legal, variant);
    }
    if (variant.open <= OPEN_MIXED) {
        buckets_clear(loop.ring.buckets);
    }
    Metrics *metrics = &search->answer.metrics;
    metrics->expanded = expanded;
    metrics->generated = generated;
    metrics->reopened = reopened;
    if (found) {
        metrics->necessary = search_f_never_falls(search) ? below_last_f : ABSENT;
        packed_succeed(search);
    } else if (!running) {
        search_stop(search, expanded);
    }
}

static inline Cost estimate_scaled_octile(const Estimator *estimator, Point from) {
    return octile_distance(from, estimator->goal, estimator->step, estimator->diagonal) *
           estimator->scale;
}

static inline Cost estimate_axial(const Estimator *estimator, Point from) {
    return (Cost)hexagon_steps(TILING_HEX_AXIAL, 0, from, estimator->goal) * LENGTH_STEP;
}

static inline Cost estimate_offset(const Estimator *estimator, Point from) {
    return (Cost)hexagon_steps(estimator->tiling, estimator->shifted, from, estimator->goal) *
           LENGTH_STEP;
}

#define VARIANT(name, is_dense, ...) \
    INSTANCE(name, best_first, (Variant){.dense = is_dense, __VA_ARGS__})

// clang-format off
//      name              dense  open list       moves        pricing           estimate
VARIANT(ring_landmarks,   true,  OPEN_RING,      MOVES_GRID8, PRICE_LENGTH,     landmarks_over_octile,
        .prefetch = landmarks_prefetch)
VARIANT(ring_axial,       true,  OPEN_RING,      MOVES_AXIAL, PRICE_LENGTH,     estimate_axial)
VARIANT(ring_offset,      true,  OPEN_RING,      MOVES_GRID8, PRICE_LENGTH,     estimate_offset)
VARIANT(ring_dense,       true,  OPEN_RING,      MOVES_ANY,   PRICE_LENGTH,     estimate_unscaled)
VARIANT(ring_hashed,      false, OPEN_RING,      MOVES_ANY,   PRICE_LENGTH,     estimate_unscaled)
VARIANT(mixed_grid8,      true,  OPEN_MIXED,     MOVES_GRID8, PRICE_LENGTH,     estimate_unscaled)
VARIANT(mixed_dense,      true,  OPEN_MIXED,     MOVES_ANY,   PRICE_LENGTH,     estimate_unscaled)
VARIANT(list_dense,       true,  OPEN_LIST,      MOVES_ANY,   PRICE_LENGTH,     estimate_unscaled)
VARIANT(list_euclidean,   true,  OPEN_LIST,      MOVES_ANY,   PRICE_LENGTH,     estimate_euclidean,
        .is_plain = true)
VARIANT(list_manhattan,   true,  OPEN_LIST,      MOVES_ANY,   PRICE_LENGTH,     estimate_manhattan,
        .is_plain = true)
VARIANT(mixed_euclidean,  true,  OPEN_MIXED,     MOVES_ANY,   PRICE_LENGTH,     estimate_euclidean,
        .is_plain = true)
VARIANT(mixed_manhattan,  true,  OPEN_MIXED,     MOVES_ANY,   PRICE_LENGTH,     estimate_manhattan,
        .is_plain = true)
VARIANT(heap_dense,       true,  OPEN_HEAP,      MOVES_ANY,   PRICE_LENGTH,     estimate_unscaled)
VARIANT(heap_hashed,      false, OPEN_HEAP,      MOVES_ANY,   PRICE_LENGTH,     estimate_unscaled)
VARIANT(deep_heap_dense,  true,  OPEN_DEEP_HEAP, MOVES_ANY,   PRICE_LENGTH,     estimate_unscaled)
VARIANT(deep_heap_hashed, false, OPEN_DEEP_HEAP, MOVES_ANY,   PRICE_LENGTH,     estimate_unscaled)
VARIANT(ring_four_octile, true,  OPEN_RING,      MOVES_GRID8, PRICE_FOUR_CELLS, estimate_scaled_octile)
VARIANT(ring_four,        true,  OPEN_RING,      MOVES_GRID8, PRICE_FOUR_CELLS, estimate_cost)
VARIANT(ring_priced,      true,  OPEN_RING,      MOVES_ANY,   PRICE_TWO_CELLS,  estimate_cost)
VARIANT(mixed_priced,     true,  OPEN_MIXED,     MOVES_ANY,   PRICE_TWO_CELLS,  estimate_cost)
VARIANT(heap_four,        true,  OPEN_HEAP,      MOVES_GRID8, PRICE_FOUR_CELLS, estimate_cost)
VARIANT(heap_priced,      true,  OPEN_HEAP,      MOVES_ANY,   PRICE_TWO_CELLS,  estimate_cost)
// clang-format on

static bool suits_mixed(const Search *search) {
    return search_is_unwatched(search) && search->ordering.ties == TIES_LIFO &&
           !search->ordering.greedy;
}

static bool suits_list(const Search *search) {
    return suits_mixed(search) && search->graph->cell_count <= MOST_CELLS_FOR_A_LIST;
}

static bool suits_euclidean(const Search *search) {
    return suits_mixed(search) && search->ordering.weight == 1 &&
           search->estimator.heuristic == &heuristic_euclidean;
}

static bool suits_manhattan(const Search *search) {
    return suits_mixed(search) && search->ordering.weight == 1 &&
           search->estimator.heuristic == &heuristic_manhattan;
}

static bool suits_list_euclidean(const Search *search) {
    return suits_list(search) && suits_euclidean(search);
}

static bool suits_list_manhattan(const Search *search) {
    return suits_list(search) && suits_manhattan(search);
}

static bool suits_heap(const Search *search) {
    return search_is_unwatched(search) && search->ordering.ties != TIES_DEEP;
}

static bool suits_ring(const Search *search) {
    const Graph *graph = search->graph;
    const Shape *shape = &graph->board->shape;
    const Heuristic *heuristic = search->estimator.heuristic;
    const bool small = has_traits(graph->traits, TRAIT_DENSE | TRAIT_UNPRICED) &&
                       GREATEST(shape->width, shape->height) <= MOST_RING_SIDE_FOR_REAL_VALUES;
    // A formula is the same both ways, but a table can jump across a move that has no way back.
    const bool smooth = graph->traits & TRAIT_REVERSIBLE || !heuristic->table;
    const Cost cheapest_move = (Cost)graph->rule.shortest * graph->least_weight * graph->shares;
    return packed_order_is_plain(search) && smooth && (small || !heuristic->real_valued) &&
           dearest_move(graph) <= MOST_RING_COST_RATIO * cheapest_move &&
           ring_shift(dearest_move(graph)) <= MOST_RING_SHIFT;
}

static bool suits_landmarks(const Search *search) {
    return suits_ring(search) && landmarks_are_over_octile(&search->estimator);
}

static bool suits_hexagons(const Search *search) {
    return suits_ring(search) && search->estimator.heuristic == &heuristic_hex;
}

static bool suits_ring_four(const Search *search) {
    return suits_ring(search) && search->graph->shares == 4;
}

static bool suits_ring_four_octile(const Search *search) {
    return suits_ring_four(search) && search->estimator.heuristic == &heuristic_octile;
}

static bool suits_heap_four(const Search *search) {
    return suits_heap(search) && search->graph->shares == 4;
}

#define PLAIN(function, traits, condition) \
    KERNEL(function, .needs = TRAIT_TWO_COSTS | (traits), .suits = (condition), \
           .prepare = packed_prepare)
#define PRICED(function, traits, condition) \
    KERNEL(function, .needs = TRAIT_SMALL_WEIGHTS | (traits), .suits = (condition), \
           .table = &weight_table, .prepare = packed_prepare)

const Kernel packed_best_first[] = {
    PLAIN(ring_landmarks, TRAIT_DENSE | TRAIT_GRID8, suits_landmarks),
    PLAIN(ring_axial, TRAIT_DENSE | TRAIT_AXIAL, suits_hexagons),
    PLAIN(ring_offset, TRAIT_DENSE | TRAIT_GRID8, suits_hexagons),
    PLAIN(ring_dense, TRAIT_DENSE, suits_ring),
    PLAIN(list_euclidean, TRAIT_DENSE, suits_list_euclidean),
    PLAIN(list_manhattan, TRAIT_DENSE, suits_list_manhattan),
    PLAIN(list_dense, TRAIT_DENSE, suits_list),
    PLAIN(mixed_grid8, TRAIT_DENSE | TRAIT_GRID8, suits_mixed),
    PLAIN(mixed_euclidean, TRAIT_DENSE, suits_euclidean),
    PLAIN(mixed_manhattan, TRAIT_DENSE, suits_manhattan),
    PLAIN(mixed_dense, TRAIT_DENSE, suits_mixed),
    PLAIN(heap_dense, TRAIT_DENSE, suits_heap),
    PLAIN(deep_heap_dense, TRAIT_DENSE, search_is_unwatched),
    PLAIN(ring_hashed, 0, suits_ring),
    PLAIN(heap_hashed, 0, suits_heap),
    PLAIN(deep_heap_hashed, 0, search_is_unwatched),
    PRICED(ring_four_octile, TRAIT_GRID8, suits_ring_four_octile),
    PRICED(ring_four, TRAIT_GRID8, suits_ring_four),
    PRICED(heap_four, TRAIT_GRID8, suits_heap_four),
    PRICED(ring_priced, 0, suits_ring),
    PRICED(mixed_priced, 0, suits_mixed),
    PRICED(heap_priced, 0, suits_heap),
    {0},
};

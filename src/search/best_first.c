// A* and greedy search: one loop, compiled once for each variant that is worth its own code.
#include "heuristic/leaper.h"
#include "search/search.h"

// Past this size, real-valued estimates crowd the ring's buckets, and rounding can cost them a unit
// of consistency.
enum { MOST_RING_SIDE_FOR_REAL_VALUES = 2048 };

// Constant in each instance of the loop.
typedef struct {
    bool dense;
    bool ring; // else the heap, which alone knows weights, reopening and greed
    bool deep;
    MoveSet moves;
    EstimateFunction *estimate; // NULL to look up the rises of f
} Variant;

typedef struct {
    Search *search;
    Terrain terrain;
    Estimator estimator;
    Point moves[MAX_MOVES];
    uint64_t prices[MAX_MOVES]; // the moves' costs, in the scale of a node's word
    uint64_t top;
    uint64_t floor;
    double weight;
    bool greedy;
    bool reopen;
    Ring ring;
    Heap heap;
} Loop;

ALWAYS_INLINE bool insert(Loop *loop, Point at, Cell cell, uint64_t word, Cost h,
                          const Variant variant) {
    const Cost g = node_cost(loop->top, word);
    if (variant.ring) {
        return ring_insert(&loop->ring, (Entry){g + h, word, at, 0}, cell, &loop->search->budget);
    }
    h = loop->weight == 1 ? h : cost_round(loop->weight * (double)h);
    const Entry entry = {loop->greedy ? h : cost_add(g, h), word, at, 0};
    return loop->search->fault.status == STATUS_OK &&
           heap_insert(&loop->heap, entry, &loop->search->budget, variant.deep);
}

ALWAYS_INLINE bool insert_successors(Loop *loop, const Entry *from, Cell cell, uint32_t legal,
                                     const Variant variant) {
    const uint64_t rank = node_rank(from->word);
    const bool unseen_only = !variant.ring && loop->greedy;
    const uint64_t first_four =
        unseen_only ? loop->floor + 1 : rank - (COST_STRAIGHT << NODE_SHIFT);
    const uint64_t last_four = unseen_only ? first_four : rank - loop->prices[4];
    uint32_t cheaper = terrain_below(&loop->terrain, cell, legal, first_four, last_four,
                                     variant.dense, variant.moves);
    const uint32_t *rises =
        variant.estimate
            ? NULL
            : loop->search->rises.by_region[rise_region(from->at, loop->estimator.goal)];
    while (cheaper) {
        const int32_t move = moves_take(&cheaper);
        const Cell next = cell + loop->terrain.steps[move];
        uint64_t *node = terrain_node(&loop->terrain, next, variant.dense);
        const uint64_t expanded_before =
            !variant.ring && *node > loop->floor ? *node & NODE_FLAG : 0;
        if (expanded_before && !loop->reopen) {
            continue;
        }
        const uint64_t word = rank - loop->prices[move] + (uint64_t)move + expanded_before;
        const Point to = {from->at.x + loop->moves[move].x, from->at.y + loop->moves[move].y};
        // The ring reads only the low half of f, so only that half of this h need be right.
        const Cost h = variant.estimate ? variant.estimate(&loop->estimator, to)
                                        : from->f + rises[move] - node_cost(loop->top, word);
        *node = word;
        if (!insert(loop, to, next, word, h, variant)) {
            return false;
        }
    }
    return true;
}

ALWAYS_INLINE bool begin(Loop *loop, Search *search, const Variant variant) {
    Workspace *workspace = search->workspace;
    const Rule *rule = &search->graph->rule;
    estimator_aim(&search->estimator, &search->start, search->goal);
    loop->search = search;
    loop->terrain = terrain_of(search->graph, &workspace->nodes);
    loop->estimator = search->estimator;
    for (int32_t move = 0; move < MAX_MOVES; move++) {
        loop->moves[move] = rule->moves[move];
        loop->prices[move] = rule->costs[move] << NODE_SHIFT;
    }
    loop->top = workspace->nodes.top;
    loop->floor = workspace->nodes.floor;
    loop->weight = search->solver->weight;
    loop->greedy = search->solver->algorithm == &algorithm_greedy;
    loop->reopen = search->solver->reopen;
    if (!variant.estimate) {
        rises_prepare(&search->rises, &search->estimator);
    }
    const Cost h = estimate_any(&search->estimator, search->start);
    search->answer.metrics.h_start = (int64_t)h;
    loop->ring = ring_open(&workspace->lists[0], &workspace->buckets, h);
    loop->heap = heap_open(&workspace->lists[0], search->solver->ties);
    const Cell start = graph_cell(search->graph, search->start);
    *terrain_node(&loop->terrain, start, variant.dense) = loop->top;
    return insert(loop, search->start, start, loop->top, h, variant);
}

ALWAYS_INLINE bool take(Loop *loop, Entry *entry, Cell *cell, const Variant variant) {
    if (variant.ring) {
        if (!ring_take(&loop->ring, entry, cell)) {
            return false;
        }
        if (variant.dense) {
            terrain_prefetch(&loop->terrain, ring_peek(&loop->ring), variant.moves);
        }
        return true;
    }
    if (!heap_take(&loop->heap, entry, variant.deep)) {
        return false;
    }
    *cell = entry->at.y * loop->terrain.stride + entry->at.x;
    return true;
}

ALWAYS_INLINE void best_first(Search *search, const Variant variant) {
    Loop loop;
    const Cell goal = graph_cell(search->graph, search->goal);
    const int64_t max_expansions = search->max_expansions;
    const bool watched = variant.estimate == estimate_any && search->workspace->observer.expanded;
    int64_t expanded = 0;
    int64_t generated = 0;
    int64_t reopened = 0;
    int64_t below_last_f = 0;
    Cost last_f = 0;
    bool running = begin(&loop, search, variant);
    bool found = false;
    Entry entry;
    Cell cell = 0;
    while (running && take(&loop, &entry, &cell, variant)) {
        uint64_t *node = terrain_node(&loop.terrain, cell, variant.dense);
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
        if (!variant.ring) {
            reopened += (*node & NODE_FLAG) != 0;
            *node |= NODE_FLAG;
        }
        if (watched) {
            search_observe(search, cell);
        }
        const uint32_t legal = terrain_moves(&loop.terrain, cell, variant.dense);
        expanded++;
        generated += move_counts[legal];
        running = nodes_make_room(loop.terrain.nodes, &search->budget, variant.dense) &&
                  insert_successors(&loop, &entry, cell, legal, variant);
    }
    if (variant.ring) {
        buckets_clear(loop.ring.buckets);
    }
    Metrics *metrics = &search->answer.metrics;
    metrics->expanded = expanded;
    metrics->generated = generated;
    metrics->reopened = reopened;
    if (found) {
        const bool f_never_fell =
            search->soundness == SOUND_CONSISTENT && loop.weight <= 1 && !loop.greedy;
        metrics->necessary = f_never_fell ? below_last_f : ABSENT;
        search_succeed(search);
    } else if (!running) {
        search_stop(search, expanded);
    }
}

#define INSTANCE(name, ...) \
    static NEVER_INLINE void name(Search *search) { \
        best_first(search, (Variant){__VA_ARGS__}); \
    }

// clang-format off
//       name              dense  ring   deep   moves        estimate
INSTANCE(ring_grid8,       true,  true,  false, MOVES_GRID8, NULL)
INSTANCE(ring_grid4,       true,  true,  false, MOVES_GRID4, NULL)
INSTANCE(ring_knight,      true,  true,  false, MOVES_ANY,   estimate_knight)
INSTANCE(ring_dense,       true,  true,  false, MOVES_ANY,   estimate_any)
INSTANCE(ring_hashed,      false, true,  false, MOVES_ANY,   estimate_any)
INSTANCE(heap_dense,       true,  false, false, MOVES_ANY,   estimate_any)
INSTANCE(heap_hashed,      false, false, false, MOVES_ANY,   estimate_any)
INSTANCE(deep_heap_dense,  true,  false, true,  MOVES_ANY,   estimate_any)
INSTANCE(deep_heap_hashed, false, false, true,  MOVES_ANY,   estimate_any)
// clang-format on

static void solve_with_heap(Search *search) {
    if (search->solver->ties == TIES_DEEP) {
        (search->graph->dense ? deep_heap_dense : deep_heap_hashed)(search);
    } else {
        (search->graph->dense ? heap_dense : heap_hashed)(search);
    }
}

static bool suits_ring(const Search *search) {
    const Solver *solver = search->solver;
    const Graph *graph = search->graph;
    const Shape *shape = &graph->board->shape;
    const bool small =
        graph->dense && GREATEST(shape->width, shape->height) <= MOST_RING_SIDE_FOR_REAL_VALUES;
    const Heuristic *heuristic = search->estimator.heuristic;
    // One that knows the walls can jump across a move that has no way back.
    const bool smooth = rule_is_reversible(&graph->rule) || !heuristic->table;
    return search->soundness == SOUND_CONSISTENT && smooth && (small || !heuristic->real_valued) &&
           solver->weight == 1 && solver->ties == TIES_LIFO && !solver->force_heap;
}

static void solve_astar(Search *search) {
    const Heuristic *heuristic =
        search->workspace->observer.expanded ? NULL : search->estimator.heuristic;
    const Rule *rule = &search->graph->rule;
    if (!suits_ring(search)) {
        solve_with_heap(search);
    } else if (!search->graph->dense) {
        ring_hashed(search);
    } else if (heuristic && heuristic->linear_by_eighths && !rule_leaps(rule)) {
        (rule->is.diagonal ? ring_grid8 : ring_grid4)(search);
    } else if (heuristic == &heuristic_knight) {
        ring_knight(search);
    } else {
        ring_dense(search);
    }
}

static double promise_astar(const Solver *solver, const Rule *rule) {
    const Soundness soundness = heuristic_soundness(solver_heuristic(solver, rule), rule);
    const bool bounded = solver_is_users(solver) || soundness == SOUND_CONSISTENT ||
                         (soundness == SOUND_ADMISSIBLE && solver->reopen);
    return bounded ? GREATEST(solver->weight, PROMISE_OPTIMAL) : PROMISE_NONE;
}

static double promise_greedy(UNUSED const Solver *solver, UNUSED const Rule *rule) {
    return PROMISE_NONE;
}

const Algorithm algorithm_astar = {
    .name = "astar",
    .summary = "A*: least g + h first",
    .solve = solve_astar,
    .takes_heuristic = true,
    .promise = promise_astar,
};

const Algorithm algorithm_greedy = {
    .name = "greedy",
    .summary = "least h first",
    .solve = solve_with_heap,
    .takes_heuristic = true,
    .promise = promise_greedy,
};

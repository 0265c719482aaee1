// Breadth-first search, the ground truth where all moves cost the same. It keeps two levels.
#include "search/search.h"

ALWAYS_INLINE void breadth_first(Search *search, const bool dense, const MoveSet moves) {
    Workspace *workspace = search->workspace;
    Metrics *metrics = &search->answer.metrics;
    const Terrain terrain = terrain_of(search->graph, &workspace->nodes);
    const Cell goal = graph_cell(search->graph, search->goal);
    const uint64_t seen = workspace->nodes.top;
    const int64_t max_expansions = search->max_expansions;
    int64_t expanded = 0;
    int64_t generated = 0;
    const Cell first_level[] = {graph_cell(search->graph, search->start)};
    const Cell *level = first_level;
    *terrain_node(&terrain, level[0], dense) = seen;
    for (size_t depth = 0, count = 1; count > 0; depth++) {
        Buffer *next = &workspace->lists[depth % 2];
        size_t next_count = 0;
        const int64_t shallower = expanded;
        for (size_t i = 0; i < count; i++) {
            const Cell cell = level[i];
            if (UNLIKELY(cell == goal || expanded == max_expansions ||
                         !buffer_reserve(next, (next_count + MAX_MOVES) * sizeof(Cell),
                                         &search->budget) ||
                         !nodes_make_room(terrain.nodes, &search->budget, dense))) {
                if (cell == goal) {
                    metrics->necessary = shallower;
                    search_succeed(search);
                } else {
                    search_stop(search, expanded);
                }
                next_count = 0;
                break;
            }
            search_observe(search, cell);
            const uint32_t legal = terrain_moves(&terrain, cell, dense);
            expanded++;
            generated += move_counts[legal];
            Cell *successors = next->data;
            for (uint32_t unseen = terrain_below(&terrain, cell, legal, seen, seen, dense, moves);
                 unseen;) {
                const int32_t move = moves_take(&unseen);
                *terrain_node(&terrain, cell + terrain.steps[move], dense) = seen + (uint64_t)move;
                successors[next_count++] = cell + terrain.steps[move];
            }
        }
        level = next->data;
        count = next_count;
    }
    metrics->expanded = expanded;
    metrics->generated = generated;
}

static void solve(Search *search) {
    const Rule *rule = &search->graph->rule;
    if (!search->graph->dense) {
        breadth_first(search, false, MOVES_ANY);
    } else if (!rule_leaps(rule) && !rule->is.diagonal) {
        breadth_first(search, true, MOVES_GRID4);
    } else {
        breadth_first(search, true, MOVES_ANY);
    }
    if (!rule_is_unit_cost(rule)) {
        search->answer.metrics.necessary = ABSENT;
    }
}

static double promise(UNUSED const Solver *solver, const Rule *rule) {
    return rule_is_unit_cost(rule) ? PROMISE_OPTIMAL : PROMISE_NONE;
}

const Algorithm algorithm_bfs = {
    .name = "bfs",
    .summary = "breadth-first search: fewest moves",
    .solve = solve,
    .promise = promise,
};

// Breadth-first search from both ends, a whole level at a time on the side with fewer open cells.
// Before a level starts the two sides share no cell, so the first contact is a shortest path.
#include "search/search.h"

typedef struct {
    Buffer *level;
    size_t count;
    const uint8_t *legal;
    uint64_t mark; // NODE_FLAG on the goal's side
} Side;

static void join(Search *search, Cell from_start, Cell from_goal) {
    const Graph *graph = search->graph;
    if (search_trace(search, graph_point(graph, from_start), search->start)) {
        search_reverse(search);
        if (search_trace(search, graph_point(graph, from_goal), search->goal)) {
            search->answer.cost += COST_STRAIGHT;
            search->answer.outcome = OUTCOME_PATH;
            return;
        }
    }
    search_stop(search, -1);
}

// Puts the side's next level into `spare` and swaps the two. False once the search has ended.
ALWAYS_INLINE bool advance(Search *search, Side *side, Buffer **spare, const bool dense) {
    Metrics *metrics = &search->answer.metrics;
    Terrain terrain = terrain_of(search->graph, &search->workspace->nodes);
    terrain.legal = side->legal;
    const uint64_t seen = terrain.nodes->top;
    Buffer *next = *spare;
    size_t count = 0;
    for (size_t i = 0; i < side->count; i++) {
        if (metrics->expanded == search->max_expansions ||
            !nodes_make_room(terrain.nodes, &search->budget, dense) ||
            !buffer_reserve(next, (count + MAX_MOVES) * sizeof(Cell), &search->budget)) {
            search_stop(search, metrics->expanded);
            return false;
        }
        const Cell cell = ((const Cell *)side->level->data)[i];
        uint32_t legal = terrain_moves(&terrain, cell, dense);
        search_observe(search, cell);
        metrics->expanded++;
        metrics->generated += move_counts[legal];
        while (legal) {
            const int32_t move = moves_take(&legal);
            const Cell to = cell + terrain.steps[move];
            uint64_t *node = terrain_node(&terrain, to, dense);
            const uint64_t word = *node;
            if (UNLIKELY((word & ~(uint64_t)NODE_MOVE) == seen + (side->mark ^ NODE_FLAG))) {
                join(search, side->mark ? to : cell, side->mark ? cell : to);
                return false;
            }
            *node = word < seen ? seen + side->mark + (uint64_t)move : word;
            ((Cell *)next->data)[count] = to;
            count += word < seen;
        }
    }
    *spare = side->level;
    side->level = next;
    side->count = count;
    return count > 0;
}

static void solve(Search *search) {
    const Graph *graph = search->graph;
    Workspace *workspace = search->workspace;
    Nodes *nodes = &workspace->nodes;
    if (point_equal(search->start, search->goal)) {
        search_succeed(search);
        return;
    }
    Side sides[] = {{&workspace->lists[0], 1, graph->forward, 0},
                    {&workspace->lists[1], 1, graph->backward, NODE_FLAG}};
    Buffer *spare = &workspace->lists[2];
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (!buffer_reserve(sides[i].level, sizeof(Cell), &search->budget)) {
            search_stop(search, -1);
            return;
        }
        const Cell end = graph_cell(graph, i == 0 ? search->start : search->goal);
        *(Cell *)sides[i].level->data = end;
        *node_at(nodes, nodes->words, end, graph->dense) = nodes->top + sides[i].mark;
    }
    for (bool running = true; running;) {
        Side *side = &sides[sides[1].count < sides[0].count];
        running = graph->dense ? advance(search, side, &spare, true)
                               : advance(search, side, &spare, false);
    }
}

static bool applies(const Rule *rule, UNUSED const Shape *shape) {
    return rule_is_unit_cost(rule);
}

const Algorithm algorithm_bibfs = {
    .name = "bibfs",
    .summary = "breadth-first search from both ends; needs moves of equal cost",
    .solve = solve,
    .applies = applies,
};

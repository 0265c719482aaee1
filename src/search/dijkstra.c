// Dijkstra's algorithm, the ground truth where diagonals cost more.
//
// Open cells wait in bands of g one straight step wide. No move is cheaper than that, so a band's
// cells are all final when its turn comes and need no sorting. None is twice as dear, so three
// bands are enough.
#include "search/search.h"

typedef struct {
    Search *search;
    Terrain terrain;
    uint64_t prices[MAX_MOVES];
    int64_t expanded;
    int64_t generated;
    size_t counts[LIST_COUNT]; // this band, the next, and the one after
    Buffer *lists[LIST_COUNT];
} Bands;

// Expands the band's cells whose words are above `bar`. `edge` is the word of the least g that lies
// two bands on. False at a limit.
ALWAYS_INLINE bool expand_band(Bands *bands, uint64_t bar, uint64_t edge, const bool dense,
                               const MoveSet moves) {
    Search *search = bands->search;
    const Terrain *terrain = &bands->terrain;
    const size_t count = bands->counts[0];
    for (size_t list = 1; list < LIST_COUNT; list++) {
        if (!buffer_reserve(bands->lists[list],
                            (bands->counts[list] + count * MAX_MOVES) * sizeof(Cell),
                            &search->budget)) {
            return false;
        }
    }
    const Cell *cells = bands->lists[0]->data;
    Cell *near = (Cell *)bands->lists[1]->data + bands->counts[1];
    Cell *far = (Cell *)bands->lists[2]->data + bands->counts[2];
    const int64_t max_expansions = search->max_expansions;
    for (size_t i = 0; i < count; i++) {
        const Cell cell = cells[i];
        uint64_t *node = terrain_node(terrain, cell, dense);
        const uint64_t rank = node_rank(*node);
        if (*node & NODE_FLAG || rank <= bar) {
            continue;
        }
        *node |= NODE_FLAG;
        if (bands->expanded == max_expansions ||
            !nodes_make_room(terrain->nodes, &search->budget, dense)) {
            return false;
        }
        search_observe(search, cell);
        const uint32_t legal = terrain_moves(terrain, cell, dense);
        bands->expanded++;
        bands->generated += move_counts[legal];
        uint32_t cheaper = terrain_below(terrain, cell, legal, rank - bands->prices[0],
                                         rank - bands->prices[4], dense, moves);
        while (cheaper) {
            const int32_t move = moves_take(&cheaper);
            const uint64_t reached = rank - bands->prices[move];
            const Cell to = cell + terrain->steps[move];
            *terrain_node(terrain, to, dense) = reached + (uint64_t)move;
            *near = *far = to;
            near += reached > edge;
            far += reached <= edge;
        }
    }
    bands->counts[1] = (size_t)(near - (Cell *)bands->lists[1]->data);
    bands->counts[2] = (size_t)(far - (Cell *)bands->lists[2]->data);
    return true;
}

ALWAYS_INLINE void dijkstra(Search *search, const bool dense, const MoveSet moves) {
    const uint64_t width = COST_STRAIGHT << NODE_SHIFT;
    const Graph *graph = search->graph;
    Workspace *workspace = search->workspace;
    Bands bands = {.search = search,
                   .terrain = terrain_of(graph, &workspace->nodes),
                   .counts = {1},
                   .lists = {&workspace->lists[0], &workspace->lists[1], &workspace->lists[2]}};
    for (int32_t move = 0; move < MAX_MOVES; move++) {
        bands.prices[move] = graph->rule.costs[move] << NODE_SHIFT;
    }
    bool running = buffer_reserve(bands.lists[0], sizeof(Cell), &search->budget);
    if (running) {
        *(Cell *)bands.lists[0]->data = graph_cell(graph, search->start);
        *terrain_node(&bands.terrain, graph_cell(graph, search->start), dense) =
            workspace->nodes.top;
    }
    bool found = false;
    for (uint64_t top = workspace->nodes.top;
         running && !found && bands.counts[0] + bands.counts[1] > 0; top -= width) {
        const uint64_t at_goal =
            node_rank(*terrain_node(&bands.terrain, graph_cell(graph, search->goal), dense));
        found = at_goal > top - width;
        running = expand_band(&bands, found ? at_goal : 0, top - 2 * width, dense, moves);
        Buffer *emptied = bands.lists[0];
        for (size_t list = 0; list < LIST_COUNT; list++) {
            bands.lists[list] = list + 1 < LIST_COUNT ? bands.lists[list + 1] : emptied;
            bands.counts[list] = list + 1 < LIST_COUNT ? bands.counts[list + 1] : 0;
        }
    }
    search->answer.metrics.expanded = bands.expanded;
    search->answer.metrics.generated = bands.generated;
    if (!running) {
        search_stop(search, bands.expanded);
    } else if (found) {
        search->answer.metrics.necessary = bands.expanded;
        search_succeed(search);
    }
}

static void solve(Search *search) {
    if (!search->graph->dense) {
        dijkstra(search, false, MOVES_ANY);
    } else if (search->graph->rule.is.diagonal) {
        dijkstra(search, true, MOVES_GRID8);
    } else {
        dijkstra(search, true, MOVES_ANY);
    }
}

const Algorithm algorithm_dijkstra = {
    .name = "dijkstra",
    .summary = "Dijkstra's algorithm: least g first",
    .solve = solve,
};

// Dijkstra's algorithm without a heap.
//
// Open cells wait in bands of g one straight step wide. No move is cheaper than that, so a band's
// cells are all final when its turn comes and need no sorting. None is twice as dear, so three
// bands are enough.
#include "search/packed/packed.h"

typedef struct {
    Search *search;
    GraphView view;
    uint64_t prices[MAX_MOVES];
    int64_t expanded;
    int64_t generated;
    size_t counts[LIST_COUNT]; // this band, the next, and the one after
    Buffer *lists[LIST_COUNT];
} Bands;

static void observe(const Search *search, Cell cell, uint64_t rank, EventKind kind) {
    search_observe(search, (SearchEvent){node_cost(search->packed->nodes.top, rank),
                                         0,
                                         graph_point(search->graph, cell),
                                         kind,
                                         false,
                                         {0, 0}});
}

// Expands the band's cells whose words are above `bar`. `edge` is the word of the least g that lies
// two bands on. False at a limit.
ALWAYS_INLINE bool expand_band(Bands *bands, uint64_t bar, uint64_t edge, const bool dense,
                               const MoveSet moves, const bool watched) {
    Search *search = bands->search;
    const GraphView *view = &bands->view;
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
        uint64_t *node = view_node(view, cell, dense);
        const uint64_t rank = node_rank(*node);
        if (*node & NODE_FLAG || rank <= bar) {
            continue;
        }
        *node |= NODE_FLAG;
        if (bands->expanded == max_expansions ||
            !nodes_make_room(view->nodes, &search->budget, dense)) {
            return false;
        }
        if (watched) {
            observe(search, cell, rank, CELL_EXPANDED);
        }
        const uint32_t legal = view_moves(view, cell, dense);
        bands->expanded++;
        bands->generated += move_counts[legal];
        uint32_t cheaper = view_below(view, cell, legal, rank - bands->prices[0],
                                      rank - bands->prices[4], dense, moves);
        while (cheaper) {
            const int32_t move = moves_take(&cheaper);
            const uint64_t reached = rank - bands->prices[move];
            const Cell to = cell + view->steps[move];
            *view_node(view, to, dense) = reached + (uint64_t)move;
            if (dense) {
                __builtin_prefetch(view->words + to + view->steps[move]);
            }
            *near = *far = to;
            near += reached > edge;
            far += reached <= edge;
            if (watched) {
                observe(search, to, reached, CELL_OPENED);
            }
        }
    }
    bands->counts[1] = (size_t)(near - (Cell *)bands->lists[1]->data);
    bands->counts[2] = (size_t)(far - (Cell *)bands->lists[2]->data);
    return true;
}

ALWAYS_INLINE void dijkstra(Search *search, const bool dense, const MoveSet moves,
                            const bool watched) {
    const uint64_t width = LENGTH_STEP << NODE_SHIFT;
    const Graph *graph = search->graph;
    PackedMemory *memory = search->packed;
    Bands bands = {.search = search,
                   .view = view_of(graph, &memory->nodes),
                   .counts = {1},
                   .lists = {&memory->lists[0], &memory->lists[1], &memory->lists[2]}};
    for (int32_t move = 0; move < MAX_MOVES; move++) {
        bands.prices[move] = graph->rule.moves[move].length << NODE_SHIFT;
    }
    bool running = buffer_reserve(bands.lists[0], sizeof(Cell), &search->budget);
    if (running) {
        *(Cell *)bands.lists[0]->data = graph_cell(graph, search->start);
        *view_node(&bands.view, graph_cell(graph, search->start), dense) = memory->nodes.top;
    }
    bool found = false;
    for (uint64_t top = memory->nodes.top;
         running && !found && bands.counts[0] + bands.counts[1] > 0; top -= width) {
        const uint64_t at_goal =
            node_rank(*view_node(&bands.view, graph_cell(graph, search->goal), dense));
        found = at_goal > top - width;
        running = expand_band(&bands, found ? at_goal : 0, top - 2 * width, dense, moves, watched);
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
        packed_succeed(search);
    }
}

INSTANCE(bands_grid8, dijkstra, true, MOVES_GRID8, false)
INSTANCE(bands_dense, dijkstra, true, MOVES_ANY, false)
INSTANCE(bands_hashed, dijkstra, false, MOVES_ANY, false)
INSTANCE(bands_watched, dijkstra, search->graph->dense, MOVES_ANY, true)

#define BANDS(function, traits, condition) \
    KERNEL(function, .needs = TRAIT_TWO_COSTS | (traits), .suits = (condition), \
           .prepare = packed_prepare)

const Kernel packed_dijkstra[] = {
    BANDS(bands_grid8, TRAIT_DENSE | TRAIT_GRID8, search_is_unwatched),
    BANDS(bands_dense, TRAIT_DENSE, search_is_unwatched),
    BANDS(bands_hashed, 0, search_is_unwatched),
    BANDS(bands_watched, 0, NULL),
    {0}};

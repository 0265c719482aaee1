// A board under a rule, with the tables that are made once for the pair and shared by all threads.
#ifndef PATHRACE_BOARD_GRAPH_H
#define PATHRACE_BOARD_GRAPH_H

#include "base/crew.h"
#include "board/changes.h"
#include "board/traits.h"

// A cell's number: y * stride + x. Adding a move's `step` gives the neighbour's.
typedef int64_t Cell;

typedef struct Graph Graph;
typedef struct Table Table;

// For a table whose size is known only once it is built, and which takes a while.
typedef struct {
    size_t most_bytes;
    void (*progress)(const char *table, double share); // optional; 1 ends it
} TableOrder;

typedef struct TableKind {
    const char *name;                      // as reports call it
    size_t (*measure)(const Graph *graph); // bytes, known beforehand so that limits can refuse
    bool (*build)(const Graph *graph, Table *table); // fills `data`, which starts zeroed
    void (*finish)(Table *table);                    // optional; runs before `data` is freed
    // Optional. Mends the table after cells within the bounds have changed, and after the move
    // table has been mended. A table without it is built again.
    void (*patch)(const Graph *graph, void *data, Bounds changed);
    bool holds_weights; // so it is built again when they get another unit
    const void *context;
    size_t parts;    // if not 0, it has this many, and `measure` gives the bytes of one
    bool only_board; // it is just the board in another form, and no solver's preparation
} TableKind;

struct Table {
    const TableKind *kind;
    void *data;
    size_t bytes;
    size_t held_bytes; // that `build` allocated itself, and `finish` frees
    TableOrder order;
    Crew *crew; // the threads that wait for it, with which `build` may share its work
    int64_t build_ns;
    Table *next;
};

struct Graph {
    Board *board;
    Rule rule;
    uint32_t traits;
    uint64_t revision; // of the board, as all that is here knows it

    // A move costs its length times a sum of `shares` weights, which are whole numbers in
    // proportion to the cells' costs. On a plain board all of these are 1.
    uint64_t shares;
    double weight_of_one; // the weight of a cell that costs 1
    uint64_t least_weight;
    uint64_t most_weight;
    Cost unit;         // what users see as a cost of 1
    Cost dearest_path; // bounds a path that visits no cell twice; 0 unless dense
    Cost saturation;   // of h and f

    bool dense;
    int64_t stride;
    size_t cell_count; // stride * height; 0 unless dense
    size_t margin;     // no step is longer
    Cell steps[MAX_MOVES];
    // Per cell, one bit for each legal move; NULL until move_table is built. Bit m of `backward`,
    // which needs TRAIT_OPPOSITES, says that the cell one step m away can move to this one.
    const uint8_t *forward;
    const uint8_t *backward;
    Table *tables;
    Crew crew; // held while a table is looked for or built
    atomic_size_t references;
};

// Takes a reference to the board. NULL when memory runs out.
Graph *graph_create(Board *board, const Rule *rule);
Graph *graph_retain(Graph *graph);
void graph_release(Graph *graph);

// After its board has changed: mends the tables that can be mended, and drops the others. Nobody
// else is using the graph.
void graph_catch_up(Graph *graph);

static inline size_t table_bytes(const TableKind *kind, const Graph *graph) {
    return kind->measure(graph) * GREATEST(kind->parts, 1);
}

// The table of that kind, built by the first thread to ask, which alone gets `*built` set.
// Ask for move_table before any other. NULL when memory runs out.
const Table *graph_table(Graph *graph, const TableKind *kind, TableOrder order, bool *built);

static inline uint64_t graph_weight(const Graph *graph, double cell_cost) {
    return (uint64_t)cost_round(cell_cost * graph->weight_of_one);
}

static inline double graph_value(const Graph *graph, Cost cost) {
    return cost_to_double(cost) / cost_to_double(graph->unit);
}

static inline Cell graph_cell(const Graph *graph, Point point) {
    return point.y * graph->stride + point.x;
}

static inline Point graph_point(const Graph *graph, Cell cell) {
    if (graph->dense) {
        return (Point){(int32_t)(cell % graph->stride), (int32_t)(cell / graph->stride)};
    }
    const int32_t x = (int32_t)(uint32_t)cell;
    return (Point){x, (int32_t)((cell - x) / (INT64_C(1) << 32))};
}

#endif

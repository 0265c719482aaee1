#include "board/sweep.h"

#include "base/cost_heap.h"
#include "board/move_table.h"

// Cells wait in bands one straight step wide. No move is cheaper than that, so the cells of a band
// cannot improve each other, and none is twice as dear, so three bands are enough.
enum { BANDS = 3 };

static bool sweep_in_bands(const Graph *graph, Cell cell, Direction direction,
                           uint64_t *distances) {
    const uint8_t *legal = direction == FORWARD ? graph->forward : graph->backward;
    Budget budget = {.limit = SIZE_MAX};
    Buffer bands[BANDS] = {{0}};
    size_t counts[BANDS] = {1};
    bool good = buffer_reserve(&bands[0], sizeof(Cell), &budget);
    if (good) {
        *(Cell *)bands[0].data = cell;
    }
    for (size_t band = 0; good && counts[0] + counts[1] + counts[2] > 0; band++) {
        const size_t now = band % BANDS;
        for (size_t i = 0; good && i < counts[now]; i++) {
            const Cell from = ((const Cell *)bands[now].data)[i];
            for (uint32_t moves = legal[from]; good && moves;) {
                const int32_t move = moves_take(&moves);
                const Cell to = from + graph->steps[move];
                const uint64_t distance = distances[from] + graph->rule.moves[move].length;
                if (distance >= distances[to]) {
                    continue;
                }
                const size_t later = distance / LENGTH_STEP % BANDS;
                good = buffer_reserve(&bands[later], (counts[later] + 1) * sizeof(Cell), &budget);
                if (good && distance / LENGTH_STEP != distances[to] / LENGTH_STEP) {
                    ((Cell *)bands[later].data)[counts[later]++] = to;
                }
                distances[to] = distance;
            }
        }
        counts[now] = 0;
    }
    for (size_t i = 0; i < BANDS; i++) {
        buffer_free(&bands[i]);
    }
    return good;
}

static bool sweep_with_heap(const Graph *graph, Cell cell, Direction direction,
                            Distances distances) {
    Budget budget = {.limit = SIZE_MAX};
    CostHeap heap = {0};
    HeapEntry entry = {.item = (uint64_t)cell};
    bool good = cost_heap_insert(&heap, entry, &budget);
    while (good && cost_heap_take(&heap, &entry)) {
        Successor next[MAX_MOVES];
        const size_t count =
            (SignedCost)entry.cost == distance_at(distances, entry.item)
                ? list_successors(graph, graph_point(graph, (Cell)entry.item), direction, next)
                : 0;
        for (size_t i = 0; good && i < count; i++) {
            const HeapEntry reached = {.cost = entry.cost + next[i].cost,
                                       .item = (uint64_t)graph_cell(graph, next[i].at)};
            if ((SignedCost)reached.cost < distance_at(distances, reached.item)) {
                distance_set(distances, reached.item, (SignedCost)reached.cost);
                good = cost_heap_insert(&heap, reached, &budget);
            }
        }
    }
    buffer_free(&heap.entries);
    return good;
}

bool sweep(const Graph *graph, Cell cell, Direction direction, Distances distances) {
    for (size_t i = 0; i < graph->cell_count; i++) {
        distance_set(distances, i, distance_unreached(distances));
    }
    distance_set(distances, (size_t)cell, 0);
    // Backwards, a band sweep takes a move's length from its opposite.
    const uint32_t lengths = graph->traits & (TRAIT_REVERSIBLE | TRAIT_EQUAL_LENGTHS);
    return has_traits(graph->traits, TRAIT_TWO_COSTS | TRAIT_OPPOSITES) && lengths &&
                   !distances.wide
               ? sweep_in_bands(graph, cell, direction, distances.values)
               : sweep_with_heap(graph, cell, direction, distances);
}

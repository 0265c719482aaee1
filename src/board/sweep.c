#include "board/sweep.h"

#include "base/buffer.h"
#include "board/moves.h"

// Cells wait in bands one straight step wide. No move is cheaper than that, so the cells of a band
// cannot improve each other, and none is twice as dear, so three bands are enough.
enum { BANDS = 3 };

bool sweep(const Graph *graph, Cell cell, SweepDirection direction, Cost *distances) {
    const uint8_t *legal = direction == SWEEP_FROM ? graph->forward : graph->backward;
    for (size_t i = 0; i < graph->cell_count; i++) {
        distances[i] = SWEEP_UNREACHED;
    }
    Budget budget = {.limit = SIZE_MAX};
    Buffer bands[BANDS] = {{0}};
    size_t counts[BANDS] = {1};
    bool good = buffer_reserve(&bands[0], sizeof(Cell), &budget);
    if (good) {
        *(Cell *)bands[0].data = cell;
        distances[cell] = 0;
    }
    for (Cost band = 0; good && counts[0] + counts[1] + counts[2] > 0; band++) {
        const size_t now = band % BANDS;
        for (size_t i = 0; good && i < counts[now]; i++) {
            const Cell from = ((const Cell *)bands[now].data)[i];
            for (uint32_t moves = legal[from]; good && moves;) {
                const int32_t move = moves_take(&moves);
                const Cell to = from + graph->steps[move];
                const Cost distance = distances[from] + graph->rule.costs[move];
                if (distance >= distances[to]) {
                    continue;
                }
                const size_t later = distance / COST_STRAIGHT % BANDS;
                good = buffer_reserve(&bands[later], (counts[later] + 1) * sizeof(Cell), &budget);
                if (good && distance / COST_STRAIGHT != distances[to] / COST_STRAIGHT) {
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

#include "search/packed/open_lanes.h"

#include <string.h>

bool lanes_make_room(Lanes *lanes, size_t insertions, Budget *budget) {
    size_t counts[MOST_DELTAS] = {0};
    size_t sizes[MOST_DELTAS];
    size_t waiting = 0;
    size_t total = 0;
    bool has_room = lanes->heads[0] != NULL;
    // The stack comes last, as all that waits in the other lanes may pass through it.
    for (size_t lane = MOST_DELTAS; lane-- > 0;) {
        counts[lane] = lanes->heads[lane] ? (size_t)(lanes->tails[lane] - lanes->heads[lane]) : 0;
        const size_t needed = insertions + 1 + (lane == 0 ? waiting : 0);
        has_room = has_room && needed <= (size_t)(lanes->ends[lane] - lanes->tails[lane]);
        sizes[lane] = 2 * (counts[lane] + needed);
        waiting += counts[lane];
        total += sizes[lane];
    }
    if (has_room) {
        return true;
    }
    Buffer *fresh = lanes->spare;
    if (!buffer_reserve(fresh, total * sizeof(LaneEntry), budget)) {
        return false;
    }
    LaneEntry *place = fresh->data;
    for (size_t lane = 0; lane < MOST_DELTAS; lane++) {
        *place = 0; // the head of an empty lane is read, and then ignored
        if (counts[lane] > 0) {
            memcpy(place, lanes->heads[lane], counts[lane] * sizeof *place);
        }
        lanes->heads[lane] = place;
        lanes->tails[lane] = place + counts[lane];
        lanes->ends[lane] = place += sizes[lane];
    }
    lanes->spare = lanes->memory;
    lanes->memory = fresh;
    return true;
}

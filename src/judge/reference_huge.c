// The reference search on an open board too large to keep every cell: breadth first, with a hash
// table of the cells seen. It needs moves that all cost the same.
#include "judge/reference.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 256, MOST_EXPANSIONS = 1 << 29 };

// The cells seen are a queue in the order of their finding. A slot holds 1 more than a cell's place
// in it, or 0.
typedef struct {
    Point cell;
    uint32_t parent;
} Seen;

typedef struct {
    Reference *reference;
    Buffer *queue;
    Buffer *slots;
    size_t count;
    size_t slot_count;
} Flood;

static uint32_t *slot_of(const Flood *flood, Point cell) {
    const Seen *seen = flood->queue->data;
    uint32_t *slots = flood->slots->data;
    const uint64_t spread = (uint32_t)cell.x * UINT64_C(0xd6e8feb86659fd93) +
                            (uint32_t)cell.y * UINT64_C(0xa0761d6478bd642f);
    size_t index = (size_t)(spread >> 32) & (flood->slot_count - 1);
    while (slots[index] != 0 && memcmp(&seen[slots[index] - 1].cell, &cell, sizeof cell) != 0) {
        index = (index + 1) & (flood->slot_count - 1);
    }
    return &slots[index];
}

// For one more expansion.
static bool make_room(Flood *flood) {
    Budget *budget = &flood->reference->budget;
    const size_t most = flood->count + MOST_OFFSETS;
    if (most > INT32_MAX || !buffer_reserve(flood->queue, most * sizeof(Seen), budget)) {
        return false;
    }
    if (2 * most <= flood->slot_count) {
        return true;
    }
    flood->slot_count = GREATEST(2 * flood->slot_count, FIRST_SLOT_COUNT);
    if (!buffer_reserve(flood->slots, flood->slot_count * sizeof(uint32_t), budget)) {
        return false;
    }
    memset(flood->slots->data, 0, flood->slot_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < flood->count; i++) {
        *slot_of(flood, ((const Seen *)flood->queue->data)[i].cell) = i + 1;
    }
    return true;
}

static void see(Flood *flood, Point cell, uint32_t parent) {
    uint32_t *slot = slot_of(flood, cell);
    if (*slot == 0) {
        ((Seen *)flood->queue->data)[flood->count++] = (Seen){cell, parent};
        *slot = (uint32_t)flood->count;
    }
}

static ReferenceResult list_from_end(const Flood *flood, uint32_t last, size_t *length) {
    Reference *reference = flood->reference;
    const Seen *seen = flood->queue->data;
    for (uint32_t at = last;; at = seen[at].parent) {
        if (!buffer_reserve(&reference->path, (*length + 1) * sizeof(Point), &reference->budget)) {
            return REFERENCE_OUT_OF_MEMORY;
        }
        ((Point *)reference->path.data)[(*length)++] = seen[at].cell;
        if (at == 0) {
            return REFERENCE_PATH;
        }
    }
}

// Spares a search that has more steps to go than it could ever hold.
static bool is_too_far(const Reference *reference, Point start, Point goal) {
    int64_t reach = 1;
    for (int32_t index = 0; index < reference->offset_count; index++) {
        const Place offset = reference->offsets[index];
        reach = GREATEST(reach, GREATEST(llabs(offset.x), llabs(offset.y)));
    }
    const int64_t gap =
        GREATEST(llabs((int64_t)goal.x - start.x), llabs((int64_t)goal.y - start.y));
    return gap / reach > MOST_EXPANSIONS ||
           (size_t)(gap / reach) > reference->budget.limit / (4 * sizeof(Point));
}

ReferenceResult reference_on_huge_board(Reference *reference, Point start, Point goal,
                                        int64_t max_expansions, size_t *length) {
    Flood flood = {reference, &reference->queues[0], &reference->queues[1], 0, 0};
    if (!reference_counts_moves(reference) || is_too_far(reference, start, goal) ||
        !make_room(&flood)) {
        return REFERENCE_OUT_OF_MEMORY;
    }
    see(&flood, start, 0);
    for (uint32_t next = 0; next < flood.count; next++) {
        const Point cell = ((const Seen *)flood.queue->data)[next].cell;
        if (cell.x == goal.x && cell.y == goal.y) {
            return list_from_end(&flood, next, length);
        }
        if (next == LEAST(max_expansions, MOST_EXPANSIONS)) {
            return REFERENCE_OUT_OF_EXPANSIONS;
        }
        if (!make_room(&flood)) {
            return REFERENCE_OUT_OF_MEMORY;
        }
        for (uint32_t legal = reference_find_moves(reference, place_of(cell)); legal != 0;
             legal &= legal - 1) {
            const Place to = place_after(place_of(cell), reference->offsets[__builtin_ctz(legal)]);
            see(&flood, (Point){(int32_t)to.x, (int32_t)to.y}, next);
        }
    }
    return REFERENCE_NO_PATH;
}

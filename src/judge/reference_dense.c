// The reference search on a board that has room for every cell: breadth first where all moves cost
// the same, and otherwise Dijkstra's algorithm.
#include "judge/reference.h"

#include <string.h>

static Place place_numbered(const Reference *reference, size_t cell) {
    const uint32_t width = (uint32_t)reference->reading->board->shape.width;
    return (Place){(uint32_t)cell % width, (uint32_t)cell / width};
}

static NEVER_INLINE uint32_t learn_moves(Reference *reference, size_t cell) {
    const uint32_t legal = reference_find_moves(reference, place_numbered(reference, cell));
    Landings *landings = &reference->landings[legal];
    landings->count = 0;
    for (uint32_t left = legal; left != 0; left &= left - 1) {
        const int32_t index = __builtin_ctz(left);
        landings->shifts[landings->count++] =
            (uint32_t)(reference->steps[index] * MOST_OFFSETS + index);
    }
    return legal;
}

// The legal moves of a cell that is being expanded.
static inline uint32_t expand(Reference *reference, size_t cell) {
    uint16_t *legal = (uint16_t *)reference->legal.data + cell;
    if (UNLIKELY(*legal == 0)) {
        *legal = (uint16_t)(MOVES_KNOWN | learn_moves(reference, cell));
    }
    reference->first_reached = LEAST(reference->first_reached, cell);
    reference->last_reached = GREATEST(reference->last_reached, cell);
    return *legal & (MOVES_KNOWN - 1U);
}

// Writes each legal move of the cell as its landing place times MOST_OFFSETS, plus its index. It
// may write as far as eight places on, whatever it returns.
static inline uint32_t *write_landings(const Reference *reference, uint32_t cell, uint32_t legal,
                                       uint32_t *end) {
    const Landings *known = &reference->landings[legal];
    uint32_t landings[MOST_OFFSETS];
    for (size_t i = 0; i < MOST_OFFSETS; i++) {
        landings[i] = cell * MOST_OFFSETS + known->shifts[i];
    }
    memcpy(end, landings, sizeof landings);
    return end + known->count;
}

// Keeps the first landing on each cell that had not been reached, with no branch on which those
// are.
static inline uint32_t *keep_first_landings(uint8_t *arrivals, uint32_t *first,
                                            const uint32_t *end) {
    uint32_t *kept = first;
    for (const uint32_t *landing = first; landing < end; landing++) {
        const uint32_t place = *landing / MOST_OFFSETS;
        const uint8_t before = arrivals[place];
        *kept = *landing;
        kept += before == 0;
        arrivals[place] = before | LANDED_ON;
    }
    for (uint32_t *landing = first; landing < kept; landing++) {
        arrivals[*landing / MOST_OFFSETS] = (uint8_t)(*landing % MOST_OFFSETS + 1);
        *landing /= MOST_OFFSETS;
    }
    return kept;
}

static bool make_room(Reference *reference, Buffer *queue, size_t count) {
    return buffer_reserve(queue, count * sizeof(uint32_t), &reference->budget);
}

bool reference_by_levels(Reference *reference, size_t first, size_t goal, Cost *cost) {
    enum { CELLS_AT_ONCE = 32 };
    uint8_t *arrivals = reference->arrivals.data;
    const uint32_t *level = &(const uint32_t){(uint32_t)first};
    *cost = 0;
    for (size_t depth = 0, count = 1; count > 0 && arrivals[goal] == 0; depth++) {
        Buffer *queue = &reference->queues[depth % 2];
        if (!make_room(reference, queue, count * MOST_OFFSETS)) {
            return false;
        }
        uint32_t *next = queue->data;
        for (size_t done = 0; done < count && arrivals[goal] == 0;) {
            uint32_t *end = next;
            for (const size_t last = LEAST(done + CELLS_AT_ONCE, count); done < last; done++) {
                end = write_landings(reference, level[done], expand(reference, level[done]), end);
            }
            next = keep_first_landings(arrivals, next, end);
        }
        level = queue->data;
        count = (size_t)(next - level);
        *cost += reference->shortest;
    }
    return true;
}

// A band holds the cells whose distance is within one shortest move of its start. None of them can
// improve another, so they are all final when its turn comes.
bool reference_by_bands(Reference *reference, size_t first, size_t goal) {
    enum { BANDS = 3 };
    uint8_t *arrivals = reference->arrivals.data;
    uint64_t *distances = reference->distances.data;
    Buffer *queues = reference->queues;
    size_t counts[BANDS] = {1};
    if (!make_room(reference, &queues[0], 1)) {
        return false;
    }
    *(uint32_t *)queues[0].data = (uint32_t)first;
    distances[first] = 0;
    for (uint64_t band = 0; counts[0] + counts[1] + counts[2] > 0; band++) {
        const uint64_t near_edge = band * reference->shortest;
        const uint64_t two_bands_on = near_edge + 2 * reference->shortest;
        if (goal != NO_GOAL && arrivals[goal] &&
            distances[goal] < near_edge + reference->shortest) {
            return true;
        }
        const size_t count = counts[band % BANDS];
        const size_t later[] = {(band + 1) % BANDS, (band + 2) % BANDS};
        if (!make_room(reference, &queues[later[0]], counts[later[0]] + count * MOST_OFFSETS) ||
            !make_room(reference, &queues[later[1]], counts[later[1]] + count * MOST_OFFSETS)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            const uint32_t from = ((const uint32_t *)queues[band % BANDS].data)[i];
            const uint64_t so_far = distances[from];
            // A cell that moved up to an earlier band has been expanded there.
            for (uint32_t legal = so_far < near_edge ? 0 : expand(reference, from); legal != 0;
                 legal &= legal - 1) {
                const int32_t index = __builtin_ctz(legal);
                const uint32_t to = (uint32_t)(from + reference->steps[index]);
                const uint64_t distance = so_far + reference->lengths[index];
                const uint64_t before = arrivals[to] ? distances[to] : UINT64_MAX;
                if (distance >= before) {
                    continue;
                }
                const size_t its_band = later[distance >= two_bands_on];
                ((uint32_t *)queues[its_band].data)[counts[its_band]] = to;
                counts[its_band] +=
                    before == UINT64_MAX || (before >= two_bands_on && distance < two_bands_on);
                distances[to] = distance;
                arrivals[to] = (uint8_t)(index + 1);
            }
        }
        counts[band % BANDS] = 0;
    }
    return true;
}

typedef struct {
    Cost distance;
    size_t cell;
} Waiting;

// A binary heap from index 1.
static void sift_up(Waiting *heap, size_t place, Waiting waiting) {
    for (; place > 1 && waiting.distance < heap[place / 2].distance; place /= 2) {
        heap[place] = heap[place / 2];
    }
    heap[place] = waiting;
}

static Waiting take_nearest(Waiting *heap, size_t *count) {
    const Waiting nearest = heap[1];
    size_t place = 1;
    for (size_t child = 2; child < *count; place = child, child *= 2) {
        child += heap[child + 1].distance < heap[child].distance;
        heap[place] = heap[child];
    }
    sift_up(heap, place, heap[(*count)--]);
    return nearest;
}

bool reference_by_heap(Reference *reference, size_t first, size_t goal) {
    uint8_t *arrivals = reference->arrivals.data;
    Cost *distances = reference->distances.data;
    Buffer *heap = &reference->queues[0];
    size_t count = 0;
    distances[first] = 0;
    for (Waiting nearest = {0, first}; nearest.cell != goal;
         nearest = take_nearest(heap->data, &count)) {
        if (!buffer_reserve(heap, (count + MOST_OFFSETS + 1) * sizeof nearest,
                            &reference->budget)) {
            return false;
        }
        const Place place = place_numbered(reference, nearest.cell);
        const bool stale = nearest.distance != distances[nearest.cell];
        for (uint32_t legal = stale ? 0 : expand(reference, nearest.cell); legal != 0;
             legal &= legal - 1) {
            const int32_t index = __builtin_ctz(legal);
            const size_t to = nearest.cell + (size_t)reference->steps[index];
            if (arrivals[to] && distances[to] <= nearest.distance) {
                continue;
            }
            const Cost distance = nearest.distance + reference_price(reference, place, index);
            if (!arrivals[to] || distance < distances[to]) {
                distances[to] = distance;
                arrivals[to] = (uint8_t)(index + 1);
                sift_up(heap->data, ++count, (Waiting){distance, to});
            }
        }
        if (count == 0) {
            break;
        }
    }
    return true;
}

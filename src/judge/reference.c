#include "judge/reference.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DENSE_OPEN_CELLS = 1 << 24, NEAR = 3 };

bool reference_is_dense(const Reading *reading) {
    const Shape *shape = &reading->board->shape;
    return reading->board->walls ||
           (shape->width > 0 && (int64_t)shape->width * shape->height <= MOST_DENSE_OPEN_CELLS);
}

bool reference_counts_moves(const Reference *reference) {
    return !reference->reading->priced && reference->shortest == reference->longest;
}

// Bands serve where no move is more than twice as dear as another.
static bool uses_bands(const Reference *reference) {
    return !reference->reading->board->costs && reference->longest <= 2 * reference->shortest;
}

static void add_offset(Reference *reference, Place offset) {
    const Reading *reading = reference->reading;
    uint64_t length = 0;
    for (int64_t parity = 0; parity < 4 && length == 0; parity++) {
        length = reading->definition->length(reading, (Place){parity % 2, parity / 2}, offset);
    }
    if (length == 0 || reference->offset_count == MOST_OFFSETS) {
        return;
    }
    const int32_t index = reference->offset_count++;
    const int64_t sign = reference->backward ? -1 : 1;
    reference->offsets[index] = (Place){sign * offset.x, sign * offset.y};
    reference->steps[index] = sign * (offset.y * reading->board->shape.width + offset.x);
    reference->lengths[index] = length;
    reference->shortest = LEAST(reference->shortest, length);
    reference->longest = GREATEST(reference->longest, length);
}

// The moves are whichever offsets the definition accepts, of those that are near or made of legs.
static void find_offsets(Reference *reference) {
    const int32_t *legs = reference->reading->name.legs;
    int64_t values[2 * NEAR + 5];
    size_t count = 0;
    for (int64_t value = -NEAR; value <= NEAR; value++) {
        values[count++] = value;
    }
    for (size_t i = 0; i < 2; i++) {
        if (legs[i] > NEAR && (i == 0 || legs[1] != legs[0])) {
            values[count++] = legs[i];
            values[count++] = -legs[i];
        }
    }
    reference->offset_count = 0;
    reference->shortest = UINT64_MAX;
    reference->longest = 0;
    memset(reference->steps, 0, sizeof reference->steps);
    for (size_t pair = 0; pair < count * count; pair++) {
        add_offset(reference, (Place){values[pair % count], values[pair / count]});
    }
}

void reference_bind(Reference *reference, const Reading *reading, bool backward) {
    const Shape *shape = &reading->board->shape;
    reference->reading = reading;
    reference->backward = backward;
    reference->cell_count =
        reference_is_dense(reading) ? (size_t)shape->width * (size_t)shape->height : 0;
    reference->cleared = false;
    find_offsets(reference);
}

static void forget_block(const Reference *reference, Place low, Place high) {
    const Shape *shape = &reference->reading->board->shape;
    const int64_t left = GREATEST(low.x, 0);
    const int64_t count = LEAST(high.x + 1, shape->width) - left;
    for (int64_t y = GREATEST(low.y, 0); count > 0 && y <= LEAST(high.y, shape->height - 1); y++) {
        memset((uint16_t *)reference->legal.data + y * shape->width + left, 0,
               (size_t)count * sizeof(uint16_t));
    }
}

// A wall bars the moves that land on it, and short ones that pass beside it.
void reference_forget(Reference *reference, Point low, Point high) {
    if (!reference->cleared) {
        return;
    }
    forget_block(reference, (Place){low.x - 1, low.y - 1}, (Place){high.x + 1, high.y + 1});
    for (int32_t index = 0; index < reference->offset_count; index++) {
        const Place back = {-reference->offsets[index].x, -reference->offsets[index].y};
        if (llabs(back.x) > 1 || llabs(back.y) > 1) {
            forget_block(reference, place_after(place_of(low), back),
                         place_after(place_of(high), back));
        }
    }
}

void reference_trim(Reference *reference, size_t most_kept) {
    Buffer *const buffers[] = {&reference->legal,     &reference->arrivals,  &reference->distances,
                               &reference->queues[0], &reference->queues[1], &reference->queues[2]};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        if (buffers[i]->allocated > most_kept) {
            buffer_free(buffers[i]);
        }
    }
    reference->cleared &= reference->legal.data && reference->arrivals.data;
}

void reference_free(Reference *reference) {
    reference_trim(reference, 0);
    buffer_free(&reference->path);
}

uint32_t reference_find_moves(const Reference *reference, Place cell) {
    const Reading *reading = reference->reading;
    uint32_t legal = 0;
    for (int32_t index = 0; index < reference->offset_count; index++) {
        const Place offset = reference->offsets[index];
        const Place other = place_after(cell, offset);
        const bool allowed =
            is_free_cell(reading, other) &&
            !(reference->backward ? move_fault(reading, other, (Place){-offset.x, -offset.y})
                                  : move_fault(reading, cell, offset));
        legal |= (uint32_t)allowed << index;
    }
    return legal;
}

Cost reference_price(const Reference *reference, Place cell, int32_t index) {
    const Place offset = reference->offsets[index];
    const uint64_t length = reference->lengths[index];
    return reference->backward ? price_of_move(reference->reading, place_after(cell, offset),
                                               (Place){-offset.x, -offset.y}, length)
                               : price_of_move(reference->reading, cell, offset, length);
}

// Each search pays anew for its memory, so whether it meets the limit never depends on another.
static void open_budget(Reference *reference, size_t limit) {
    reference->budget = (Budget){.limit = limit};
    reference->legal.size = reference->arrivals.size = reference->distances.size = 0;
    reference->path.size = 0;
    for (size_t i = 0; i < COUNT_OF(reference->queues); i++) {
        reference->queues[i].size = 0;
    }
}

// Zeroes from calloc cost nothing until they are touched, and most of a large map never is.
static bool clear_cells(Reference *reference) {
    const size_t count = reference->cell_count;
    buffer_free(&reference->legal);
    buffer_free(&reference->arrivals);
    reference->legal = (Buffer){calloc(count, sizeof(uint16_t)), 0, count * sizeof(uint16_t)};
    reference->arrivals = (Buffer){calloc(count, 1), 0, count};
    reference->cleared = reference->legal.data && reference->arrivals.data;
    return reference->cleared;
}

static size_t number_of(const Reference *reference, Point cell) {
    return (size_t)cell.y * (size_t)reference->reading->board->shape.width + (size_t)cell.x;
}

static bool search_cells(Reference *reference, size_t first, size_t goal, Cost *cost) {
    const bool by_levels = goal != NO_GOAL && reference_counts_moves(reference);
    const size_t distance_bytes = uses_bands(reference) ? sizeof(uint64_t) : sizeof(Cost);
    if (!budget_charge(&reference->budget, reference->cell_count * (sizeof(uint16_t) + 1)) ||
        !buffer_reserve(&reference->distances,
                        by_levels ? 0 : reference->cell_count * distance_bytes,
                        &reference->budget)) {
        return false;
    }
    if (reference->cleared) {
        memset((uint8_t *)reference->arrivals.data + reference->first_reached, 0,
               reference->last_reached - reference->first_reached + 1);
    } else if (!clear_cells(reference)) {
        return false;
    }
    ((uint8_t *)reference->arrivals.data)[first] = UINT8_MAX;
    reference->first_reached = reference->last_reached = first;
    const bool good = by_levels               ? reference_by_levels(reference, first, goal, cost)
                      : uses_bands(reference) ? reference_by_bands(reference, first, goal)
                                              : reference_by_heap(reference, first, goal);
    // The loops note the cells that they expand; those that they reach lie within a step of them.
    size_t margin = 0;
    for (int32_t index = 0; index < reference->offset_count; index++) {
        margin = GREATEST(margin, (size_t)llabs(reference->steps[index]));
    }
    reference->first_reached -= LEAST(margin, reference->first_reached);
    reference->last_reached = LEAST(reference->last_reached + margin, reference->cell_count - 1);
    return good;
}

Cost reference_distance(const Reference *reference, Point cell) {
    const size_t number = number_of(reference, cell);
    if (((const uint8_t *)reference->arrivals.data)[number] == 0) {
        return COST_MAX;
    }
    return uses_bands(reference) ? ((const uint64_t *)reference->distances.data)[number]
                                 : ((const Cost *)reference->distances.data)[number];
}

bool reference_flood(Reference *reference, Point first) {
    open_budget(reference, SIZE_MAX);
    return search_cells(reference, number_of(reference, first), NO_GOAL, &(Cost){0});
}

// Lists the path from its end.
static ReferenceResult on_dense_board(Reference *reference, Point start, Point goal, Cost *cost,
                                      size_t *length) {
    if (!search_cells(reference, number_of(reference, start), number_of(reference, goal), cost)) {
        return REFERENCE_OUT_OF_MEMORY;
    }
    const uint8_t *arrivals = reference->arrivals.data;
    if (arrivals[number_of(reference, goal)] == 0) {
        return REFERENCE_NO_PATH;
    }
    *cost = reference_counts_moves(reference) ? *cost : reference_distance(reference, goal);
    for (Point at = goal;;) {
        if (!buffer_reserve(&reference->path, (*length + 1) * sizeof at, &reference->budget)) {
            return REFERENCE_OUT_OF_MEMORY;
        }
        ((Point *)reference->path.data)[(*length)++] = at;
        if (at.x == start.x && at.y == start.y) {
            return REFERENCE_PATH;
        }
        const Place offset = reference->offsets[arrivals[number_of(reference, at)] % LANDED_ON - 1];
        at = (Point){(int32_t)(at.x - offset.x), (int32_t)(at.y - offset.y)};
    }
}

ReferenceResult reference_search(Reference *reference, Point start, Point goal, Limits limits,
                                 Cost *cost, Path *path) {
    open_budget(reference, limits.memory);
    size_t length = 0;
    const bool dense = reference->cell_count > 0;
    const ReferenceResult result =
        dense ? on_dense_board(reference, start, goal, cost, &length)
              : reference_on_huge_board(reference, start, goal, limits.expansions, &length);
    length = result == REFERENCE_PATH ? length : 0;
    if (!dense && length > 0) {
        *cost = (Cost)(length - 1) * reference->shortest;
    }
    Point *points = reference->path.data;
    for (size_t i = 0; i < length / 2; i++) {
        const Point late = points[i];
        points[i] = points[length - 1 - i];
        points[length - 1 - i] = late;
    }
    *path = path_of(points, length);
    return result;
}

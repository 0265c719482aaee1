#include "search/hubs/junction.h"

#include "search/packed/packed.h"

#include <string.h>

enum { HUBS_PER_LINE = 8 };

ALWAYS_INLINE void prefetch_hubs(const Hub *first, size_t count) {
    for (size_t i = 0; i < count + HUBS_PER_LINE - 1; i += HUBS_PER_LINE) {
        __builtin_prefetch(first + LEAST(i, count));
    }
}

// A label's exact place must come from memory, and so must the label. The two waits overlap if the
// place is guessed meanwhile, from a table that is small enough to stay in the cache.
ALWAYS_INLINE void prefetch_near_label(const HubLabels *labels, size_t cell) {
    const uint32_t *stretch = labels->stretch_starts + cell / CELLS_IN_A_STRETCH;
    const uint32_t typical = (stretch[1] - stretch[0]) / CELLS_IN_A_STRETCH;
    const Hub *guess = labels->hubs + stretch[0] + typical * (cell % CELLS_IN_A_STRETCH);
    prefetch_hubs(guess, GUESSED_HUBS - HUBS_PER_LINE);
}

// The start's hubs note their places in its label, by rank. A note that an earlier search left
// leads to a hub of another rank, so nothing is cleared.
Junction junction_of_cells(const Search *search) {
    enum { INDEX_BITS = 16 };
    const HubLabels *labels = search->table;
    const HubFields fields = NARROW_FIELDS;
    const LabelPlace *start = &labels->labels[graph_cell(search->graph, search->start)];
    const LabelPlace *goal = &labels->labels[graph_cell(search->graph, search->goal)];
    prefetch_near_label(labels, (size_t)(start - labels->labels));
    prefetch_near_label(labels, (size_t)(goal - labels->labels));
    const Hub *const hubs[] = {labels->hubs + start->first, labels->hubs + goal->first};
    const size_t counts[] = {start[1].first - start->first, goal[1].first - goal->first};
    Junction junction = {.cost = NO_JUNCTION,
                         .reach = LEAST(start->reach, goal->reach),
                         .hubs_read = (int64_t)(counts[0] + counts[1])};
    __builtin_prefetch(hubs[1]);
    if (counts[0] == 0 || counts[1] == 0) {
        return junction;
    }
    prefetch_hubs(hubs[0], counts[0]);
    prefetch_hubs(hubs[1], counts[1]);
    uint16_t *notes = search->packed->hub_notes.data;
    for (size_t i = 0; i < counts[0]; i++) {
        notes[hub_rank(fields, hubs[0][i])] = (uint16_t)i;
    }
    // From the top: where the two ranks differ, the cost, and the index in the goal's label.
    // Labelling keeps each cost under 2^31, so a sum stays clear of the ranks.
    uint64_t best = UINT64_MAX;
    for (size_t i = 0; i < counts[1]; i++) {
        const Hub hub = hubs[1][i];
        const Hub noted = hubs[0][LEAST(notes[hub_rank(fields, hub)], counts[0] - 1)];
        const uint64_t cost = hub_cost(fields, hub) + hub_cost(fields, noted);
        best =
            LEAST(best, ((hub ^ noted) & UINT64_MAX << fields.rank_shift) | cost << INDEX_BITS | i);
    }
    junction.cost = best >> INDEX_BITS;
    if (junction.cost < NO_JUNCTION) {
        const Hub hub = hubs[1][(uint16_t)best];
        junction.rank = hub_rank(fields, hub);
        junction.places[0] = hub_place(fields, hubs[0][notes[junction.rank]]);
        junction.places[1] = hub_place(fields, hub);
    }
    return junction;
}

// The corners whose labels stand for one end: its own, or those that it reaches directly.
typedef struct {
    const Leg *legs;
    uint32_t count;
    int32_t reach;
} End;

static End find_end(const Search *search, Point at, size_t side) {
    const HubLabels *labels = search->table;
    Leg *legs = search->packed->lists[side].data;
    const Surroundings around = corners_around(&labels->corners, at, legs);
    const uint32_t own = labels->corners.numbers[graph_cell(search->graph, at)];
    if (own != NO_CORNER) {
        legs[0] = (Leg){own, 0};
    }
    const End end = {legs, own == NO_CORNER ? around.count : 1, around.reach};
    for (uint32_t i = 0; i < end.count; i++) {
        const LabelPlace *place = &labels->labels[legs[i].corner];
        prefetch_hubs(labels->hubs + place->first, place[1].first - place->first);
    }
    return end;
}

// A slot holds the complement of a cost over the hub's index among all, so that 0 is the dearest.
ALWAYS_INLINE int64_t mark_hubs(const HubLabels *labels, End end, uint64_t *slots,
                                const bool clear) {
    const HubFields fields = labels->fields;
    int64_t count = 0;
    for (const Leg *leg = end.legs; leg < end.legs + end.count; leg++) {
        const Hub *first = labels->hubs + labels->labels[leg->corner].first;
        const Hub *last = labels->hubs + labels->labels[leg->corner + 1].first;
        const uint64_t leg_cost = leg->cost;
        for (const Hub *hub = first; hub < last; hub++) {
            uint64_t *slot = &slots[hub_rank(fields, *hub)];
            const uint64_t way =
                ~((hub_cost(fields, *hub) + leg_cost) << 32 | (uint32_t)(hub - labels->hubs));
            *slot = clear ? 0 : GREATEST(*slot, way);
        }
        count += last - first;
    }
    return count;
}

static uint32_t corner_with_hub(const HubLabels *labels, End end, uint32_t index) {
    const Leg *leg = end.legs;
    while (index < labels->labels[leg->corner].first ||
           index >= labels->labels[leg->corner + 1].first) {
        leg++;
    }
    return leg->corner;
}

Junction junction_of_corners(const Search *search) {
    enum { INDEX_BITS = 31 };
    const HubLabels *labels = search->table;
    const HubFields fields = labels->fields;
    const End start = find_end(search, search->start, 0);
    const End goal = find_end(search, search->goal, 1);
    uint64_t *slots = search->packed->hub_slots.data;
    Junction junction = {.reach = LEAST(start.reach, goal.reach),
                         .hubs_read = mark_hubs(labels, start, slots, false)};
    uint64_t best = UINT64_MAX;
    for (const Leg *leg = goal.legs; leg < goal.legs + goal.count; leg++) {
        const uint32_t first = labels->labels[leg->corner].first;
        const uint32_t last = labels->labels[leg->corner + 1].first;
        for (uint64_t index = first; index < last; index++) {
            const Hub hub = labels->hubs[index];
            const uint64_t cost =
                (~slots[hub_rank(fields, hub)] >> 32) + hub_cost(fields, hub) + leg->cost;
            best = LEAST(best, cost << INDEX_BITS | index);
        }
        junction.hubs_read += last - first;
    }
    junction.cost = best >> INDEX_BITS;
    if (junction.cost < NO_JUNCTION) {
        const uint32_t at_goal = (uint32_t)(best & ((UINT64_C(1) << INDEX_BITS) - 1));
        junction.rank = hub_rank(fields, labels->hubs[at_goal]);
        const uint32_t at_start = (uint32_t)~slots[junction.rank];
        junction.corners[0] = corner_with_hub(labels, start, at_start);
        junction.corners[1] = corner_with_hub(labels, goal, at_goal);
        junction.places[0] = hub_place(fields, labels->hubs[at_start]);
        junction.places[1] = hub_place(fields, labels->hubs[at_goal]);
    }
    mark_hubs(labels, start, slots, true);
    return junction;
}

static bool reserve_zeroes(Buffer *buffer, size_t bytes, Budget *budget) {
    const bool grows = buffer->size < bytes;
    if (!budget_charge(budget, bytes) || !buffer_reserve_unbilled(buffer, bytes)) {
        return false;
    }
    if (grows) {
        memset(buffer->data, 0, buffer->size);
    }
    return true;
}

bool junction_prepare(Search *search) {
    const HubLabels *labels = search->table;
    PackedMemory *memory = search->packed;
    const size_t count = labels->hub_count + 1;
    if (labels->for_cells) {
        return reserve_zeroes(&memory->hub_notes, count * sizeof(uint16_t), &search->budget);
    }
    const size_t leg_bytes = most_legs(search->graph) * sizeof(Leg);
    memory->lists[0].size = memory->lists[1].size = 0;
    return reserve_zeroes(&memory->hub_slots, count * sizeof(uint64_t), &search->budget) &&
           buffer_reserve(&memory->lists[0], leg_bytes, &search->budget) &&
           buffer_reserve(&memory->lists[1], leg_bytes, &search->budget);
}

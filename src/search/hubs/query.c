#include "search/hubs/query.h"

#include "search/hubs/labels.h"
#include "search/packed/packed.h"
#include "search/packed/path_pen.h"

#include <stdlib.h>
#include <string.h>

enum { HUBS_PER_LINE = 8 };

#define FAR UINT32_MAX

// The labels that stand for one end: its own, or those of the corners that it reaches directly.
typedef struct {
    const Leg *legs; // each `corner` is the number of a label
    uint32_t count;
    int32_t reach;
    Leg own;
} End;

// The cheapest way through a hub.
typedef struct {
    uint64_t cost; // FAR or more if there is none
    uint32_t rank;
    uint32_t places[2];
    uint32_t corners[2]; // whose labels had them, where cells have none
} Junction;

ALWAYS_INLINE void prefetch_label(const HubLabels *labels, uint32_t label) {
    for (uint32_t i = labels->labels[label].first; i < labels->labels[label + 1].first;
         i += HUBS_PER_LINE) {
        __builtin_prefetch(labels->hubs + i);
    }
}

ALWAYS_INLINE void find_end(End *end, const Search *search, Point at, size_t side,
                            const bool for_cells) {
    const HubLabels *labels = search->table;
    const Cell cell = graph_cell(search->graph, at);
    if (for_cells) {
        const LabelPlace *place = &labels->labels[cell];
        *end = (End){&end->own, 1, place->reach, {(uint32_t)cell, 0}};
        prefetch_label(labels, (uint32_t)cell);
        return;
    }
    Leg *legs = search->packed->lists[side].data;
    const Surroundings around = corners_around(&labels->corners, at, legs);
    const uint32_t own = labels->corners.numbers[cell];
    *end = own == NO_CORNER ? (End){legs, around.count, around.reach, {0}}
                            : (End){&end->own, 1, around.reach, {own, 0}};
    for (uint32_t i = 0; i < end->count; i++) {
        prefetch_label(labels, end->legs[i].corner);
    }
}

// A slot holds the complement of a cost over a place, so that 0 is the dearest. Where an end has
// several labels, the hub's index among all stands for its place.
ALWAYS_INLINE int64_t mark_hubs(const HubLabels *labels, const End *end, uint64_t *slots,
                                const bool for_cells, const bool clear) {
    const HubFields fields = labels->fields;
    int64_t count = 0;
    for (const Leg *leg = end->legs; leg < end->legs + end->count; leg++) {
        const Hub *last = labels->hubs + labels->labels[leg->corner + 1].first;
        const uint64_t leg_cost = leg->cost;
        const Hub *first = labels->hubs + labels->labels[leg->corner].first;
        for (const Hub *hub = first; hub < last; hub++) {
            uint64_t *slot = &slots[hub_rank(fields, *hub)];
            const uint64_t way =
                ~((hub_cost(fields, *hub) + leg_cost) << 32 |
                  (for_cells ? hub_place(fields, *hub) : (uint32_t)(hub - labels->hubs)));
            *slot = clear ? 0 : for_cells ? way : GREATEST(*slot, way);
        }
        count += last - first;
    }
    return count;
}

ALWAYS_INLINE void prefetch_way_up(const TreeNode *tree, uint32_t place) {
    enum { NODES_PER_LINE = 8, LINES = 3 };
    for (uint32_t line = 0; line < LINES; line++) {
        __builtin_prefetch(tree + place - LEAST(place, line * NODES_PER_LINE));
    }
    __builtin_prefetch(tree);
}

static uint32_t corner_with_hub(const HubLabels *labels, const End *end, uint32_t index) {
    const Leg *leg = end->legs;
    while (index < labels->labels[leg->corner].first ||
           index >= labels->labels[leg->corner + 1].first) {
        leg++;
    }
    return leg->corner;
}

ALWAYS_INLINE Junction find_junction(Search *search, const End ends[2], const bool for_cells) {
    enum { INDEX_BITS = 31 };
    const HubLabels *labels = search->table;
    const HubFields fields = labels->fields;
    uint64_t *slots = search->packed->hub_slots.data;
    int64_t read = mark_hubs(labels, &ends[0], slots, for_cells, false);
    uint64_t best = UINT64_MAX;

    for (const Leg *leg = ends[1].legs; leg < ends[1].legs + ends[1].count; leg++) {
        const uint32_t first = labels->labels[leg->corner].first;
        const uint32_t last = labels->labels[leg->corner + 1].first;

        for (uint64_t index = first; index < last; index++) {
            const Hub hub = labels->hubs[index];
            const uint64_t cost =
                (~slots[hub_rank(fields, hub)] >> 32) + hub_cost(fields, hub) + leg->cost;
            best = LEAST(best, cost << INDEX_BITS | index);
        }
        read += last - first;
    }
    Junction junction = {.cost = best >> INDEX_BITS};
    if (junction.cost < FAR) {
        const uint32_t index = (uint32_t)(best & ((UINT64_C(1) << INDEX_BITS) - 1));
        junction.rank = hub_rank(fields, labels->hubs[index]);
        junction.places[0] = (uint32_t)~slots[junction.rank];
        junction.places[1] = hub_place(fields, labels->hubs[index]);
        if (for_cells) {
            prefetch_way_up(labels->nodes + labels->tree_starts[junction.rank], junction.places[0]);
            prefetch_way_up(labels->nodes + labels->tree_starts[junction.rank], junction.places[1]);
        } else {
            junction.corners[0] = corner_with_hub(labels, &ends[0], junction.places[0]);
            junction.corners[1] = corner_with_hub(labels, &ends[1], index);
            junction.places[0] = hub_place(fields, labels->hubs[junction.places[0]]);
        }
    }
    mark_hubs(labels, &ends[0], slots, for_cells, true);
    search->answer.metrics.expanded = search->answer.metrics.generated = read;
    return junction;
}

// Diagonals first, and then straight on.
static bool is_in_plain_view(const Graph *graph, Point from, Point to) {
    for (Cell cell = graph_cell(graph, from); !point_equal(from, to);) {
        const Point step = {sign_of(to.x - from.x), sign_of(to.y - from.y)};
        const int32_t move = step.y == 0   ? step.x < 0
                             : step.x == 0 ? 2 + (step.y < 0)
                                           : 4 + 2 * (step.x < 0) + (step.y < 0);
        if (!(graph->forward[cell] >> move & 1)) {
            return false;
        }
        cell += graph->steps[move];
        from = (Point){from.x + step.x, from.y + step.y};
    }
    return true;
}

// Up the hub's tree from the start's side, and down it to the goal's.
ALWAYS_INLINE void write_through_hub(Pen *pen, const Search *search, const Junction *junction) {
    const HubLabels *labels = search->table;
    const TreeNode *tree = labels->nodes + labels->tree_starts[junction->rank];
    Spot *descent = search->packed->lists[2].data;
    size_t count = 0;
    for (const TreeNode *node = tree + junction->places[1]; node != tree; node -= node->back) {
        descent[count++] = node->spot;
    }
    for (const TreeNode *node = tree + junction->places[0];; node -= node->back) {
        write_leg(pen, (Point){node->spot.x, node->spot.y});
        if (node == tree) {
            break;
        }
    }
    while (count-- > 0) {
        write_leg(pen, (Point){descent[count].x, descent[count].y});
    }
}

static uint32_t word_at(const HubLabels *labels, uint32_t index) {
    const uint8_t *word = labels->trunks[index];
    return (uint32_t)word[2] << 16 | (uint32_t)word[1] << 8 | word[0];
}

// Lists the spots from that place to the hub, and gives their count.
static size_t climb_trunk(const HubLabels *labels, uint32_t rank, uint32_t place, Spot *spots) {
    const uint32_t start = labels->tree_starts[rank];
    for (size_t count = 1;; count++) {
        *spots++ = labels->corners.spots[word_at(labels, start + place)];
        if (place-- == 0) {
            return count;
        }
        const uint32_t before = word_at(labels, start + place);
        place = before & TRUNK_LINK ? before - TRUNK_LINK : place;
    }
}

// A leg from a spot to itself writes nothing.
static void write_through_corners(Pen *pen, const Search *search, const Junction *junction) {
    const HubLabels *labels = search->table;

    Spot *spots = search->packed->lists[2].data;
    __builtin_prefetch(labels->trunks + labels->tree_starts[junction->rank] + junction->places[1]);
    for (size_t side = 0; side < 2; side++) {
        spots[0] = labels->corners.spots[junction->corners[side]];
        const size_t count =
            1 + climb_trunk(labels, junction->rank, junction->places[side], spots + 1);
        for (size_t i = 0; i < count; i++) {
            const Spot spot = spots[side == 0 ? i : count - 1 - i];
            write_leg(pen, (Point){spot.x, spot.y});
        }
    }
}

ALWAYS_INLINE void answer(Search *search, const bool for_cells) {
    End ends[2];
    find_end(&ends[0], search, search->start, 0, for_cells);
    find_end(&ends[1], search, search->goal, 1, for_cells);
    const Junction junction = find_junction(search, ends, for_cells);
    const int32_t dx = abs(search->start.x - search->goal.x);
    const int32_t dy = abs(search->start.y - search->goal.y);
    const uint64_t straight_there =
        (uint64_t)LEAST(dx, dy) * HUB_DIAGONAL + (uint64_t)abs(dx - dy) * HUB_STEP;
    const bool is_direct = straight_there < junction.cost &&
                           GREATEST(dx, dy) <= LEAST(ends[0].reach, ends[1].reach) &&
                           is_in_plain_view(search->graph, search->start, search->goal);
    if (!is_direct && junction.cost >= FAR) {
        return;
    }
    const size_t most_points =
        (is_direct ? straight_there : junction.cost) / HUB_STEP + 2 + POINTS_AT_ONCE;
    if (search->answer.metrics.expanded > search->max_expansions ||
        !buffer_reserve(search->path, most_points * sizeof(Point), &search->budget)) {
        search_stop(search, search->answer.metrics.expanded);
        return;
    }
    Point *points = search->path->data;
    Pen pen = {points, search->start, 0};
    *points = search->start;
    if (!is_direct && for_cells) {
        write_through_hub(&pen, search, &junction);
    } else if (!is_direct) {
        write_through_corners(&pen, search, &junction);
    }
    write_leg(&pen, search->goal);
    const int64_t steps = pen.last - points;
    search->answer.outcome = OUTCOME_PATH;
    search->answer.path = path_of(points, (size_t)steps + 1);
    search->cost =
        (uint64_t)(steps - pen.diagonals) * LENGTH_STEP + (uint64_t)pen.diagonals * LENGTH_ROOT_TWO;
}

static void hubs(Search *search) {
    const HubLabels *labels = search->table;
    if (labels->refusal) {
        search_stop(search, -1);
        search->answer.message = labels->refusal;
    } else if (labels->for_cells) {
        answer(search, true);
    } else {
        answer(search, false);
    }
}

static bool prepare(Search *search) {
    const HubLabels *labels = search->table;
    PackedMemory *memory = search->packed;
    const size_t slot_bytes = (labels->hub_count + 1) * sizeof(uint64_t);
    const size_t sizes[LIST_COUNT] = {most_legs(search->graph) * sizeof(Leg),
                                      most_legs(search->graph) * sizeof(Leg),
                                      (labels->hub_count + 1) * sizeof(Spot)};
    bool good = budget_charge(&search->budget, slot_bytes);
    for (size_t i = 0; good && i < LIST_COUNT; i++) {
        memory->lists[i].size = 0;
        good = buffer_reserve(&memory->lists[i], sizes[i], &search->budget);
    }
    if (good && memory->hub_slots.size < slot_bytes) {
        good = buffer_reserve_unbilled(&memory->hub_slots, slot_bytes);
        if (good) {
            memset(memory->hub_slots.data, 0, memory->hub_slots.size);
        }
    }
    return good;
}

const Kernel hub_kernels[] = {KERNEL(hubs, .needs = TRAIT_OCTILE | TRAIT_UNPRICED | TRAIT_MAP_SIZED,
                                     .table = &hub_table, .prepare = prepare),
                              {0}};

#include "search/hubs/query.h"

#include "search/hubs/labels.h"
#include "search/packed/packed.h"

#include <stdlib.h>
#include <string.h>

// A run is written this many points at a time, so it may overshoot by nearly as many.
enum { POINTS_AT_ONCE = 8, HUBS_PER_LINE = 8 };

#define FAR UINT32_MAX

typedef int32_t TwoPoints __attribute__((vector_size(16)));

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
} Junction;

ALWAYS_INLINE void find_end(End *end, const Search *search, Point at, size_t side,
                            const bool for_cells) {
    const HubLabels *labels = search->table;
    const Cell cell = graph_cell(search->graph, at);
    if (for_cells) {
        const LabelPlace *place = &labels->labels[cell];
        *end = (End){&end->own, 1, place->reach, {(uint32_t)cell, 0}};
        for (uint32_t i = place->first; i < place[1].first; i += HUBS_PER_LINE) {
            __builtin_prefetch(labels->hubs + i);
        }
        return;
    }
    Leg *legs = search->packed->lists[side].data;
    const Surroundings around = corners_around(&labels->corners, at, legs);
    const uint32_t own = labels->corners.numbers[cell];
    *end = own == NO_CORNER ? (End){legs, around.count, around.reach, {0}}
                            : (End){&end->own, 1, around.reach, {own, 0}};
}

// A slot holds the complement of a cost over a place, so that 0 is the dearest.
ALWAYS_INLINE int64_t mark_hubs(const HubLabels *labels, const End *end, uint64_t *slots,
                                const bool clear) {
    const HubFields fields = labels->fields;
    int64_t count = 0;
    for (const Leg *leg = end->legs; leg < end->legs + end->count; leg++) {
        const Hub *last = labels->hubs + labels->labels[leg->corner + 1].first;
        const uint64_t leg_cost = leg->cost;
        const Hub *first = labels->hubs + labels->labels[leg->corner].first;
        for (const Hub *hub = first; hub < last; hub++) {
            uint64_t *slot = &slots[hub_rank(fields, *hub)];
            const uint64_t way =
                ~((hub_cost(fields, *hub) + leg_cost) << 32 | hub_place(fields, *hub));
            *slot = clear ? 0 : GREATEST(*slot, way);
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

ALWAYS_INLINE Junction find_junction(Search *search, const End ends[2]) {
    enum { INDEX_BITS = 31 };
    const HubLabels *labels = search->table;
    const HubFields fields = labels->fields;
    uint64_t *slots = search->packed->hub_slots.data;
    int64_t read = mark_hubs(labels, &ends[0], slots, false);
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
        const Hub hub = labels->hubs[best & ((UINT64_C(1) << INDEX_BITS) - 1)];
        junction.rank = hub_rank(fields, hub);
        junction.places[0] = (uint32_t)~slots[junction.rank];
        junction.places[1] = hub_place(fields, hub);
        prefetch_way_up(labels->nodes + labels->tree_starts[junction.rank], junction.places[0]);
        prefetch_way_up(labels->nodes + labels->tree_starts[junction.rank], junction.places[1]);
    }
    mark_hubs(labels, &ends[0], slots, true);
    search->answer.metrics.expanded = search->answer.metrics.generated = read;
    return junction;
}

static int32_t sign_of(int32_t value) {
    return (value > 0) - (value < 0);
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

// Writes from the path's last point, `at`, on.
typedef struct {
    Point *last;
    Point at;
    int64_t diagonals;
} Pen;

ALWAYS_INLINE void write_run(Pen *pen, Point step, int32_t count) {
    const TwoPoints stride = {2 * step.x, 2 * step.y, 2 * step.x, 2 * step.y};
    TwoPoints pair = {pen->at.x + step.x, pen->at.y + step.y, pen->at.x + 2 * step.x,
                      pen->at.y + 2 * step.y};
    Point *next = pen->last + 1;
    pen->last += count;
    pen->at = (Point){pen->at.x + count * step.x, pen->at.y + count * step.y};
    do {
        for (size_t i = 0; i < POINTS_AT_ONCE; i += 2, next += 2, pair += stride) {
            memcpy(next, &pair, sizeof pair);
        }
    } while (next <= pen->last);
}

ALWAYS_INLINE void write_leg(Pen *pen, Point to) {
    const Point offset = {to.x - pen->at.x, to.y - pen->at.y};
    const int32_t diagonals = LEAST(abs(offset.x), abs(offset.y));
    write_run(pen, (Point){sign_of(offset.x), sign_of(offset.y)}, diagonals);
    write_run(pen, (Point){sign_of(to.x - pen->at.x), sign_of(to.y - pen->at.y)},
              abs(abs(offset.x) - abs(offset.y)));
    pen->diagonals += diagonals;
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

ALWAYS_INLINE void answer(Search *search, const bool for_cells) {
    End ends[2];
    find_end(&ends[0], search, search->start, 0, for_cells);
    find_end(&ends[1], search, search->goal, 1, for_cells);
    const Junction junction = find_junction(search, ends);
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
    if (!is_direct) {
        write_through_hub(&pen, search, &junction);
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
        good = buffer_reserve(&memory->hub_slots, slot_bytes, &(Budget){.limit = SIZE_MAX});
        if (good) {
            memset(memory->hub_slots.data, 0, memory->hub_slots.size);
        }
    }
    return good;
}

const Kernel hub_kernels[] = {KERNEL(hubs, .needs = TRAIT_OCTILE | TRAIT_UNPRICED | TRAIT_MAP_SIZED,
                                     .table = &hub_table, .prepare = prepare),
                              {0}};

#include "search/hubs/query.h"

#include "search/hubs/junction.h"
#include "search/packed/jump_tables.h"
#include "search/packed/packed.h"
#include "search/packed/path_pen.h"

#include <stdlib.h>

ALWAYS_INLINE void prefetch_ways_up(const HubLabels *labels, const Junction *junction) {
    enum { NODES_PER_LINE = 8, LINES = 3 };
    const TreeNode *tree = labels->nodes + labels->tree_starts[junction->rank];
    for (uint32_t line = 0; line < LINES; line++) {
        for (size_t side = 0; side < 2; side++) {
            const uint32_t place = junction->places[side];
            __builtin_prefetch(tree + place - LEAST(place, line * NODES_PER_LINE));
        }
    }
    __builtin_prefetch(tree);
}

// Moves the cell to the run's end.
static bool run_is_free(const Graph *graph, Cell *cell, int32_t move, int32_t count) {
    const Cell step = graph->steps[move];
    for (; count > 0; count--, *cell += step) {
        if (!(graph->forward[*cell] >> move & 1)) {
            return false;
        }
    }
    return true;
}

// Diagonals first, and then straight on.
static bool is_in_plain_view(const Graph *graph, Point from, Point to) {
    const int32_t across = abs(to.x - from.x);
    const int32_t down = abs(to.y - from.y);
    const int32_t diagonal = SOUTH_EAST + 2 * (to.x < from.x) + (to.y < from.y);
    const int32_t straight = across > down ? horizontal_part(diagonal) : vertical_part(diagonal);
    Cell cell = graph_cell(graph, from);
    return run_is_free(graph, &cell, diagonal, LEAST(across, down)) &&
           run_is_free(graph, &cell, straight, abs(across - down));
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

// A leg from a spot to itself adds nothing.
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
    const Junction junction = for_cells ? junction_of_cells(search) : junction_of_corners(search);
    if (for_cells) {
        prefetch_ways_up(search->table, &junction);
    }
    search->answer.metrics.expanded = search->answer.metrics.generated = junction.hubs_read;
    const int32_t dx = abs(search->start.x - search->goal.x);
    const int32_t dy = abs(search->start.y - search->goal.y);
    const uint64_t straight_there =
        (uint64_t)LEAST(dx, dy) * HUB_DIAGONAL + (uint64_t)abs(dx - dy) * HUB_STEP;
    const bool is_direct = straight_there < junction.cost && GREATEST(dx, dy) <= junction.reach &&
                           is_in_plain_view(search->graph, search->start, search->goal);
    if (!is_direct && junction.cost >= NO_JUNCTION) {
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
    Buffer *spots = &search->packed->lists[2];
    spots->size = 0;
    return junction_prepare(search) &&
           buffer_reserve(spots, (labels->hub_count + 1) * sizeof(Spot), &search->budget);
}

const Kernel hub_kernels[] = {KERNEL(hubs, .needs = TRAIT_OCTILE | TRAIT_UNPRICED | TRAIT_MAP_SIZED,
                                     .table = &hub_table, .prepare = prepare),
                              {0}};

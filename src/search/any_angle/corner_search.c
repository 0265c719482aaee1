#include "search/any_angle/corner_search.h"

// A node's stamp, past the search's own.
enum { SEES_GOAL = 1, EXPANDED = 2 };

// The first link of the path has no count yet.
#define UNCOUNTED UINT32_MAX

typedef enum { BY_STRAIGHT_LINE, BY_LANDMARKS, BY_ANYTHING } Guide;

typedef struct {
    Search *search;
    const CornerGraph *corners;
    const LandmarkBounds *bounds;
    AngleNode *nodes;
    HalfPoint goal;
    uint32_t stamp;
    int64_t generated;
} Walker;

void corner_search_aim(Search *search, TurnList from_goal) {
    AngleNode *nodes = search->angle->nodes.data;
    for (size_t i = 0; i < from_goal.count; i++) {
        nodes[corner_of_turn(from_goal.turns[i])] =
            (AngleNode){INFINITY, NO_PARENT, search->angle->stamp + SEES_GOAL};
    }
}

ALWAYS_INLINE double estimate(const Walker *walker, uint32_t corner, Guide guide) {
    const HalfPoint at = corner_point(sight_corner(&walker->corners->sight, corner));
    if (guide == BY_ANYTHING) {
        const Estimator *estimator = &walker->search->estimator;
        const double shift = walker->corners->sight.ends_on_corners ? 0 : 0.5;
        return estimator->heuristic->estimate_real(
            estimator, (RealPoint){0.5 * at.x - shift, 0.5 * at.y - shift});
    }
    const double h = length_between(at, walker->goal);
    float most = 0;
    for (size_t i = 0; guide == BY_LANDMARKS && i < ACTIVE_LANDMARKS; i++) {
        const float bound =
            walker->bounds->to_goal[i] - walker->bounds->distances[(size_t)corner * LANDMARKS + i];
        most = bound > most ? bound : most;
    }
    return GREATEST(h, (double)most);
}

static void observe(const Walker *walker, EventKind kind, uint32_t number) {
    const OuterCorner *corner = sight_corner(&walker->corners->sight, number);
    const Point cell = {corner->x / 2 - (corner->wall_x > 0), corner->y / 2 - (corner->wall_y < 0)};
    angle_observe(walker->search, kind, cell, corner_point(corner), walker->nodes[number].g,
                  estimate(walker, number, BY_ANYTHING));
}

// False past the budget.
ALWAYS_INLINE bool relax(Walker *walker, Turn turn, double g, uint32_t parent, uint32_t onward,
                         Guide guide) {
    Search *search = walker->search;
    const uint32_t corner = corner_of_turn(turn);
    AngleNode *node = &walker->nodes[corner];
    const uint32_t marks = node->stamp - walker->stamp;
    const bool is_known = marks < STAMPS_OF_A_SEARCH;
    walker->generated++;
    // A way that is shorter only by rounding is not worth searching again.
    if (is_known && g >= node->g * (1 - 1e-14)) {
        return true;
    }
    const uint32_t sees_goal = is_known ? marks & SEES_GOAL : 0;
    search->answer.metrics.reopened += guide == BY_ANYTHING && is_known && marks & EXPANDED;
    *node = (AngleNode){g, parent, walker->stamp + sees_goal};
    // A dead end still keeps dearer ways to its corner out of the queue.
    if (onward == 0 && !sees_goal) {
        node->stamp += EXPANDED;
        return true;
    }
    if (guide == BY_ANYTHING && search->observer) {
        observe(walker, CELL_OPENED, corner);
    }
    const double h = estimate(walker, corner, guide);
    return angle_open(
        search->angle,
        (AngleEntry){g + (guide == BY_ANYTHING ? search->ordering.weight * h : h), turn, onward},
        &search->budget);
}

static void answer_by_way_of(const Walker *walker, uint32_t last) {
    Search *search = walker->search;
    const Sight *sight = &walker->corners->sight;
    bool good = angle_add_bend(search, walker->goal);
    for (uint32_t corner = last; good && corner != NO_PARENT;
         corner = walker->nodes[corner].parent) {
        good = angle_add_bend(search, corner_point(sight_corner(sight, corner)));
    }
    if (good && angle_add_bend(search, sight_point_of(sight, search->start))) {
        angle_reverse_bends(search->angle, 0);
        angle_answer(search);
    }
}

ALWAYS_INLINE void run(Walker *walker, TurnList from_start, Guide guide) {
    Search *search = walker->search;
    AngleMemory *memory = search->angle;
    const CornerGraph *corners = walker->corners;
    const HalfPoint start = sight_point_of(&corners->sight, search->start);
    bool good = true;
    for (size_t i = 0; good && i < from_start.count; i++) {
        const Turn turn = from_start.turns[i];
        good = relax(walker, turn, length_between(start, point_of_turn(&corners->sight, turn)),
                     NO_PARENT, UNCOUNTED, guide);
    }
    double best = INFINITY;
    uint32_t last = NO_PARENT;
    int64_t expanded = 0;
    while (good && memory->open_count > 0 && ((const AngleEntry *)memory->open.data)[1].f < best) {
        const AngleEntry entry = angle_take(memory);
        const uint32_t corner = corner_of_turn(entry.node);
        AngleNode *node = &walker->nodes[corner];
        if ((node->stamp - walker->stamp) & EXPANDED) {
            continue;
        }
        good = expanded < search->max_expansions &&
               (guide != BY_ANYTHING || search->fault.status == STATUS_OK);
        expanded += good;
        node->stamp += EXPANDED;
        const double g = node->g;
        if (guide == BY_ANYTHING && search->observer && good) {
            observe(walker, CELL_EXPANDED, corner);
        }
        const double whole =
            (node->stamp - walker->stamp) & SEES_GOAL
                ? g + length_between(point_of_turn(&corners->sight, entry.node), walker->goal)
                : (double)INFINITY;
        last = whole < best ? corner : last;
        best = whole < best ? whole : best;
        if (memory->open_count > 0) {
            __builtin_prefetch(links_of(corners, ((const AngleEntry *)memory->open.data)[1].node));
        }
        const Link *link = links_of(corners, entry.node);
        const Link *end =
            link + (entry.detail == UNCOUNTED ? count_taut_links(corners, entry.node, start)
                                              : entry.detail);
        for (const Link *ahead = link; ahead < end; ahead++) {
            __builtin_prefetch(&walker->nodes[corner_of_turn(ahead->to)]);
            if (guide == BY_LANDMARKS) {
                __builtin_prefetch(walker->bounds->distances +
                                   (size_t)corner_of_turn(ahead->to) * LANDMARKS);
            }
        }
        for (; good && link < end; link++) {
            good = relax(walker, link->to, g + link->length, corner, link->onward, guide);
        }
    }
    search->answer.metrics.expanded = expanded;
    search->answer.metrics.generated = walker->generated;
    if (!good) {
        search_stop(search, expanded);
    } else if (last != NO_PARENT) {
        answer_by_way_of(walker, last);
    }
}

void corner_search_run(Search *search, const CornerGraph *corners, TurnList from_start,
                       const LandmarkBounds *bounds) {
    Walker walker = {search,
                     corners,
                     bounds,
                     search->angle->nodes.data,
                     sight_point_of(&corners->sight, search->goal),
                     search->angle->stamp,
                     0};
    if (bounds) {
        run(&walker, from_start, BY_LANDMARKS);
    } else if (search->estimator.heuristic == &heuristic_euclidean &&
               search->ordering.weight == 1 && !search->observer) {
        run(&walker, from_start, BY_STRAIGHT_LINE);
    } else {
        run(&walker, from_start, BY_ANYTHING);
    }
}

static bool prepare(Search *search) {
    const CornerGraph *corners = search->table;
    return corners->is_whole && angle_prepare(search, corners->sight.corner_count);
}

static void solve(Search *search) {
    const CornerGraph *corners = search->table;
    const Sight *sight = &corners->sight;
    Scan *scan = &search->angle->scan;
    estimator_aim(&search->estimator, &search->start, search->goal);
    const double h = search->estimator.heuristic->estimate_real(
        &search->estimator, (RealPoint){search->start.x, search->start.y});
    search->h_start = cost_round(h * cost_to_double(search->graph->unit));
    if (angle_answer_if_in_sight(search, sight)) {
        return;
    }
    bool good = scan_from_end(scan, sight, sight_point_of(sight, search->goal), &search->budget);
    corner_search_aim(search, (TurnList){scan->turns.data, scan->count});
    if (good && scan_from_end(scan, sight, sight_point_of(sight, search->start), &search->budget)) {
        corner_search_run(search, corners, (TurnList){scan->turns.data, scan->count}, NULL);
    } else {
        search_stop(search, -1);
    }
}

const Kernel any_angle_astar = {
    .name = "any-angle A*", .solve = solve, .table = &corner_graph_table, .prepare = prepare};

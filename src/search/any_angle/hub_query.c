/* `hubs` under any-angle: joins the labels of the turns that each end sees. */
#include "search/any_angle/corner_search.h"
#include "search/any_angle/hub_tables.h"
#include <string.h>

// It lasts until the next call. Past the budget it is empty, and the search is stopped.
static TurnList turns_seen_from(Search *search, const HubTables *tables, Point cell) {
    const Sight *sight = &tables->corners.sight;
    Scan *scan = &search->angle->scan;
    if (tables->first_seen.data) {
        const uint32_t *first =
            (const uint32_t *)tables->first_seen.data + (ptrdiff_t)cell.y * sight->width + cell.x;
        return (TurnList){(const Turn *)tables->seen.data + first[0], first[1] - first[0]};
    }
    if (!scan_from_end(scan, sight, sight_point_of(sight, cell), &search->budget)) {
        search_stop(search, -1);
        scan->count = 0;
    }
    return (TurnList){scan->turns.data, scan->count};
}

// The least way through a hub, by the label on each side.
typedef struct {
    double length;
    uint32_t from_start;
    uint32_t from_goal;
    int64_t labels_read;
} Meeting;

// The start's side notes how near each hub is, and the goal's side then looks those up.
ALWAYS_INLINE void read_labels(Search *search, const HubTables *tables, TurnList seen, bool is_goal,
                               Meeting *meeting) {
    const Sight *sight = &tables->corners.sight;
    const HalfPoint end = sight_point_of(sight, is_goal ? search->goal : search->start);
    const Label *labels = tables->labels.labels.data;
    const uint32_t *first = tables->labels.first.data;
    const uint32_t stamp = search->angle->stamp;
    AngleNode *hubs = search->angle->nodes.data;
    for (size_t i = 0; i < seen.count; i++) {
        const Turn turn = seen.turns[i];
        const HalfPoint at = point_of_turn(sight, turn);
        const double length = length_between(end, at);
        const float lean = lean_of(turn, at.x - end.x, at.y - end.y);
        uint32_t place = first[turn];
        for (; labels[place].lean >= lean; place++) {
            AngleNode *hub = &hubs[labels[place].hub];
            const double distance = length + labels[place].distance;
            if (!is_goal && (hub->stamp != stamp || distance < hub->g)) {
                *hub = (AngleNode){distance, place, stamp};
            } else if (is_goal && hub->stamp == stamp && hub->g + distance < meeting->length) {
                *meeting = (Meeting){hub->g + distance, hub->parent, place, meeting->labels_read};
            }
        }
        meeting->labels_read += place - first[turn];
    }
}

static void prefetch_labels(const HubTables *tables, TurnList seen) {
    for (size_t i = 0; i < seen.count; i++) {
        __builtin_prefetch((const Label *)tables->labels.labels.data +
                           ((const uint32_t *)tables->labels.first.data)[seen.turns[i]]);
    }
}

static bool add_way_to_hub(Search *search, const HubTables *tables, Point end, uint32_t place) {
    const Sight *sight = &tables->corners.sight;
    const LabelStep *steps = tables->labels.steps.data;
    bool good = angle_add_bend(search, sight_point_of(sight, end));
    for (; good && place != NO_PARENT; place = steps[place].next) {
        good = angle_add_bend(search, corner_point(sight_corner(sight, steps[place].corner)));
    }
    return good;
}

static void solve_by_labels(Search *search, const HubTables *tables) {
    Meeting meeting = {.length = INFINITY};
    const TurnList from_start = turns_seen_from(search, tables, search->start);
    prefetch_labels(tables, from_start);
    if (tables->first_seen.data) {
        prefetch_labels(tables, turns_seen_from(search, tables, search->goal));
    }
    read_labels(search, tables, from_start, false, &meeting);
    read_labels(search, tables, turns_seen_from(search, tables, search->goal), true, &meeting);
    search->answer.metrics.generated = meeting.labels_read;
    if (meeting.length == (double)INFINITY ||
        !add_way_to_hub(search, tables, search->start, meeting.from_start)) {
        return;
    }
    const size_t first_half = --search->angle->bend_count;
    if (add_way_to_hub(search, tables, search->goal, meeting.from_goal)) {
        angle_reverse_bends(search->angle, first_half);
        angle_answer(search);
    }
}

static void measure_end(const HubTables *tables, TurnList seen, Point cell,
                        float distances[LANDMARKS]) {
    const Sight *sight = &tables->corners.sight;
    for (size_t landmark = 0; landmark < LANDMARKS; landmark++) {
        distances[landmark] = INFINITY;
    }
    for (size_t i = 0; tables->landmarks.data && i < seen.count; i++) {
        const float *known = landmark_distances(tables, corner_of_turn(seen.turns[i]));
        const float length =
            (float)length_between(sight_point_of(sight, cell), point_of_turn(sight, seen.turns[i]));
        for (size_t landmark = 0; landmark < LANDMARKS; landmark++) {
            distances[landmark] = LEAST(distances[landmark], known[landmark] + length);
        }
    }
}

// The landmarks that lie most nearly behind the start give the best bounds, and they are
// neighbours.
static void solve_by_landmarks(Search *search, const HubTables *tables) {
    // A float is off by less than this share of itself, even after a few sums.
    static const float ROUNDING = 4e-7F;
    float to_goal[LANDMARKS];
    float to_start[LANDMARKS];
    const TurnList from_goal = turns_seen_from(search, tables, search->goal);
    corner_search_aim(search, from_goal);
    measure_end(tables, from_goal, search->goal, to_goal);
    const TurnList from_start = turns_seen_from(search, tables, search->start);
    measure_end(tables, from_start, search->start, to_start);
    size_t best = 0;
    for (size_t i = 0; i < LANDMARKS; i++) {
        to_goal[i] = isinf(to_goal[i]) ? 0 : to_goal[i] * (1 - ROUNDING);
        best = to_goal[i] - to_start[i] > to_goal[best] - to_start[best] ? i : best;
    }
    const size_t first = LEAST(GREATEST(best, ACTIVE_LANDMARKS / 2) - ACTIVE_LANDMARKS / 2,
                               LANDMARKS - ACTIVE_LANDMARKS);
    LandmarkBounds bounds = {tables->landmarks.data ? landmark_distances(tables, 0) + first : NULL,
                             {0}};
    memcpy(bounds.to_goal, to_goal + first, sizeof bounds.to_goal);
    corner_search_run(search, &tables->corners, from_start, bounds.distances ? &bounds : NULL);
}

static void solve(Search *search) {
    const HubTables *tables = search->table;
    if (!angle_answer_if_in_sight(search, &tables->corners.sight)) {
        (tables->labels.first.data ? solve_by_labels : solve_by_landmarks)(search, tables);
    }
}

static bool prepare(Search *search) {
    const HubTables *tables = search->table;
    return tables->corners.is_whole && angle_prepare(search, tables->corners.sight.corner_count);
}

const Kernel any_angle_hubs = {
    .name = "any-angle hubs", .solve = solve, .table = &angle_hub_table, .prepare = prepare};

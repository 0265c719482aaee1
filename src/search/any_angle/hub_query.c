/* `hubs` under any-angle: joins the labels of the turns that each end sees. */
#include "search/any_angle/corner_search.h"
#include "search/any_angle/hub_tables.h"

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

static double distance_from(const HubTables *tables, size_t landmark, TurnList seen, Point cell) {
    const Sight *sight = &tables->corners.sight;
    double least = INFINITY;
    for (size_t i = 0; i < seen.count; i++) {
        const double distance =
            landmark_distances(tables, landmark)[corner_of_turn(seen.turns[i])] +
            length_between(sight_point_of(sight, cell), point_of_turn(sight, seen.turns[i]));
        least = distance < least ? distance : least;
    }
    return least;
}

// The landmarks that lie most nearly behind the start give the best bounds.
static void solve_by_landmarks(Search *search, const HubTables *tables) {
    double to_goal[LANDMARKS];
    double gains[LANDMARKS];
    const TurnList from_goal = turns_seen_from(search, tables, search->goal);
    corner_search_aim(search, from_goal);
    for (size_t i = 0; tables->landmarks.data && i < LANDMARKS; i++) {
        to_goal[i] = distance_from(tables, i, from_goal, search->goal);
    }
    const TurnList from_start = turns_seen_from(search, tables, search->start);
    if (!tables->landmarks.data) {
        corner_search_run(search, &tables->corners, from_start, NULL);
        return;
    }
    for (size_t i = 0; i < LANDMARKS; i++) {
        to_goal[i] = isinf(to_goal[i]) ? 0 : to_goal[i];
        gains[i] = to_goal[i] - distance_from(tables, i, from_start, search->start);
    }
    LandmarkBounds bounds;
    for (size_t active = 0; active < ACTIVE_LANDMARKS; active++) {
        size_t best = 0;
        for (size_t i = 1; i < LANDMARKS; i++) {
            best = gains[i] > gains[best] ? i : best;
        }
        bounds.distances[active] = landmark_distances(tables, best);
        bounds.to_goal[active] = to_goal[best];
        gains[best] = -(double)INFINITY;
    }
    corner_search_run(search, &tables->corners, from_start, &bounds);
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

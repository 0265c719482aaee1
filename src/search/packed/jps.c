// Jump point search for `octile`. Of all equally cheap routes it follows only the one that takes
// its diagonals first, and it opens only the cells where that route can turn round a corner. Cells
// where a diagonal branches into straight runs are passed through, not opened.
#include "heuristic/geometric.h"
#include "search/packed/jump_tables.h"
#include "search/packed/open_mixed.h"
#include "search/packed/packed.h"
#include "search/packed/path_pen.h"

// A jump raises f by far more than a step does, so the ring spans some 250 steps.
enum { FROM_START = 4, BUCKET_SHIFT = 25 };

// A cell that was opened, and how it was reached: by one diagonal run, then one straight run.
typedef struct {
    uint64_t word;
    int16_t x;
    int16_t y;
    uint32_t parent;
} Waypoint;

typedef struct {
    Search *search;
    const void *table;
    const uint8_t *legal;
    uint64_t *words;
    int64_t stride;
    uint64_t top;
    Point goal;
    Waypoint *waypoints;
    Ring ring; // with the next two, the open list; in the place of a word it holds a waypoint

    Window window;
    Heap heap;
    bool has_memory;
    bool is_plus;
    size_t waypoint_count;
    uint32_t expanding;
    uint32_t arrival; // the goal's latest waypoint
    uint64_t arrival_cost;
    int64_t generated;
} Jumper;

ALWAYS_INLINE uint64_t open_distance(Point from, Point to) {
    return octile_distance(from, to, LENGTH_STEP, LENGTH_ROOT_TWO);
}

ALWAYS_INLINE void prefetch_cell(const Jumper *jumper, Cell cell) {
    __builtin_prefetch(jumper->legal + cell);
    if (jumper->is_plus) {
        __builtin_prefetch((const CellJumps *)jumper->table + cell);
    }
}

ALWAYS_INLINE void reach(Jumper *jumper, Point at, uint64_t rank, int32_t direction) {
    uint64_t *node = &jumper->words[at.y * jumper->stride + at.x];
    jumper->generated++;
    if (rank > *node) {
        *node = rank + (uint64_t)direction;
        prefetch_cell(jumper, node - jumper->words);
        if (UNLIKELY(point_equal(at, jumper->goal))) {
            jumper->arrival = (uint32_t)jumper->waypoint_count;
            jumper->arrival_cost = node_cost(jumper->top, rank);
        }
        jumper->waypoints[jumper->waypoint_count] =
            (Waypoint){*node, (int16_t)at.x, (int16_t)at.y, jumper->expanding};
        const uint64_t f = node_cost(jumper->top, rank) + open_distance(at, jumper->goal);
        jumper->has_memory &=
            mixed_insert(&jumper->ring, &jumper->window, &jumper->heap,
                         (Entry){f, jumper->waypoint_count++, at, 0}, &jumper->search->budget);
    }
}

ALWAYS_INLINE int32_t look_up(const Jumper *jumper, int32_t direction, Point from) {
    return ((const CellJumps *)jumper->table)[from.y * jumper->stride + from.x].jumps[direction];
}

// `sign` is +1 or -1 along the axis.
ALWAYS_INLINE int32_t direction_of(int32_t sign, const bool vertical) {
    return (vertical ? SOUTH : EAST) + (sign < 0);
}

// Opens the end of a straight jump, or the goal if that lies on the way.
ALWAYS_INLINE void land(Jumper *jumper, Point from, uint64_t rank, int32_t jump, int32_t sign,
                        const bool vertical) {
    if (UNLIKELY(vertical ? from.x == jumper->goal.x : from.y == jumper->goal.y)) {
        const int32_t to_goal =
            sign * (vertical ? jumper->goal.y - from.y : jumper->goal.x - from.x);
        jump = to_goal >= 0 && to_goal <= abs(jump) ? to_goal : jump;
        if (to_goal == 0) {
            reach(jumper, from, rank, direction_of(sign, vertical));
        }
    }
    if (jump > 0) {
        const Point to = {from.x + (vertical ? 0 : sign * jump),
                          from.y + (vertical ? sign * jump : 0)};
        reach(jumper, to, rank - (uint64_t)jump * (LENGTH_STEP << NODE_SHIFT),
              direction_of(sign, vertical));
    }
}

ALWAYS_INLINE void run_straight(Jumper *jumper, Point from, uint64_t rank, int32_t sign,
                                const bool vertical, const bool plus) {
    const int32_t direction = direction_of(sign, vertical);
    const int32_t jump = plus
                             ? look_up(jumper, direction, from)
                             : scan_jump(scanner_at(jumper->table, direction, from, (Point){0, 0}));
    land(jumper, from, rank, jump, sign, vertical);
}

// False if a cheaper route to this cell of a diagonal is known, so that the run can end. Otherwise
// the cell gets a word just below its own, which bars dearer routes and lets an equal one in.
ALWAYS_INLINE bool pass_through(Jumper *jumper, Point at, uint64_t rank) {
    uint64_t *node = &jumper->words[at.y * jumper->stride + at.x];
    const uint64_t before = *node;
    *node = GREATEST(before, rank - 1);
    return node_rank(before) <= rank;
}

// Both straight runs from each cell of a diagonal are found before either is followed up, so that
// the two overlap.
ALWAYS_INLINE void branch_out(Jumper *jumper, Point at, uint64_t rank, Point sign, Point jumps) {
    land(jumper, at, rank, jumps.x, sign.x, false);
    land(jumper, at, rank, jumps.y, sign.y, true);
}

// Its first step is legal.
ALWAYS_INLINE void scan_diagonal(Jumper *jumper, Point at, uint64_t rank, Point sign) {
    Scanner across = scanner_at(jumper->table, direction_of(sign.x, false), at, sign);
    Scanner down = scanner_at(jumper->table, direction_of(sign.y, true), at, sign);
    for (bool goes_on = true; goes_on;) {
        at = (Point){at.x + sign.x, at.y + sign.y};
        rank -= LENGTH_ROOT_TWO << NODE_SHIFT;
        across.bit += across.per_step;
        down.bit += down.per_step;
        const Point jumps = {scan_jump(across), scan_jump(down)};
        if (jumps.x > 0 || jumps.y > 0 || at.x == jumper->goal.x || at.y == jumper->goal.y) {
            if (!pass_through(jumper, at, rank)) {
                return;
            }
            branch_out(jumper, at, rank, sign, jumps);
        }
        // The bits say this too, and they are in the cache where the legal moves are not.
        goes_on = (jumps.x != 0) & (jumps.y != 0) & (!scanner_meets_wall(across));
    }
}

ALWAYS_INLINE void jump_diagonal(Jumper *jumper, Point at, uint64_t rank, int32_t direction,
                                 Point sign) {
    // The run must also stop where it meets the goal's row or column.
    int32_t to_goal_line =
        LEAST(sign.x * (jumper->goal.x - at.x), sign.y * (jumper->goal.y - at.y));
    for (;;) {
        int32_t jump = look_up(jumper, direction, at);
        jump = (uint32_t)(to_goal_line - 1) < (uint32_t)abs(jump) ? to_goal_line : jump;
        if (jump <= 0) {
            return;
        }
        to_goal_line -= jump;
        at = (Point){at.x + sign.x * jump, at.y + sign.y * jump};
        rank -= (uint64_t)jump * (LENGTH_ROOT_TWO << NODE_SHIFT);
        if (!pass_through(jumper, at, rank)) {
            return;
        }
        branch_out(jumper, at, rank, sign,
                   (Point){look_up(jumper, direction_of(sign.x, false), at),
                           look_up(jumper, direction_of(sign.y, true), at)});
    }
}

// Onward, and round each corner that the last straight step has just passed.
ALWAYS_INLINE uint32_t directions_from(const Jumper *jumper, Cell cell, uint32_t arrival) {
    // Per arrival: the sideways move and the diagonal between it and the way ahead, for both sides.
#define TURN(sideways, diagonal) (MOVE_BIT(sideways) | MOVE_BIT(diagonal))
    static const uint8_t turns[][2] = {[EAST] = {TURN(SOUTH, SOUTH_EAST), TURN(NORTH, NORTH_EAST)},
                                       [WEST] = {TURN(SOUTH, SOUTH_WEST), TURN(NORTH, NORTH_WEST)},
                                       [SOUTH] = {TURN(EAST, SOUTH_EAST), TURN(WEST, SOUTH_WEST)},
                                       [NORTH] = {TURN(EAST, NORTH_EAST), TURN(WEST, NORTH_WEST)}};
    const uint32_t legal = jumper->legal[cell];
    if (UNLIKELY(arrival == FROM_START)) {
        return legal;
    }
    const uint32_t opened = legal &
                            ~(uint32_t)jumper->legal[cell - jumper->search->graph->steps[arrival]] &
                            (HORIZONTAL_MOVES | VERTICAL_MOVES);
    uint32_t directions = 1U << arrival;
    for (size_t side = 0; side < 2; side++) {
        directions |= opened & turns[arrival][side] ? turns[arrival][side] : 0;
    }
    return directions & legal;
}

ALWAYS_INLINE void set_out(Jumper *jumper, Point at, uint64_t rank, int32_t direction,
                           const bool plus) {
    if (direction >= SOUTH_EAST) {
        const Point sign = {horizontal_part(direction) == EAST ? 1 : -1,
                            vertical_part(direction) == SOUTH ? 1 : -1};
        if (plus) {
            jump_diagonal(jumper, at, rank, direction, sign);
        } else {
            scan_diagonal(jumper, at, rank, sign);
        }
    } else if (direction >= SOUTH) {
        run_straight(jumper, at, rank, 1 - 2 * (direction - SOUTH), true, plus);
    } else {
        run_straight(jumper, at, rank, 1 - 2 * (direction - EAST), false, plus);
    }
}

// A copy of the code for each direction speeds up the look-ups, but not the scans.
ALWAYS_INLINE void expand(Jumper *jumper, Waypoint from, Cell cell, const bool plus) {
    const Point at = {from.x, from.y};
    uint32_t directions = directions_from(jumper, cell, from.word & NODE_MOVE);
#pragma GCC unroll 8
    for (int32_t direction = 0; direction < MAX_MOVES; direction++) {
        if (plus && directions & MOVE_BIT(direction)) {
            set_out(jumper, at, node_rank(from.word), direction, true);
        }
    }
    while (!plus && directions) {
        set_out(jumper, at, node_rank(from.word), moves_take(&directions), false);
    }
}

// One expansion opens at most two cells per step of four diagonals, and four more.
ALWAYS_INLINE bool make_room(Jumper *jumper, size_t most_opened) {
    Search *search = jumper->search;
    Buffer *lists = search->packed->lists;
    if (!buffer_reserve(&lists[0], (jumper->waypoint_count + most_opened) * sizeof(Waypoint),
                        &search->budget)) {
        return false;
    }
    jumper->waypoints = lists[0].data;

    return jumper->waypoint_count < UINT32_MAX - most_opened;
}

// The waypoints' links are turned round on the way back, so that they lead to the goal.
static void answer_with_path(Search *search, Waypoint *waypoints, uint32_t last) {
    size_t length = 1;
    uint32_t next = 0;
    for (uint32_t index = last; index != 0;) {
        Waypoint *to = &waypoints[index];
        const uint32_t parent = to->parent;
        const Point from = {waypoints[parent].x, waypoints[parent].y};
        length += offsets_between(from, (Point){to->x, to->y}).longer;
        to->parent = next;
        next = index;
        index = parent;
    }
    if (!buffer_reserve(search->path, (length + POINTS_AT_ONCE) * sizeof(Point), &search->budget)) {
        search_stop(search, -1);
        return;
    }
    Pen pen = {search->path->data, search->start, 0};
    *pen.last = search->start;
    for (; next != 0; next = waypoints[next].parent) {
        write_leg(&pen, (Point){waypoints[next].x, waypoints[next].y});
    }
    search->cost = node_cost(search->packed->nodes.top, waypoints[last].word);
    search->answer.path = path_of(search->path->data, length);
    search->answer.outcome = OUTCOME_PATH;
}

static void observe(const Search *search, Waypoint waypoint, EventKind kind) {
    const Point at = {waypoint.x, waypoint.y};
    search_observe(search, (SearchEvent){node_cost(search->packed->nodes.top, waypoint.word),
                                         open_distance(at, search->goal),
                                         at,
                                         kind,
                                         false,
                                         {0, 0}});
}

ALWAYS_INLINE void jump_point_search(Search *search, const bool plus, const bool watched) {
    const Graph *graph = search->graph;
    const Nodes *nodes = &search->packed->nodes;
    const size_t most_opened =
        8 * (size_t)LEAST(graph->board->shape.width, graph->board->shape.height) + 16;

    Jumper jumper = {.search = search,
                     .table = search->table,
                     .legal = graph->forward,
                     .words = nodes->words,
                     .stride = graph->stride,
                     .top = nodes->top,
                     .goal = search->goal,
                     .arrival_cost = UINT64_MAX,
                     .generated = -1,
                     .has_memory = true,
                     .is_plus = plus,
                     .ring = ring_open(&search->packed->lists[1], &search->packed->buckets, 0, 0),
                     .window = {.shift = BUCKET_SHIFT},
                     .heap = heap_open(&search->packed->lists[2], TIES_LIFO)};
    int64_t expanded = 0;
    bool running = make_room(&jumper, most_opened);
    if (running) {

        reach(&jumper, search->start, jumper.top, FROM_START);
        running = jumper.has_memory;
    }
    for (Entry entry; running && mixed_take(&jumper.ring, &jumper.window, &jumper.heap, &entry);) {
        // The goal wins any tie.
        if (jumper.arrival_cost <= entry.f) {
            answer_with_path(search, jumper.waypoints, jumper.arrival);
            break;
        }
        jumper.expanding = (uint32_t)entry.word;
        const RingEntry *next = ring_peek(&jumper.ring);
        const Cell next_cell = next->at.y * jumper.stride + next->at.x;
        __builtin_prefetch(jumper.words + next_cell);
        __builtin_prefetch(jumper.waypoints + next->word);
        prefetch_cell(&jumper, next_cell);
        const Waypoint waypoint = jumper.waypoints[jumper.expanding];
        const Cell cell = waypoint.y * jumper.stride + waypoint.x;
        if (jumper.words[cell] != waypoint.word) {
            continue;
        }

        running = expanded < search->max_expansions && make_room(&jumper, most_opened);
        if (running) {
            const size_t first_opened = jumper.waypoint_count;
            if (watched) {
                observe(search, waypoint, CELL_EXPANDED);
            }
            expanded++;
            expand(&jumper, waypoint, cell, plus);
            running = jumper.has_memory;
            for (size_t i = first_opened; watched && i < jumper.waypoint_count; i++) {
                observe(search, jumper.waypoints[i], CELL_OPENED);
            }
        }
    }
    buckets_clear(jumper.ring.buckets);
    search->answer.metrics.expanded = expanded;
    search->answer.metrics.generated = GREATEST(jumper.generated, 0);
    search->h_start = open_distance(search->start, search->goal);
    if (!running) {
        search_stop(search, expanded);
    }
}

INSTANCE(scanning, jump_point_search, false, false)
INSTANCE(scanning_watched, jump_point_search, false, true)
INSTANCE(looking_up, jump_point_search, true, false)
INSTANCE(looking_up_watched, jump_point_search, true, true)

#define JUMPING(function, kind, condition) \
    KERNEL(function, .needs = TRAIT_OCTILE | TRAIT_UNPRICED | TRAIT_MAP_SIZED, \
           .suits = (condition), .table = &(kind), .prepare = packed_prepare)

const Kernel packed_jps[] = {JUMPING(scanning, wall_bits_table, search_is_unwatched),
                             JUMPING(scanning_watched, wall_bits_table, NULL),
                             {0}};
const Kernel packed_jps_plus[] = {JUMPING(looking_up, jump_table, search_is_unwatched),
                                  JUMPING(looking_up_watched, jump_table, NULL),
                                  {0}};

// Jump point search for `octile`. Of all equally cheap routes it follows only the one that takes
// its diagonals first, and it opens only the cells where that route can turn round a corner. Cells
// where a diagonal branches into straight runs are passed through, not opened.
#include "heuristic/geometric.h"
#include "search/packed/jump_tables.h"
#include "search/packed/open_mixed.h"
#include "search/packed/packed.h"
#include "search/packed/path_pen.h"
#include "search/packed/site.h"

// A jump raises f by far more than a step does, so the ring spans some 250 steps.
enum { FROM_START = 4, BUCKET_SHIFT = 25 };

// A cell that was opened, and how it was reached: by one diagonal run, then one straight run.
typedef struct {
    uint64_t word;
    Site site; // once it is open, its parent's index takes the place of the cell's number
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
    size_t waypoint_count;
    Waypoint *listed; // the end of those that the expansion at hand has found, after the waypoints
    Ring ring; // with the next two, the open list; in the place of a word it holds a waypoint
    Window window;
    Heap heap;
    uint32_t arrival; // the goal's latest waypoint
    uint64_t arrival_cost;
    int64_t generated;
} Jumper;

ALWAYS_INLINE uint64_t open_distance(Point from, Point to) {
    return octile_distance(from, to, LENGTH_STEP, LENGTH_ROOT_TWO);
}

ALWAYS_INLINE void prefetch_cell(const Jumper *jumper, Cell cell, const bool plus) {
    __builtin_prefetch(jumper->legal + cell);
    if (plus) {
        __builtin_prefetch((const CellJumps *)jumper->table + cell);
    }
}

// Keeps those of the listed cells that have no route as cheap. It has no branch on which they are,
// so the waits for their words overlap.
ALWAYS_INLINE Waypoint *keep_cheaper(Jumper *jumper, Waypoint *first) {
    Waypoint *kept = first;
    for (const Waypoint *each = first; each < jumper->listed; each++) {
        const uint64_t word = each->word;
        const Site site = each->site;
        uint64_t *node = &jumper->words[site_cell(site)];
        const uint64_t before = *node;
        const bool is_cheaper = node_rank(word) > before;
        *node = before + ((word - before) & -(uint64_t)is_cheaper);
        *kept = (Waypoint){word, site};
        kept += is_cheaper;
    }
    return kept;
}

// False when memory runs out.
ALWAYS_INLINE bool open_listed(Jumper *jumper, uint32_t parent, const bool plus) {
    Waypoint *each = jumper->waypoints + jumper->waypoint_count;
    jumper->generated += jumper->listed - each;
    for (const Waypoint *end = keep_cheaper(jumper, each); each < end; each++) {
        const Point at = site_point(each->site);
        const uint64_t cost = node_cost(jumper->top, each->word);
        const uint64_t left = open_distance(at, jumper->goal);
        prefetch_cell(jumper, site_cell(each->site), plus);
        each->site = site_with_link(each->site, parent);
        if (UNLIKELY(left == 0)) {
            jumper->arrival = (uint32_t)jumper->waypoint_count;
            jumper->arrival_cost = cost;
        }
        if (!mixed_insert(&jumper->ring, &jumper->window, &jumper->heap,
                          (Entry){cost + left, jumper->waypoint_count++, at, 0},
                          &jumper->search->budget)) {
            return false;
        }
    }
    return true;
}

ALWAYS_INLINE int32_t look_up(const Jumper *jumper, int32_t direction, Site from) {
    return ((const CellJumps *)jumper->table)[site_cell(from)].jumps[direction];
}

ALWAYS_INLINE Point step_of(int32_t direction) {
    const bool is_diagonal = direction >= SOUTH_EAST;
    const int32_t across = is_diagonal ? horizontal_part(direction) : direction;
    const int32_t down = is_diagonal ? vertical_part(direction) : direction;
    return (Point){(across == EAST) - (across == WEST), (down == SOUTH) - (down == NORTH)};
}

// Writes the end of a straight jump on the list, and counts it if it is a jump point.
ALWAYS_INLINE void land(Jumper *jumper, Site from, uint64_t rank, int32_t jump, int32_t direction) {
    const uint64_t steps = (uint64_t)jump;
    const Site to = from + steps * site_of(jumper->stride, step_of(direction));
    *jumper->listed =
        (Waypoint){rank - steps * (LENGTH_STEP << NODE_SHIFT) + (uint64_t)direction, to};
    jumper->listed += jump > 0;
}

// The same, but the goal ends a jump that would pass it.
ALWAYS_INLINE void land_or_arrive(Jumper *jumper, Site from, uint64_t rank, int32_t jump,
                                  int32_t direction) {
    const Point at = site_point(from);
    const Point step = step_of(direction);
    if (UNLIKELY(step.x == 0 ? at.x == jumper->goal.x : at.y == jumper->goal.y)) {
        const int32_t to_goal = step.x * (jumper->goal.x - at.x) + step.y * (jumper->goal.y - at.y);
        jump = to_goal >= 0 && to_goal <= abs(jump) ? to_goal : jump;
        if (to_goal == 0) {
            *jumper->listed++ = (Waypoint){rank + (uint64_t)direction, from};
        }
    }
    land(jumper, from, rank, jump, direction);
}

// False if a cheaper route to this cell of a diagonal is known, so that the run can end. Otherwise
// the cell gets a word just below its own, which bars dearer routes and lets an equal one in.
ALWAYS_INLINE bool pass_through(Jumper *jumper, Site at, uint64_t rank) {
    uint64_t *node = &jumper->words[site_cell(at)];
    const uint64_t before = *node;
    *node = GREATEST(before, rank - 1);
    return node_rank(before) <= rank;
}

// Only where a diagonal first meets the goal's row or column can a straight run find the goal.
ALWAYS_INLINE int32_t steps_to_goal_line(const Jumper *jumper, Site from, Point step) {
    const Point at = site_point(from);
    return LEAST(step.x * (jumper->goal.x - at.x), step.y * (jumper->goal.y - at.y));
}

ALWAYS_INLINE void branch_out(Jumper *jumper, Site at, uint64_t rank, int32_t diagonal, Point jumps,
                              bool is_on_goal_line) {
    if (UNLIKELY(is_on_goal_line)) {
        land_or_arrive(jumper, at, rank, jumps.x, horizontal_part(diagonal));
        land_or_arrive(jumper, at, rank, jumps.y, vertical_part(diagonal));
    } else {
        land(jumper, at, rank, jumps.x, horizontal_part(diagonal));
        land(jumper, at, rank, jumps.y, vertical_part(diagonal));
    }
}

// Its first step is legal.
ALWAYS_INLINE void scan_diagonal(Jumper *jumper, Site at, uint64_t rank, int32_t diagonal) {
    const Point step = step_of(diagonal);
    Scanner across = scanner_at(jumper->table, horizontal_part(diagonal), site_point(at), step);
    Scanner down = scanner_at(jumper->table, vertical_part(diagonal), site_point(at), step);
    int32_t to_goal_line = steps_to_goal_line(jumper, at, step);
    for (bool goes_on = true; goes_on;) {
        at += site_of(jumper->stride, step);
        rank -= LENGTH_ROOT_TWO << NODE_SHIFT;
        across.bit += across.per_step;
        down.bit += down.per_step;
        const Point jumps = {scan_jump(across), scan_jump(down)};
        const bool is_on_goal_line = --to_goal_line == 0;
        if ((jumps.x > 0) | (jumps.y > 0) | is_on_goal_line) {
            if (!pass_through(jumper, at, rank)) {
                return;
            }
            branch_out(jumper, at, rank, diagonal, jumps, is_on_goal_line);
        }
        // The bits say this too, and they are in the cache where the legal moves are not.
        goes_on = (jumps.x != 0) & (jumps.y != 0) & (!scanner_meets_wall(across));
    }
}

ALWAYS_INLINE void jump_diagonal(Jumper *jumper, Site at, uint64_t rank, int32_t diagonal) {
    const Point step = step_of(diagonal);
    for (int32_t to_goal_line = steps_to_goal_line(jumper, at, step);;) {
        int32_t jump = look_up(jumper, diagonal, at);
        jump = (uint32_t)(to_goal_line - 1) < (uint32_t)abs(jump) ? to_goal_line : jump;
        if (jump <= 0) {
            return;
        }
        to_goal_line -= jump;
        at += (uint64_t)jump * site_of(jumper->stride, step);
        rank -= (uint64_t)jump * (LENGTH_ROOT_TWO << NODE_SHIFT);
        const Point jumps = {look_up(jumper, horizontal_part(diagonal), at),
                             look_up(jumper, vertical_part(diagonal), at)};
        if (!pass_through(jumper, at, rank)) {
            return;
        }
        branch_out(jumper, at, rank, diagonal, jumps, to_goal_line == 0);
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

ALWAYS_INLINE void set_out(Jumper *jumper, Site at, uint64_t rank, int32_t direction,
                           const bool plus) {
    if (direction < SOUTH_EAST) {
        const int32_t jump =
            plus ? look_up(jumper, direction, at)
                 : scan_jump(scanner_at(jumper->table, direction, site_point(at), (Point){0, 0}));
        land_or_arrive(jumper, at, rank, jump, direction);
    } else if (plus) {
        jump_diagonal(jumper, at, rank, direction);
    } else {
        scan_diagonal(jumper, at, rank, direction);
    }
}

// Each direction has a copy of the code, in which its step is a constant.
ALWAYS_INLINE void expand(Jumper *jumper, Site at, uint64_t word, const bool plus) {
    const uint32_t directions = directions_from(jumper, site_cell(at), word & NODE_MOVE);
#pragma GCC unroll 8
    for (int32_t direction = 0; direction < MAX_MOVES; direction++) {
        if (directions & MOVE_BIT(direction)) {
            set_out(jumper, at, node_rank(word), direction, plus);
        }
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
    jumper->listed = jumper->waypoints + jumper->waypoint_count;
    return jumper->waypoint_count < UINT32_MAX - most_opened;
}

// The waypoints' links are turned round on the way back, so that they lead to the goal.
static void answer_with_path(Search *search, Waypoint *waypoints, uint32_t last) {
    size_t length = 1;
    uint32_t next = 0;
    for (uint32_t index = last; index != 0;) {
        Site *site = &waypoints[index].site;
        const uint32_t parent = site_link(*site);
        length += offsets_between(site_point(waypoints[parent].site), site_point(*site)).longer;
        *site = site_with_link(*site, next);
        next = index;
        index = parent;
    }
    if (!buffer_reserve(search->path, (length + POINTS_AT_ONCE) * sizeof(Point), &search->budget)) {
        search_stop(search, -1);
        return;
    }
    Pen pen = {search->path->data, search->start, 0};
    *pen.last = search->start;
    for (; next != 0; next = site_link(waypoints[next].site)) {
        write_leg(&pen, site_point(waypoints[next].site));
    }
    search->cost = node_cost(search->packed->nodes.top, waypoints[last].word);
    search->answer.path = path_of(search->path->data, length);
    search->answer.outcome = OUTCOME_PATH;
}

static void observe(const Search *search, Waypoint waypoint, EventKind kind) {
    const Point at = site_point(waypoint.site);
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

                     .ring = ring_open(&search->packed->lists[1], &search->packed->buckets, 0, 0),
                     .window = {.shift = BUCKET_SHIFT},
                     .heap = heap_open(&search->packed->lists[2], TIES_LIFO)};
    int64_t expanded = 0;
    bool running = make_room(&jumper, most_opened);
    if (running) {
        *jumper.listed++ =
            (Waypoint){jumper.top + FROM_START, site_of(jumper.stride, search->start)};
        running = open_listed(&jumper, 0, plus);
    }
    for (Entry entry; running && mixed_take(&jumper.ring, &jumper.window, &jumper.heap, &entry);) {
        // The goal wins any tie.
        if (jumper.arrival_cost <= entry.f) {
            answer_with_path(search, jumper.waypoints, jumper.arrival);
            break;
        }

        const RingEntry *next = ring_peek(&jumper.ring);
        const Cell next_cell = next->at.y * jumper.stride + next->at.x;
        __builtin_prefetch(jumper.words + next_cell);
        __builtin_prefetch(jumper.waypoints + next->word);
        prefetch_cell(&jumper, next_cell, plus);
        const Waypoint waypoint = jumper.waypoints[entry.word];
        const Site at = site_of(jumper.stride, entry.at);
        if (jumper.words[site_cell(at)] != waypoint.word) {
            continue;
        }

        running = expanded < search->max_expansions && make_room(&jumper, most_opened);
        if (running) {
            const size_t first_opened = jumper.waypoint_count;
            if (watched) {
                observe(search, waypoint, CELL_EXPANDED);
            }
            expanded++;
            expand(&jumper, at, waypoint.word, plus);
            running = open_listed(&jumper, (uint32_t)entry.word, plus);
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

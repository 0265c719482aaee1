// A* under the knight's own heuristic. Every leap changes that by exactly one move, so f stays or
// rises by two, and two stacks give the same order as the heap with `ties=lifo`.
#include "heuristic/leaper.h"
#include "search/packed/packed.h"
#include "search/packed/site.h"

// The first holds the cells at the current f, and the second those at the next.
typedef struct {
    Site *bottoms[2];
    size_t counts[2];
    Buffer *memory[2];
} Stacks;

ALWAYS_INLINE bool make_room(Stacks *stacks, Budget *budget) {
    for (size_t i = 0; i < 2; i++) {
        if (!buffer_reserve(stacks->memory[i], (stacks->counts[i] + MAX_MOVES) * sizeof(Site),
                            budget)) {
            return false;
        }
        stacks->bottoms[i] = stacks->memory[i]->data;
    }
    return true;
}

// Each successor is written on both stacks, and counted on one.
ALWAYS_INLINE void insert_successors(const GraphView *view, const Site *leaps, Point goal,
                                     Stacks *stacks, Site from, uint32_t legal) {
    uint64_t *word = &view->words[site_cell(from)];
    const uint64_t reached = node_rank(*word) - (LENGTH_STEP << NODE_SHIFT);
    const uint64_t fewer_moves = knight_moves(site_point(from), goal) - 1;
    *word |= NODE_FLAG;
    for (uint32_t cheaper =
             view_below(view, site_cell(from), legal, reached, reached, true, MOVES_ANY);
         cheaper;) {
        const int32_t move = moves_take(&cheaper);
        const Site to = from + leaps[move];
        const bool stays = knight_is_within(site_point(to), goal, fewer_moves);
        __builtin_prefetch(view->legal + site_cell(to));
        __builtin_prefetch(view->words + site_cell(to) + view->steps[move]);
        view->words[site_cell(to)] = reached + (uint64_t)move;
        stacks->bottoms[0][stacks->counts[0]] = stacks->bottoms[1][stacks->counts[1]] = to;
        stacks->counts[0] += stays;
        stacks->counts[1] += !stays;
    }
}

// A cheaper route has a lower f, so an entry is stale if its cell has been expanded.
ALWAYS_INLINE void turn_to_next_f(Stacks *stacks, const uint64_t *words) {
    Site *next = stacks->bottoms[1];
    size_t kept = 0;
    for (size_t i = 0; i < stacks->counts[1]; i++) {
        next[kept] = next[i];
        kept += !(words[site_cell(next[i])] & NODE_FLAG);
    }
    *stacks =
        (Stacks){{next, stacks->bottoms[0]}, {kept, 0}, {stacks->memory[1], stacks->memory[0]}};
}

static void knight_stacks(Search *search) {
    if (!packed_begin(search)) {
        return;
    }
    const Graph *graph = search->graph;
    PackedMemory *memory = search->packed;
    const GraphView view = view_of(graph, &memory->nodes);
    const Point goal = search->goal;
    const Site last = site_of(view.stride, goal);
    const int64_t max_expansions = search->max_expansions;
    Site leaps[MAX_MOVES];
    for (int32_t move = 0; move < MAX_MOVES; move++) {
        leaps[move] = site_of(view.stride, graph->rule.moves[move].offset);
    }
    estimator_aim(&search->estimator, &search->start, goal);
    search->h_start = (Cost)knight_moves(search->start, goal) * LENGTH_STEP;
    Stacks stacks = {.memory = {&memory->lists[0], &memory->lists[1]}};
    Site at = site_of(view.stride, search->start);
    view.words[site_cell(at)] = memory->nodes.top;
    int64_t expanded = 0;
    int64_t generated = 0;
    int64_t below_f = 0;
    for (; at != last; at = stacks.bottoms[0][--stacks.counts[0]]) {
        if (UNLIKELY(expanded == max_expansions || !make_room(&stacks, &search->budget))) {
            search_stop(search, expanded);
            break;
        }
        const uint32_t legal = view.legal[site_cell(at)];
        expanded++;
        generated += move_counts[legal];
        insert_successors(&view, leaps, goal, &stacks, at, legal);
        if (UNLIKELY(stacks.counts[0] == 0)) {
            turn_to_next_f(&stacks, view.words);
            below_f = expanded;
            if (stacks.counts[0] == 0) {
                break;
            }
        }
    }
    search->answer.metrics.expanded = expanded;
    search->answer.metrics.generated = generated;
    if (at == last) {
        search->answer.metrics.necessary = below_f;
        packed_succeed(search);
    }
}

static bool suits_stacks(const Search *search) {
    return packed_order_is_plain(search) && search->estimator.heuristic == &heuristic_knight;
}

const Kernel packed_knight_astar[] = {KERNEL(knight_stacks,
                                             .needs = TRAIT_UNIT_COSTS | TRAIT_MAP_SIZED,
                                             .suits = suits_stacks, .prepare = packed_prepare),
                                      {0}};

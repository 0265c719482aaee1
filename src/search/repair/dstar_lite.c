#include "search/repair/dstar_lite.h"

#include "board/move_table.h"
#include "board/successors.h"
#include "search/packed/weights.h"

// Among equal keys, a node whose cost has risen comes first, and then the latest. The usual rule,
// the lowest cost first, would expand every tie; Likhachev and Koenig (2005) show that this one is
// enough.
#define TIE_OF_LOWERED (UINT64_C(1) << 63)

// The moves that a cell can bar or price: those from it, into it, and past it.
enum { MOST_AFFECTED = 1 + MAX_MOVES * (1 + 2 * MAX_BARRIERS) };

typedef struct {
    Search *search;
    KeptSearch *kept;
    const Graph *graph;
    const uint16_t *weights; // NULL to work them out from the board
    // The heuristic may not be turned round, so it is aimed at the goal, and gives this at the
    // start.
    bool aims_at_goal;
    Cost start_to_goal;
} Repair;

// Of the way from the start to the cell.
static inline Cost estimate(const Repair *repair, Point cell) {
    const Cost h = search_estimate(repair->search, cell);
    return repair->aims_at_goal ? repair->start_to_goal - LEAST(h, repair->start_to_goal) : h;
}

static void aim(Repair *repair) {
    Search *search = repair->search;
    repair->aims_at_goal =
        search->estimator.heuristic->gives_costs && !(repair->graph->traits & TRAIT_SYMMETRIC);
    estimator_aim(&search->estimator, NULL, repair->aims_at_goal ? search->goal : search->start);
    repair->start_to_goal = repair->aims_at_goal ? search_estimate(search, search->start) : 0;
}

static inline Cost price(const Repair *repair, Cell from, Point point, int32_t move) {
    const Graph *graph = repair->graph;
    const Move *made = &graph->rule.moves[move];
    if (!repair->weights) {
        return graph->board->costs ? move_cost(graph, point, made) : made->length;
    }
    const uint16_t *weights = repair->weights + from;
    const Cell step = graph->steps[move];
    const uint64_t sum =
        weights[step] + (graph->shares > 1 ? weights[0] : 0U) +
        (graph->shares > 2 ? (uint32_t)weights[made->offset.x] + weights[step - made->offset.x]
                           : 0U);
    return (Cost)sum * made->length;
}

// UNKNOWN_COST where no successor has a way to the goal. It sets the move that is best.
static Cost best_by_successors(const Repair *repair, Cell cell, Point point, int32_t *best_move) {
    Cost best = UNKNOWN_COST;
    for (uint32_t moves = repair->graph->forward[cell]; moves;) {
        const int32_t move = moves_take(&moves);
        const KeptNode *next = kept_node_at(repair->kept, cell + repair->graph->steps[move]);
        const Cost cost =
            next->g != UNKNOWN_COST ? next->g + price(repair, cell, point, move) : UNKNOWN_COST;
        *best_move = cost < best ? move : *best_move;
        best = LEAST(best, cost);
    }
    return best;
}

static Cost key_of(const void *context, const KeptNode *node) {
    const Repair *repair = context;
    return LEAST(node->g, node->best) + estimate(repair, node->point) + repair->kept->key_offset;
}

static void observe(const Repair *repair, const KeptNode *node, EventKind kind) {
    if (repair->search->observer) {
        search_observe(repair->search, (SearchEvent){LEAST(node->g, node->best),
                                                     estimate(repair, node->point),
                                                     node->point,
                                                     kind,
                                                     true,
                                                     {0, 0}});
    }
}

// A node is in the queue exactly while its two costs differ.
static inline void set_best(const Repair *repair, KeptNode *node, Cost best) {
    KeptSearch *kept = repair->kept;
    node->best = best;
    if (node->g == best) {
        kept_queue_remove(kept, node);
        return;
    }
    const uint64_t order = ++kept->insertions;
    observe(repair, node, CELL_OPENED);
    kept_queue_set(kept, node, key_of(repair, node), node->g < best ? order : UINT64_MAX - order);
}

static void renew_best(const Repair *repair, Cell cell, Point point) {
    const Cost best = point_equal(point, repair->kept->goal)
                          ? 0
                          : best_by_successors(repair, cell, point, &(int32_t){0});
    if (best != kept_node_at(repair->kept, cell)->best) {
        set_best(repair, kept_node_for(repair->kept, cell, point), best);
    }
}

static inline Point point_before(const Graph *graph, Point point, int32_t move) {
    return (Point){point.x - graph->rule.moves[move].offset.x,
                   point.y - graph->rule.moves[move].offset.y};
}

// The moves into the node that are the best way on for the cell that they leave: a new best one if
// its cost has fallen to `g`, or the old one if it has risen from that. There is no branch for
// each.
// With `is_simple`, a move costs its length times the weight of the cell that it enters.
ALWAYS_INLINE uint32_t moves_concerned(const Repair *repair, const KeptNode *node, Cost g,
                                       const bool has_risen, const bool is_simple) {
    const Graph *graph = repair->graph;
    const Cell cell = node->cell;
    const uint64_t weight = repair->weights ? repair->weights[cell] : 1;
    uint32_t legal = 0;
    uint32_t concerned = 0;
#pragma GCC unroll 8
    for (int32_t move = 0; move < MAX_MOVES; move++) {
        const Cell step = graph->steps[move];
        const Cell from = (size_t)(cell - step) < graph->cell_count ? cell - step : cell;
        const uint32_t bit = from == cell ? 0 : graph->forward[from] & 1U << move;
        const Cost best = kept_node_at(repair->kept, from)->best;
        const Cost cost =
            g + (is_simple ? (Cost)graph->rule.moves[move].length * weight
                 : repair->weights || bit
                     ? price(repair, from, point_before(graph, node->point, move), move)
                     : 0);
        legal |= bit;
        concerned |= (uint32_t)(has_risen ? cost == best : cost < best) << move;
    }
    repair->search->answer.metrics.generated += move_counts[legal];
    return concerned & legal;
}

static void expand(const Repair *repair, KeptNode *node) {
    const Graph *graph = repair->graph;
    Metrics *metrics = &repair->search->answer.metrics;
    const bool has_risen = node->g < node->best;
    const Cost g = has_risen ? node->g : node->best;
    const bool is_simple = !graph->board->costs || (repair->weights && graph->shares == 1);
    uint32_t concerned = has_risen   ? moves_concerned(repair, node, g, true, false)
                         : is_simple ? moves_concerned(repair, node, g, false, true)
                                     : moves_concerned(repair, node, g, false, false);
    observe(repair, node, CELL_EXPANDED);
    metrics->expanded++;
    metrics->reopened += node->g != UNKNOWN_COST;
    node->g = has_risen ? UNKNOWN_COST : g;
    set_best(repair, node, node->best);
    while (concerned) {
        const int32_t move = moves_take(&concerned);
        const Cell cell = node->cell - graph->steps[move];
        const Point point = point_before(graph, node->point, move);
        if (has_risen) {
            renew_best(repair, cell, point);
        } else {
            set_best(repair, kept_node_for(repair->kept, cell, point),
                     g + price(repair, cell, point, move));
        }
    }
}

// Until no node in the queue can change the start's cost. False at a limit, or past `most`
// expansions.
static bool settle_start(const Repair *repair, int64_t most) {
    Search *search = repair->search;
    KeptSearch *kept = repair->kept;
    const Cell start_cell = graph_cell(repair->graph, search->start);
    const Cost start_offset = estimate(repair, search->start) + kept->key_offset;
    for (const KeptEntry *entry = NULL; (entry = kept_queue_first(kept)) != NULL;) {
        const KeptEntry first = *entry;
        const KeptNode *start = kept_node_at(kept, start_cell);
        if (start->best != UNKNOWN_COST && start->best <= start->g &&
            start->best + start_offset + (first.tie < TIE_OF_LOWERED) <= first.key) {
            break;
        }
        if (search->answer.metrics.expanded >= most || search->fault.status != STATUS_OK ||
            !kept_search_reserve(kept, MAX_MOVES, &search->budget)) {
            return false;
        }
        KeptNode *node = kept_node(kept, first.node);
        const Cost key = kept->key_offset > 0 ? key_of(repair, node) : first.key;
        if (first.key < key) {
            kept_queue_set(kept, node, key, first.tie);
        } else {
            expand(repair, node);
        }
    }
    return true;
}

// False if the costs lead nowhere, as an inconsistent heuristic can leave them.
static bool trace_path(const Repair *repair) {
    Search *search = repair->search;
    const Graph *graph = repair->graph;
    Point at = search->start;
    const KeptNode *node = kept_node_at(repair->kept, graph_cell(graph, at));
    if (node->best == UNKNOWN_COST) {
        return true;
    }
    for (Cost left = node->best; search_add_point(search, at);) {
        if (point_equal(at, search->goal)) {
            search->answer.outcome = OUTCOME_PATH;
            return true;
        }
        int32_t move = 0;
        const Cell cell = graph_cell(graph, at);
        if (best_by_successors(repair, cell, at, &move) > left) {
            break;
        }
        search->cost += price(repair, cell, at, move);
        left = kept_node_at(repair->kept, cell + graph->steps[move])->g;
        at = (Point){at.x + graph->rule.moves[move].offset.x,
                     at.y + graph->rule.moves[move].offset.y};
    }
    search->answer.path = (Path){0};
    search->cost = 0;
    return false;
}

static void add_affected(Point offsets[MOST_AFFECTED], size_t *count, Point offset) {
    size_t place = 0;
    while (place < *count && !point_equal(offsets[place], offset)) {
        place++;
    }
    offsets[place] = offset;
    *count += place == *count;
}

// False past the budget.
static bool take_in_cells(const Repair *repair, ChangedCells changed) {
    const Graph *graph = repair->graph;
    Point offsets[MOST_AFFECTED] = {{0, 0}};
    size_t count = 1;
    for (int32_t move = 0; changed.count > 0 && move < graph->rule.move_count; move++) {
        const Move *each = &graph->rule.moves[move];
        add_affected(offsets, &count, each->offset);
        for (int32_t i = 0; i < each->barrier_count; i++) {
            add_affected(offsets, &count, each->barriers[i].first);
            add_affected(offsets, &count, each->barriers[i].second);
        }
    }
    for (size_t i = 0; i < changed.count; i++) {
        if (!kept_search_reserve(repair->kept, count, &repair->search->budget)) {
            return false;
        }
        const Point centre = board_point(graph->board, changed.cells[i]);
        for (const Point *offset = offsets; offset < offsets + count; offset++) {
            const Point point = {centre.x - offset->x, centre.y - offset->y};
            if (shape_contains(&graph->board->shape, point.x, point.y)) {
                renew_best(repair, graph_cell(graph, point), point);
            }
        }
    }
    return true;
}

// Under a metric, no key falls by more than the estimate of the start's move. Adding that to all
// later keys leaves the old ones as lower bounds, to be put right if they ever come first.
static void follow_start(const Repair *repair) {
    KeptSearch *kept = repair->kept;
    const Estimator *estimator = &repair->search->estimator;
    const bool same_values =
        estimator->scale == kept->scale &&
        (!estimator->heuristic->gives_costs || kept->revision == repair->graph->revision);
    if (same_values && estimator->heuristic->is_metric) {
        kept->key_offset += estimate(repair, kept->start);
    } else if (!same_values || !point_equal(kept->start, repair->search->start)) {
        kept->key_offset = 0;
        kept_queue_renew_keys(kept, key_of, repair);
    }
}

// A consistent heuristic expands a node at most twice, so a repair that takes longer is given up.
static bool repair_search(const Repair *repair) {
    Search *search = repair->search;
    const KeptSearch *kept = repair->kept;
    ChangedCells changed;
    if (!kept->is_whole || !point_equal(kept->goal, search->goal) ||
        kept->unit != repair->graph->unit ||
        !board_changed_since(repair->graph->board, kept->revision, &changed)) {
        return false;
    }
    follow_start(repair);
    return take_in_cells(repair, changed) &&
           settle_start(repair,
                        LEAST(search->max_expansions, 2 * (int64_t)repair->graph->cell_count)) &&
           trace_path(repair);
}

static bool search_anew(const Repair *repair) {
    Search *search = repair->search;
    KeptSearch *kept = repair->kept;
    kept->goal = search->goal;
    if (!kept_search_begin(kept, &search->budget)) {
        return false;
    }
    renew_best(repair, graph_cell(repair->graph, search->goal), search->goal);
    return settle_start(repair, search->max_expansions) && trace_path(repair);
}

static void solve(Search *search) {
    const Graph *graph = search->graph;
    KeptSearch *kept = search->kept;
    Repair repair = {.search = search,
                     .kept = kept,
                     .graph = graph,
                     .weights = search->table ? weights_in(search->table, graph) : NULL};
    aim(&repair);
    kept->is_whole =
        (repair_search(&repair) || search_anew(&repair)) && search->fault.status == STATUS_OK;
    kept->revision = graph->revision;
    kept->unit = graph->unit;
    kept->scale = search->estimator.scale;
    kept->start = search->start;
    if (!kept->is_whole) {
        search_stop(search, search->answer.metrics.expanded);
    }
}

static bool prepare(Search *search) {
    return kept_search_prepare(search->kept, search->graph, &search->budget);
}

static bool has_costs(const Search *search) {
    return search->graph->board->costs != NULL;
}

const Kernel dstar_lite_kernels[] = {{.name = "dstar_lite_on_weights",
                                      .solve = solve,
                                      .needs = TRAIT_SMALL_WEIGHTS,
                                      .reads_move_table = true,
                                      .suits = has_costs,
                                      .table = &weight_table,
                                      .prepare = prepare},
                                     {0}};

const Kernel dstar_lite_general = {
    .name = "general", .solve = solve, .reads_move_table = true, .prepare = prepare};

#include "probe/inference/trials.h"

#include <stdlib.h>

#include "app/memory.h"
#include "app/pattern.h"
#include "probe/inference/literals.h"

enum {
    FIRST_PROBES = 3,
    FIRST_WALLED_PROBES = 6,
    MOST_HANGS = 20,
    MOST_HANGS_OF_A_TRIAL = 4,
    CELLS_PER_TIMEOUT = 100
};

static const double PROBE_SECONDS = 0.1;
static const double PROGRAM_SECONDS = 2;

static size_t probes_for(Trials *trials, const Function *function) {
    Shape shape = {0};
    const bool fixed = convention_fixes_board(&function->convention, &shape);
    const ProbeStyle wanted = {function->inputs.walls &&
                                   !convention_says(&function->convention, KEY_WALL, "none") &&
                                   !(fixed && shape_is_plane(&shape)),
                               !function->inputs.ends,
                               fixed,
                               {shape.width, shape.height}};
    for (size_t i = 0; i < trials->probes_count; i++) {
        const ProbeStyle *known = &trials->probes[i].style;
        if (known->walls == wanted.walls && known->corners == wanted.corners &&
            known->fixed == wanted.fixed && point_equal(known->size, wanted.size)) {
            return i;
        }
    }
    APPEND(trials->probes, trials->probes_count, probes_create(wanted));
    return trials->probes_count - 1;
}

static CallResult ask(Trials *trials, const Function *function, const Task *task) {
    Caller *caller = &trials->caller;
    const Shape *shape = &task->graph->board->shape;
    const int64_t scale =
        1 + (shape_is_plane(shape) ? 0 : LEAST(shape_area(shape) / CELLS_PER_TIMEOUT, 10));
    const CallResult result =
        caller_ask(caller, function, task->graph, task->start, task->goal,
                   function->template ? PROGRAM_SECONDS : PROBE_SECONDS * (double)scale);
    trials->hangs +=
        result == CALL_HUNG || (!function->template && !caller->dialogue.child.process);
    if (result == CALL_HUNG) {
        error_set(&caller->failure, STATUS_BAD_INPUT, "it gives no answer on a small board");
    }
    const bool is_declined = result == CALL_DECLINED && !point_equal(task->start, task->goal);
    if (result != CALL_RETURNED &&
        (!*trials->seen.first_failure.message || (is_declined && !trials->seen.was_declined))) {
        trials->seen.first_failure = caller->failure;
        trials->seen.was_declined = is_declined;
    }
    trials->seen.has_returned |= result == CALL_RETURNED;
    if (result == CALL_RETURNED && !trials->seen.first_returned && caller->parts.returned) {
        trials->seen.first_returned = caller->parts.returned;
    }
    for (size_t i = 0; i < caller->parts.count; i++) {
        const Part *part = &caller->parts.items[i];
        trials->seen.has_given_parts |=
            part->length > 1 || (part->kind == PART_NUMBER && !part->is_printed);
    }
    return result;
}

static bool measures_rows(const Trials *trials, const Function *function) {
    if (function->template) {
        return function->inputs.width && function->inputs.height;
    }
    // A contest's boards are square, so there a use of both sides proves nothing.
    return matches("(?s)\\A(?=.*\\bwidth\\b)(?=.*\\bheight\\b)|fenced_walls", function->call) ||
           (function->inputs.walls && function->inputs.ends &&
            matches("len\\([\\w.]+\\[|\\.shape\\b|\\]\\??\\.length",
                    json_string(trials->caller.loading, "code")));
}

static bool is_perfect(const Trial *trial, const Probes *probes) {
    const int32_t *best = trial->score.best;
    return trial->fit == FIT_WHOLE && best[PROBE_OPEN] == probes->counts[PROBE_OPEN] &&
           best[PROBE_WALLED] == probes->counts[PROBE_WALLED] &&
           (best[PROBE_OBLONG] == probes->counts[PROBE_OBLONG] || !trial->measures_rows);
}

// False if nothing that it says of open boards makes sense, which no other wall or order of points
// can mend.
static bool try_one(Trials *trials, const Function *function, bool is_last_resort) {
    Trial trial = {.function = *function, .probes = probes_for(trials, function)};
    const Probes *probes = &trials->probes[trial.probes];
    const size_t count = probes->count - (size_t)probes->counts[PROBE_WALLED_OFF];
    const size_t early_walled = (size_t)probes->counts[PROBE_OPEN] + FIRST_WALLED_PROBES;
    const int32_t most_hangs = trials->hangs + MOST_HANGS_OF_A_TRIAL;
    const Trial *best = &trials->best;
    const int32_t to_beat =
        best->fit == FIT_WHOLE && best->probes == trial.probes ? best->merit : 0;
    Scorecard card = {0};
    bool is_alive = true;
    for (size_t asked = 1; asked <= count && trials->hangs < most_hangs && !interrupted();
         asked++) {
        Probe *probe = &probes->items[asked - 1];
        if (ask(trials, function, &probe->task) == CALL_RETURNED) {
            scorecard_add(&card, &trials->rules, probe, &trials->caller.parts,
                          &function->convention);
        }
        const int32_t reach = scorecard_reach(&card, count - asked);
        is_alive = reach > 0;
        if ((asked >= FIRST_PROBES && reach <= to_beat) ||
            (asked == early_walled && best->fit > FIT_NONE &&
             scorecard_best(&card, &trials->rules, probes).explained[PROBE_WALLED] == 0)) {
            break;
        }
    }
    trial.score = scorecard_best(&card, &trials->rules, probes);
    free(card.scores);
    trial.fit = score_fit(&trial.score, probes);
    trial.measures_rows = measures_rows(trials, function);
    trial.is_perfect = is_perfect(&trial, probes);
    trial.merit = is_last_resort ? trial.score.points * 3 / 4 : trial.score.points;
    trial.function.convention = trial.score.convention;
    // One size must be the whole explanation, as its probes are others.
    const bool is_better = trial.probes != best->probes && trial.fit == best->fit && !is_last_resort
                               ? trial.is_perfect || trial.merit > best->merit * 4 / 3
                               : trial.merit > best->merit;
    if (trial.fit > best->fit || (trial.fit == best->fit && trial.fit > FIT_NONE && is_better)) {
        trials->best = trial;
    }
    return is_alive;
}

static bool is_over(const Trials *trials) {
    return trials->best.is_perfect || trials->hangs >= MOST_HANGS || interrupted();
}

// The stated value, or else the usual ones and then the file's own.
static Names candidates_for(const Function *function, ConventionKey key, const char *usual,
                            const Names *own) {
    const char *stated = function->convention.values[key];
    Names values = {0};
    if (stated) {
        names_add(&values, stated);
        return values;
    }
    values = names_split(usual);
    for (size_t i = 0; own && i < own->count; i++) {
        names_add(&values, own->items[i]);
    }
    return values;
}

// A grid holds values of one type, but for a mark among zeroes.
static bool go_together(const char *wall, const char *free_cell) {
    static const char number[] = "\\A(-?\\d+|inf)\\z";
    static const char truth[] = "\\A(true|false)\\z";
    return wall != free_cell && matches(truth, wall) == matches(truth, free_cell) &&
           (matches(number, wall) == matches(number, free_cell) || strcmp(free_cell, "0") == 0 ||
            strcmp(wall, "null") == 0);
}

static void try_cells(Trials *trials, Function function, bool is_last_resort) {
    const Convention stated = function.convention;
    const bool has_grid = function.inputs.walls && matches("\\bgrid\\b", function.call);
    const bool costs = trials->expected->has_costs;
    Names own = has_grid ? literal_symbols(trials->source) : (Names){0};
    Names frees = candidates_for(&function, KEY_FREE,
                                 !has_grid ? "0"
                                 : costs   ? "1"
                                           : "0,1,false,true,.,space",
                                 costs ? NULL : &own);
    Names walls = candidates_for(&function, KEY_WALL,
                                 !function.inputs.walls ? "none"
                                 : !has_grid            ? "1"
                                                        : "1,0,-1,true,false,#,inf,null",
                                 &own);
    Names orders =
        candidates_for(&function, KEY_POINTS, has_grid ? "row-col,xy" : "xy,row-col", NULL);
    const char **values = function.convention.values;
    for (size_t i = 0; i < frees.count; i++) {
        bool is_alive = true;
        for (size_t j = 0; is_alive && j < walls.count * orders.count && !is_over(trials); j++) {
            values[KEY_FREE] = frees.items[i];
            values[KEY_WALL] = walls.items[j / orders.count];
            values[KEY_POINTS] = orders.items[j % orders.count];
            if (stated.values[KEY_WALL] || stated.values[KEY_FREE] || !has_grid
                    ? values[KEY_WALL] != values[KEY_FREE]
                    : go_together(values[KEY_WALL], values[KEY_FREE])) {
                is_alive = try_one(trials, &function, is_last_resort);
            }
        }
    }
    names_free(&own);
    names_free(&frees);
    names_free(&walls);
    names_free(&orders);
}

// Code that is told no size has its own, or has none.
static Names boards_to_try(Trials *trials, const Function *function) {
    const Inputs *inputs = &function->inputs;
    const bool is_told = inputs->width || inputs->height;
    const char *given = function->convention.values[KEY_BOARD];
    const char *expected = trials->expected->board;
    Names boards = names_split(given           ? given
                               : is_told       ? "any"
                               : expected      ? expected
                               : inputs->walls ? "8x8"
                                               : "8x8,inf");
    // A slip in its bounds must not pass for another size than the one that was asked for.
    const bool may_be_fixed = !given && !expected && !function->template &&
                              !matches("\\b(width|height|fenced_walls)\\b", function->call);
    Names sizes = may_be_fixed
                      ? literal_sizes(json_string(trials->caller.loading, "code"), trials->source)
                      : (Names){0};
    for (size_t i = 0; i < sizes.count; i++) {
        names_add(&boards, sizes.items[i]);
    }
    if (expected && !given && inputs->walls && !function->template) {
        names_add(&boards, expected);
    }
    names_free(&sizes);
    return boards;
}

static void try_call(Trials *trials, const Function *function, bool is_last_resort) {
    Function loaded = *function;
    loaded.convention = (Convention){{"1", "0", "xy", "0"}};
    if (is_over(trials)) {
        return;
    }
    if (!caller_load(&trials->caller, &loaded)) {
        trials->seen.first_failure = *trials->seen.first_failure.message
                                         ? trials->seen.first_failure
                                         : trials->caller.failure;
        return;
    }
    Names boards = boards_to_try(trials, function);
    Names origins =
        candidates_for(function, KEY_ORIGIN,
                       function->call && strstr(function->call, "walled(") ? "1" : "0,1", NULL);
    for (size_t i = 0; i < boards.count * origins.count && !is_over(trials); i++) {
        Function each = *function;
        each.convention.values[KEY_BOARD] = boards.items[i / origins.count];
        each.convention.values[KEY_ORIGIN] = origins.items[i % origins.count];
        if (function->template) {
            try_one(trials, &each, false);
        } else {
            try_cells(trials, each, is_last_resort);
        }
    }
    names_free(&boards);
    names_free(&origins);
}

// Code that is told the walls and no size may know no edges, and go round the outside of a board.
void trials_try(Trials *trials, const Function *function, bool is_last_resort) {
    try_call(trials, function, is_last_resort);
    if (function->inputs.walls && !function->inputs.width && !function->inputs.height &&
        !function->convention.values[KEY_BOARD]) {
        Function fenced = *function;
        function_fence_walls(&fenced);
        try_call(trials, &fenced, is_last_resort);
    }
}

// Some code takes a wall for ground that is merely dear, and crosses it where it must.
static bool crosses_walls(Trials *trials) {
    const Function *function = &trials->best.function;
    const Probes *probes = &trials->probes[trials->best.probes];
    const bool may_be_cost = matches("\\A([2-9]|\\d\\d)", function->convention.values[KEY_WALL]);
    PartReader reader = {0};
    bool crosses = probes->style.walls;
    for (const Probe *probe = probes->items; crosses && probe < probes->items + probes->count;
         probe++) {
        if (probe->sort != PROBE_WALLED_OFF) {
            continue;
        }
        const Query query = query_of(&probe->task);
        Answer answer = {.outcome = OUTCOME_ERROR};
        if (ask(trials, function, &probe->task) == CALL_RETURNED) {
            read_parts(&reader, &trials->caller.parts, &function->convention, &query, &answer);
        }
        size_t walls = 0;
        for (size_t i = 0; i < answer.path.length; i++) {
            walls += !board_is_free(query.board, answer.path.points[i].x, answer.path.points[i].y);
        }
        crosses =
            answer.outcome == OUTCOME_PATH
                ? walls > 0 && point_equal(answer.path.points[answer.path.length - 1], query.goal)
                : answer.outcome == OUTCOME_COST && may_be_cost;
    }
    part_reader_free(&reader);
    return crosses;
}

void trials_drop_walls(Trials *trials) {
    Function function = trials->best.function;
    function.convention.values[KEY_WALL] = "none";
    trials->best = (Trial){0};
    trials->hangs = 0;
    // On open boards, a coordinate that was printed on the way may pass for the cost.
    if (convention_says(&function.convention, KEY_PART, "printed-number")) {
        return;
    }
    try_one(trials, &function, false);
    const Probes *probes = &trials->probes[trials->best.probes];
    if (4 * trials->best.score.explained[PROBE_OPEN] < 3 * probes->counts[PROBE_OPEN]) {
        trials->best = (Trial){0};
    }
}

void trials_confine(Trials *trials, const Convention *stated) {
    Trial *best = &trials->best;
    const Probes *probes = &trials->probes[best->probes];
    const char **values = best->function.convention.values;
    if (!best->function.template && !stated->values[KEY_WALL] && crosses_walls(trials)) {
        values[KEY_WALL] = "none";
    }
    const int32_t due = best->fit == FIT_WHOLE ? probes->counts[PROBE_OBLONG] : 2;
    if (!stated->values[KEY_BOARD] && !probes->style.fixed && !best->measures_rows &&
        (best->score.best[PROBE_OBLONG] < due || !best->function.inputs.walls)) {
        values[KEY_BOARD] = "square";
    }
}

void trials_free(Trials *trials) {
    caller_free(&trials->caller);
    judge_free(&trials->rules.judge);
    for (size_t i = 0; i < trials->probes_count; i++) {
        probes_free(&trials->probes[i]);
    }
    free(trials->probes);
}

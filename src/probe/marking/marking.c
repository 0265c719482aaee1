#include "probe/marking/marking.h"

#include <math.h>
#include <stdlib.h>

#include "app/interrupt.h"
#include "app/memory.h"
#include "base/clock.h"
#include "input/case.h"
#include "probe/hunt/hunt_cases.h"
#include "probe/hunt/shrink.h"

enum {
    FUNCTION_CASES = 1200,
    PROGRAM_CASES = 200, // each starts a process
    LARGE_SIDE = 100,
    MOST_LARGE_TRIES = 50,
    MOST_CRASHES = 20
};

// Short of the hunt's long searches.
static const double MOST_GROWTH = 0.9;

typedef struct {
    const Assignment *assignment;
    EntryMark *mark;
    HuntLimits limits;
    Tester tester;
} Marker;

// True if it was asked and failed. A wrong length alone goes against `shortest`.
static bool ask(Marker *marker, const Task *task, size_t part) {
    Tester *tester = &marker->tester;
    EntryMark *mark = marker->mark;
    const bool failed = tester_ask(tester, task);
    if (tester->judgement.verdict == VERDICT_SKIPPED) {
        return false;
    }
    const bool is_ordinary = part == PART_LEGAL && !marker->assignment->rubric->has_case_files;
    mark->cases++;
    mark->passed += !failed;
    mark->parts[part].was_asked = true;
    if (is_ordinary) {
        mark->parts[PART_SHORTEST].was_asked = true;
        part = tester->judgement.verdict == VERDICT_SUBOPTIMAL &&
                       tester->answer->outcome == OUTCOME_PATH
                   ? PART_SHORTEST
                   : part;
    }
    if (failed) {
        finding_keep(&mark->parts[part].finding, tester, &(QuerySequence){(Task *)task, 1}, true);
    }
    return failed;
}

static void ask_small_cases(Marker *marker) {
    static const UsualPart parts[KIND_COUNT] = {PART_LEGAL, PART_NO_PATH, PART_SAME_CELL};
    const HuntPlan *plan = &marker->assignment->plan;
    const int64_t count = plan->cases > 0                             ? plan->cases
                          : marker->mark->inference.function.template ? PROGRAM_CASES
                                                                      : FUNCTION_CASES;
    const bool one_board =
        !marker->limits.walls && point_equal(marker->limits.least, marker->limits.most);
    HuntCases cases = hunt_cases_open(&marker->limits, plan->seed, one_board ? count : count / 4);
    int32_t crashes[KIND_COUNT] = {0};
    // Every part needs an ordinary case, and the first few cases are not.
    const bool *has_ordinary = &marker->mark->parts[PART_LEGAL].was_asked;
    for (int64_t made = 0; made < (*has_ordinary ? count : count + PROGRAM_CASES) && !interrupted();
         made++) {
        const Task *task = hunt_cases_next(
            &cases, MOST_GROWTH * (double)LEAST(made, count) / (double)count, (Path){0});
        const CaseKind kind =
            task && !cases.demanding ? tester_classify(&marker->tester, task) : KIND_COUNT;
        if (kind != KIND_COUNT && crashes[kind] < MOST_CRASHES && ask(marker, task, parts[kind])) {
            const Answer *answer = marker->tester.answer;
            crashes[kind] +=
                answer->cause == CAUSE_HANG ? MOST_CRASHES : answer->outcome == OUTCOME_ERROR;
        }
        if (!task) {
            break;
        }
    }
    hunt_cases_close(&cases);
}

// From corner to corner, or as near to that as has a path.
static void ask_large_cases(Marker *marker) {
    static const char *const kinds[] = {"random", "rooms", "maze"};
    const HuntLimits *limits = &marker->limits;
    Random random = {.seed = marker->assignment->plan.seed};
    for (size_t i = 0, tries = 0; i < COUNT_OF(kinds) && tries < MOST_LARGE_TRIES &&
                                  !interrupted() && !marker->mark->parts[PART_LARGE].finding.hung;
         tries++) {
        const Draft draft = draft_create(limits, (Point){LARGE_SIDE, LARGE_SIDE});
        const int32_t inset = limits->corners ? 0 : (int32_t)(tries % 4);
        const Point goal = {LARGE_SIDE - 1 - inset, LARGE_SIDE - 1 - inset / 2};
        if (limits->walls) {
            map_kind_named(kinds[2 * tries < MOST_LARGE_TRIES ? i : 0], &(Error){0})
                ->fill(draft.walls, LARGE_SIDE, LARGE_SIDE, 20, &random);
        }
        if (draft.costs) {
            fill_terrain(draft.costs, LARGE_SIDE, LARGE_SIDE, &limits->costs, &random);
        }
        draft.walls[0] = draft.walls[draft_cell(&draft, goal)] = 0;
        const Task task = {draft_finish(draft, limits), {0, 0}, goal, .expected = EXPECTED_UNKNOWN};
        if (tester_classify(&marker->tester, &task) == KIND_ORDINARY) {
            ask(marker, &task, PART_LARGE);
            i++;
        }
        graph_release(task.graph);
    }
}

// A failure that a fresh process does not repeat stays as it was seen.
static void shrink_finding(Marker *marker, UsualPart part, CaseKind kind) {
    Tester *tester = &marker->tester;
    Finding *finding = &marker->mark->parts[part].finding;
    if (!finding_exists(finding) || finding->hung) {
        return;
    }
    const ShrinkPlan plan = {.kind = kind,
                             .crash = finding->verdict == VERDICT_ERROR,
                             .effort = marker->mark->inference.function.template ? 300 : 3000,
                             .large_effort = 300,
                             .deadline_ns = clock_ns() + INT64_C(10000000000)};
    QuerySequence smaller = sequence_of(finding->sequence.tasks, 1);
    tester->accepts_long_paths = part == PART_LEGAL;
    finding->repeatable = tester_replay(tester, &smaller, kind, true);
    if (finding->repeatable) {
        shrink(tester, &smaller, plan);
    }
    if (finding->repeatable && tester_replay(tester, &smaller, kind, true)) {
        finding_keep(finding, tester, &smaller, true);
    }
    tester->accepts_long_paths = false;
    sequence_free(&smaller);
}

static void mark_usual_parts(Marker *marker) {
    const Assignment *assignment = marker->assignment;
    const RubricPart *listed = assignment->rubric->parts;
    PartMark *parts = marker->mark->parts;
    double *timeout = &marker->mark->extensions.options.timeout_seconds;
    *timeout = assignment->small_seconds;
    ask_small_cases(marker);
    const bool is_legal = !finding_exists(&parts[PART_LEGAL].finding);
    Shape only;
    parts[PART_LARGE].was_asked =
        assignment->has_large &&
        !convention_fixes_board(&marker->mark->inference.function.convention, &only);
    *timeout = assignment->plan.timeouts->timeout_seconds;
    if (is_legal && parts[PART_LARGE].was_asked && listed[PART_LARGE].is_listed) {
        ask_large_cases(marker);
    }
    *timeout = assignment->small_seconds;
    shrink_finding(marker, PART_LEGAL, KIND_ORDINARY);
    shrink_finding(marker, PART_SHORTEST, KIND_ORDINARY);
    shrink_finding(marker, PART_NO_PATH, KIND_UNREACHABLE);
    shrink_finding(marker, PART_SAME_CELL, KIND_SAME_ENDS);
    for (size_t i = 0; i < USUAL_PARTS; i++) {
        parts[i].is_earned =
            is_legal && parts[PART_LEGAL].was_asked && !finding_exists(&parts[i].finding);
    }
}

static void mark_case_files(Marker *marker) {
    const Rubric *rubric = marker->assignment->rubric;
    marker->limits.square = marker->limits.corners = marker->limits.reachable_only = false;
    for (size_t part = 0; part < rubric->count; part++) {
        const QuerySequence *cases = &rubric->parts[part].cases;
        PartMark *mark = &marker->mark->parts[part];
        bool hung = false;
        for (size_t i = 0; i < cases->count && !hung && !interrupted(); i++) {
            hung = tester_classify(&marker->tester, &cases->tasks[i]) != KIND_COUNT &&
                   ask(marker, &cases->tasks[i], part) &&
                   marker->tester.answer->cause == CAUSE_HANG;
        }
        mark->is_earned = !finding_exists(&mark->finding);
    }
}

// Where the class is set walls, code that gets a grid and heeds none has failed at that.
static bool prepare(Marker *marker) {
    const Assignment *assignment = marker->assignment;
    EntryMark *mark = marker->mark;
    Function *function = &mark->inference.function;
    *function = assignment->stated;
    function->source = mark->path;
    Error failure;
    if (!infer(&mark->inference, &assignment->expected, false, &failure)) {
        mark->problem = failure;
        return false;
    }
    const char **values = function->convention.values;
    if (function->inputs.walls && marker->limits.walls &&
        convention_says(&function->convention, KEY_WALL, "none")) {
        values[KEY_WALL] = convention_says(&function->convention, KEY_FREE, "1") ? "0" : "1";
        names_add(&mark->inference.notes,
                  "No value in the grid kept it off a cell, so walls were given the usual one.");
    }
    if (!function->template && !function->inputs.walls && marker->limits.walls &&
        !marker->limits.rule.family->leaps) {
        return FAIL_INPUT(&mark->problem,
                          "the search must take a grid, since the boards have walls");
    }
    mark->extensions.options = *assignment->plan.timeouts;
    return confine_to_function(&marker->limits, function, &mark->problem) &&
           extensions_add_function(&mark->extensions, solver_name_of(mark->path), function,
                                   &mark->problem) &&
           solver_list_add(&mark->solvers, &mark->extensions, NULL, false, &mark->problem);
}

bool mark_entry(const Assignment *assignment, EntryMark *mark, Error *error) {
    const Rubric *rubric = assignment->rubric;
    Marker *marker = allocate(1, sizeof *marker);
    marker->assignment = assignment;
    marker->mark = mark;
    marker->limits = assignment->plan.limits;
    marker->tester.limits = &marker->limits;
    mark->parts = allocate(rubric->count, sizeof(PartMark));
    if (prepare(marker)) {
        runner_init(&marker->tester.runner, &mark->solvers, &assignment->plan.checks);
        (rubric->has_case_files ? mark_case_files : mark_usual_parts)(marker);
        runner_free(&marker->tester.runner);
        for (size_t i = 0; i < rubric->count; i++) {
            mark->possible += mark->parts[i].was_asked ? rubric->parts[i].points : 0;
            mark->earned +=
                mark->parts[i].was_asked && mark->parts[i].is_earned ? rubric->parts[i].points : 0;
        }
        if (mark->possible == 0) {
            error_set(&mark->problem, STATUS_BAD_INPUT,
                      "it can take none of the cases, by their size, their walls or their ends");
        }
    }
    *error = marker->tester.own_fault;
    free(marker);
    return error->status == STATUS_OK;
}

double score_of(const EntryMark *mark) {
    return floor(1000 * mark->earned / mark->possible + 1e-9) / 10;
}

void entry_mark_free(EntryMark *mark, const Rubric *rubric) {
    for (size_t i = 0; mark->parts && i < rubric->count; i++) {
        finding_free(&mark->parts[i].finding);
    }
    free(mark->parts);
    inference_free(&mark->inference);
    solver_list_free(&mark->solvers);
}

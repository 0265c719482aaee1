#include "probe/trace.h"

#include "app/memory.h"

#include <stdlib.h>

typedef struct {
    Trace *trace;
    MistakeFinder finder;
} Recorder;

static void record(void *context, const SearchEvent *event) {
    Recorder *recorder = context;
    Trace *trace = recorder->trace;
    trace->expansions += event->kind == CELL_EXPANDED;
    if (trace->expansions <= MOST_TRACED_EXPANSIONS) {
        APPEND(trace->events, trace->count, *event);
    }
    mistake_finder_notice(&recorder->finder, event, trace->expansions);
}

void trace_watch(CaseRunner *runner, size_t solver, const Task *task, const Observer *observer) {
    const Extension *extension = runner->solvers->entries[solver].extension;
    if (!extension || !extension->algorithm) {
        runner_watch(runner, observer);
        runner_solve(runner, solver, task);
        runner_watch(runner, NULL);
    }
}

Trace trace_record(CaseRunner *runner, size_t solver, const Solution *solution) {
    const SolvedAnswer *answer = &solution->answers[solver];
    const Task *task = &solution->task;
    Trace trace = {.paths = comparison_for_verdict(runner, task, &solution->truth, answer->path,
                                                   answer->row.verdict)};
    // At any angle, a best path need not touch any cell that the search could have taken.
    const bool too_long =
        answer->row.verdict == VERDICT_SUBOPTIMAL && !rule_is_any_angle(&task->graph->rule);
    Recorder recorder = {
        &trace, mistake_finder_create(task->graph, too_long ? trace.paths.best : (Path){0})};
    trace_watch(runner, solver, task, &(Observer){record, &recorder});
    trace.mistake = mistake_finder_finish(
        &recorder.finder, &runner->solvers->entries[solver].solver, runner->checks.notation);
    return trace;
}

void trace_free(Trace *trace) {
    free(trace->events);
    free(trace->mistake.explanation);
    comparison_free(&trace->paths);
}

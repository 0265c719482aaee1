// What a hunt puts to a solver: a query, after any earlier ones that its fault needs.
#ifndef PATHRACE_PROBE_HUNT_QUERY_SEQUENCE_H
#define PATHRACE_PROBE_HUNT_QUERY_SEQUENCE_H

#include "probe/hunt/draft.h"
#include "run/case_runner.h"

// Each task holds a reference to its graph. The last is the one that counts.
typedef struct {
    Task *tasks;
    size_t count;
} QuerySequence;

QuerySequence sequence_of(const Task *tasks, size_t count);
void sequence_free(QuerySequence *sequence);

static inline const Task *sequence_last(const QuerySequence *sequence) {
    return &sequence->tasks[sequence->count - 1];
}

static inline bool have_same_ends(const Task *first, const Task *second) {
    return point_equal(first->start, second->start) && point_equal(first->goal, second->goal);
}

static inline bool have_same_size(const Task *first, const Task *second) {
    return first->graph->board->shape.width == second->graph->board->shape.width &&
           first->graph->board->shape.height == second->graph->board->shape.height;
}

// Whether the task takes on the board of the one before it, and changes that.
static inline bool is_walked_to(const QuerySequence *sequence, size_t index) {
    const Task *task = &sequence->tasks[index];
    return index > 0 && task->follows && task[-1].is_changing && have_same_size(task, task - 1);
}

// The board's cells. On the plane, those of a square that a search between the ends might fill.
int64_t task_cells(const Task *task);

// Another rule, under which the same answers are judged.
typedef struct {
    Rule rule;
    Judge judge;
    bool failed;
} Rival;

// One solver under examination.
typedef struct {
    CaseRunner runner;
    size_t solver;
    const HuntLimits *limits;
    Rival *rivals;
    size_t rival_count;
    Truth truth; // these three are of the latest task
    Judgement judgement;
    const Answer *answer;
    Error own_fault;         // its status is set once pathrace itself is found to be wrong
    bool accepts_long_paths; // but no bare cost that is too high
} Tester;

// Finds the task's truth. KIND_COUNT if the task is outside the limits.
CaseKind tester_classify(Tester *tester, const Task *task);
// Puts the task just classified to the solver. True if it fails.
bool tester_ask(Tester *tester, const Task *task);
// True if the last task is of that kind and fails. `afresh` starts a program anew first.
bool tester_replay(Tester *tester, const QuerySequence *sequence, CaseKind kind, bool afresh);

#endif

// Puts one case to the ground truth and to the solvers, on one thread.
#ifndef PATHRACE_RUN_REFEREE_H
#define PATHRACE_RUN_REFEREE_H

#include "run/lineup.h"
#include "search/search.h"
#include "store/row.h"

typedef struct {
    Limits limits;
    bool strict;
    bool trust_expected;
    int32_t origin; // of the coordinates in messages
} Terms;

typedef struct {
    Graph *graph;
    Point start;
    Point goal;
    double expected; // as in a Case
} Task;

// An answer with its judgement. The answer lasts until the referee's next search.
typedef struct {
    const Answer *answer;
    Judgement judgement;
    Error reason; // set if it failed
} Ruling;

typedef struct {
    Truth truth;
    bool faulty; // the case is to blame: its truth is unknown or not as expected
    Error fault;
    Ruling search; // of the ground-truth search; its answer is NULL if there was none
} Finding;

// It must stay where it is until referee_free.
typedef struct {
    const Lineup *lineup;
    Terms terms;
    Workspace workspace;
    Solver truth_solvers[2];
    Search truth_searches[2];
    Search *searches; // one per entrant
} Referee;

void referee_init(Referee *referee, const Lineup *lineup, const Terms *terms);
void referee_free(Referee *referee);

void referee_find_truth(Referee *referee, const Task *task, Finding *finding);
// An answer that beats the truth makes the finding faulty.
void referee_try(Referee *referee, size_t entrant, const Task *task, Finding *finding,
                 Ruling *ruling);
// Whether the ground-truth search has just done all that this entrant would do.
bool referee_can_reuse(const Referee *referee, size_t entrant, const Task *task,
                       const Finding *finding);
// One optimal path, for drawing; empty if there is none or it would take long to find.
Path referee_optimal_path(Referee *referee, const Task *task, const Truth *truth);
// The entrant's program starts afresh with the next case.
void referee_restart(Referee *referee, size_t entrant);

Row row_of_ruling(const Entrant *entrant, const Rule *rule, const Ruling *ruling);

#endif

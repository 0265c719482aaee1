#include "run/worker.h"

#include "base/clock.h"
#include "run/exhibit.h"
#include "store/failures.h"
#include "store/results.h"
#include "support/memory.h"

#include <stdlib.h>

enum { WARM_UP_EXPANSIONS = 2000 };

// One case, during one pass over its block.
typedef struct {
    Worker *worker;
    BlockCase *each;
    Row *rows;
    Text *failure_row;
    Task task;
    Finding finding;
} Hearing;

void worker_init(Worker *worker, const Run *run) {
    *worker = (Worker){.run = run, .attending = allocate(run->lineup->count, sizeof(size_t))};
    referee_init(&worker->referee, run->lineup, &run->terms);
    for (size_t i = 0; i < run->lineup->count; i++) {
        worker->has_programs |= run->lineup->entrants[i].solver.algorithm->foreign;
    }
}

void worker_free(Worker *worker) {
    referee_free(&worker->referee);
    free(worker->attending);
}

static void call_entrants(Worker *worker, const BlockCase *each) {
    const Lineup *lineup = worker->run->lineup;
    if (worker->attending_rule == each->facts.moves) {
        return;
    }
    worker->attending_rule = each->facts.moves;
    worker->attending_count = 0;
    for (size_t i = 0; i < lineup->count; i++) {
        if (entrant_attends(&lineup->entrants[i], &each->graph->rule)) {
            worker->attending[worker->attending_count++] = i;
        }
    }
}

// Brings the code and the board's tables into the caches, which the first case would else pay for.
static void warm_up(Worker *worker, const BlockCase *each) {
    call_entrants(worker, each);
    for (size_t i = 0; i < worker->attending_count; i++) {
        Search *search = &worker->referee.searches[worker->attending[i]];
        const int64_t limit = search->limits.expansions;
        if (!solver_is_users(search->solver)) {
            search->limits.expansions = LEAST(limit, WARM_UP_EXPANSIONS);
            search_solve(search, each->graph, each->facts.start, each->facts.goal);
            search->limits.expansions = limit;
        }
    }
}

static void offer_exhibit(Hearing *hearing, const Entrant *entrant, const Ruling *ruling,
                          const Row *row, const char *reason) {
    const Run *run = hearing->worker->run;
    const CaseFacts *facts = &hearing->each->facts;
    const ExhibitRank rank = {row ? row->solver : intern(""), !row || row->failed,
                              row ? row_ratio(facts, row) : 0, facts->number};
    if (!gallery_wants(run->gallery, rank)) {
        return;
    }
    char *costs = row && !row->failed
                      ? format_string("cost %.12g, where the least is %.12g",
                                      ticks_value(row->cost), ticks_value(facts->optimal))
                      : NULL;
    const Scene scene = {&hearing->task,         &hearing->finding.truth, entrant,           ruling,
                         costs ? costs : reason, hearing->each->map_path, run->solve_options};
    gallery_add(run->gallery, rank, exhibit_create(&hearing->worker->referee, &scene, facts));
    free(costs);
}

// A case has one line, which names its first failure.
// The cases that it follows come with it, or it might not fail again.
static bool note_failure(Hearing *hearing, const char *solver, const char *reason, Error *error) {
    const char *stage = hearing->worker->run->journal->folder->stage.text;
    Text *line = hearing->failure_row;
    for (const BlockCase *each = hearing->each; line->length == 0; each--, line--) {
        const bool failed = each == hearing->each;
        const Failure failure = {each->facts.number, each->facts.id,       each->graph,
                                 each->facts.start,  each->facts.goal,     each->expected,
                                 each->follows,      failed ? solver : "", failed ? reason : ""};
        if (!put_failure(line, stage, &failure, error)) {
            return false;
        }
        if (!each->follows) {
            break;
        }
    }
    return true;
}

static bool record(Hearing *hearing, const Entrant *entrant, const Ruling *ruling, Row *row,
                   Error *error) {
    *row = row_of_ruling(entrant, &hearing->task.graph->rule, ruling);
    if (row->failed || row->verdict == VERDICT_SUBOPTIMAL) {
        offer_exhibit(hearing, entrant, ruling, row, ruling->reason.message);
    }
    return !row->failed || note_failure(hearing, row->solver, ruling->reason.message, error);
}

static void find_truth(Hearing *hearing) {
    const Truth *truth = &hearing->finding.truth;
    CaseFacts *facts = &hearing->each->facts;
    referee_find_truth(&hearing->worker->referee, &hearing->task, &hearing->finding);
    facts->truth = truth->source;
    facts->optimal = !truth->reachable ? ABSENT
                     : truth->source == TRUTH_EXPECTED
                         ? ticks_of_value(truth->value)
                         : ticks_of_cost(&hearing->task.graph->rule, truth->cost);
}

static bool hear_first(Hearing *hearing, Error *error) {
    Worker *worker = hearing->worker;
    const Entrant *entrants = worker->run->lineup->entrants;
    const Task *task = &hearing->task;
    Finding *finding = &hearing->finding;
    find_truth(hearing);
    // The ground-truth search doubles as its own row, which must be read before any other search.
    for (size_t i = 0; i < worker->attending_count; i++) {
        const bool reused =
            referee_can_reuse(&worker->referee, worker->attending[i], task, finding);
        hearing->rows[i].solver = NULL;
        if (reused) {
            hearing->rows[i] = row_of_ruling(&entrants[worker->attending[i]], &task->graph->rule,
                                             &finding->search);
        }
    }
    bool good = true;
    for (size_t i = 0; good && i < worker->attending_count; i++) {
        const Entrant *entrant = &entrants[worker->attending[i]];
        if (hearing->rows[i].solver) {
            continue;
        }
        if (entrant_is_hopeless(entrant, task->graph, task->start, task->goal)) {
            hearing->rows[i] =
                (Row){entrant->solver.name, VERDICT_SKIPPED, false, ABSENT, ABSENT, NO_METRICS};
            worker->spared_hopeless = true;
        } else {
            Ruling ruling;
            referee_try(&worker->referee, worker->attending[i], task, finding, &ruling);
            good = record(hearing, entrant, &ruling, &hearing->rows[i], error);
        }
    }
    if (good && finding->faulty) {
        for (size_t i = 0; i < worker->attending_count; i++) {
            hearing->rows[i].failed = true;
        }
        offer_exhibit(hearing, NULL, NULL, NULL, finding->fault.message);
        good = note_failure(hearing, "", finding->fault.message, error);
    }
    return good;
}

// Built-in solvers need only be timed. The user's code may answer otherwise this time, so it is
// judged again, and a failure replaces its row.
static bool hear_again(Hearing *hearing, int64_t *times, Error *error) {
    Worker *worker = hearing->worker;
    const Task *task = &hearing->task;
    bool knows_truth = false;
    bool good = true;
    for (size_t i = 0; good && i < worker->attending_count; i++) {
        const Entrant *entrant = &worker->run->lineup->entrants[worker->attending[i]];
        Row *row = &hearing->rows[i];
        int64_t *time = &times[i * (size_t)worker->run->repeat];
        *time = row->metrics.time_ns;
        if (row->failed || row->metrics.time_ns == ABSENT || row->verdict == VERDICT_LIMIT) {
            continue;
        }
        Ruling ruling;
        if (solver_is_users(&entrant->solver)) {
            if (!knows_truth) {
                find_truth(hearing);
                knows_truth = true;
            }
            referee_try(&worker->referee, worker->attending[i], task, &hearing->finding, &ruling);
            good = !ruling.judgement.failed || record(hearing, entrant, &ruling, row, error);
        } else {
            ruling.answer = search_solve(&worker->referee.searches[worker->attending[i]],
                                         task->graph, task->start, task->goal);
        }
        if (!row->failed && ruling.answer->metrics.timed_by == row->metrics.timed_by) {
            *time = ruling.answer->metrics.time_ns;
        }
    }
    return good;
}

static bool pass_over(Worker *worker, Block *block, size_t pass, Error *error) {
    Hearing hearing = {.worker = worker};
    bool good = true;
    for (size_t i = 0, rows = 0; good && i < block->count; i++) {
        BlockCase *each = hearing.each = &block->cases[i];
        call_entrants(worker, each);
        noise_probe(&worker->noise);
        each->first_row = rows;
        each->row_count = worker->attending_count;
        hearing.rows = block->rows + rows;
        hearing.failure_row = &worker->failure_rows[i];
        hearing.task = (Task){each->graph, each->facts.start, each->facts.goal, each->expected};
        good = pass == 0
                   ? hear_first(&hearing, error)
                   : hear_again(&hearing, worker->times + rows * (size_t)worker->run->repeat + pass,
                                error);
        rows += each->row_count;
    }
    return good;
}

static void take_medians(Worker *worker, Row *rows, size_t count) {
    const size_t repeat = (size_t)worker->run->repeat;
    for (size_t i = 0; i < count; i++) {
        int64_t *times = worker->times + i * repeat;
        times[0] = rows[i].metrics.time_ns;
        if (times[0] != ABSENT && !rows[i].failed) {
            rows[i].metrics.time_ns = noise_median(&worker->noise, times, repeat);
        }
    }
}

bool worker_solve(Worker *worker, Block *block, Error *error) {
    const size_t repeat = (size_t)worker->run->repeat;
    const size_t most_rows = block->count * worker->run->lineup->count;
    if (most_rows > block->row_capacity) {
        block->rows = require_memory(reallocarray(block->rows, most_rows, sizeof(Row)));
        block->row_capacity = most_rows;
    }
    worker->times = allocate(repeat > 1 ? most_rows * repeat : 0, sizeof(int64_t));
    worker->failure_rows = allocate(block->count, sizeof(Text));
    warm_up(worker, &block->cases[0]);
    const int64_t began_ns = clock_ns();
    const int64_t used_ns = thread_processor_ns();
    bool good = true;
    // Whole passes, since a search repeated back to back trains the branch predictor.
    for (size_t pass = 0; good && pass < repeat; pass++) {
        good = pass_over(worker, block, pass, error);
    }
    if (!worker->has_programs) {
        worker->noise.processor_ns += (double)(thread_processor_ns() - used_ns);
        worker->noise.wall_ns += (double)(clock_ns() - began_ns);
    }
    if (good && repeat > 1) {
        take_medians(worker, block->rows,
                     block->cases[block->count - 1].first_row +
                         block->cases[block->count - 1].row_count);
    }
    for (size_t i = 0; i < block->count; i++) {
        const BlockCase *each = &block->cases[i];
        Text *failure_row = &worker->failure_rows[i];
        if (good) {
            put_results(&block->output[JOURNAL_RESULTS], &each->facts,
                        block->rows + each->first_row, each->row_count);
        }
        if (failure_row->data) {
            text_add(&block->output[JOURNAL_FAILURES], failure_row->data, failure_row->length);
            text_free(failure_row);
        }
    }
    free(worker->times);
    free(worker->failure_rows);
    block_release_graphs(block);
    return good;
}

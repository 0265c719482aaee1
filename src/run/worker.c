// Each solver has a pass of its own over the block, after the judge's. One that ran straight after
// another on the same case would find the cells in cache and the branches learnt.
#include "run/worker.h"

#include "app/memory.h"
#include "base/clock.h"

#include <stdlib.h>

enum { WARM_UP_EXPANSIONS = 2000, SEARCHES_PER_PROBE = 4 };

// One solver's pass over a block.
typedef struct {
    Worker *worker;
    Block *block;
    size_t solver;
    const SolverEntry *entry;
    size_t repeat; // from 0
    // It gives up only where the writer, which sees all earlier blocks, is sure to do so too.
    GiveUp give_up;
    BlockCase *last_asked;
    CaseRunner *runner;
    Task task; // the case at hand, on the board as it stands
} Pass;

void worker_init(Worker *worker, const Run *run, SharedGiveUps *give_ups) {
    *worker = (Worker){.run = run,
                       .give_ups = give_ups,
                       .ruled_out = allocate(run->solvers->count * KIND_COUNT, sizeof(Hints))};
    runner_init(&worker->runner, run->solvers, &run->checks);
    for (size_t i = 0; i < run->solvers->count; i++) {
        worker->has_delegates |= entry_is_delegated(&run->solvers->entries[i]);
    }
}

void worker_free(Worker *worker) {
    runner_free(&worker->runner);
    for (int32_t i = 0; worker->repeaters && i + 1 < worker->run->repeat; i++) {
        runner_free(&worker->repeaters[i]);
    }
    free(worker->repeaters);
    free(worker->ruled_out);
}

static void lay_out_rows(const SolverList *solvers, Block *block) {
    const size_t most_rows = block->count * solvers->count;
    if (most_rows > block->row_capacity) {
        block->rows = reallocate(block->rows, most_rows, sizeof(Row));
        block->notes = reallocate(block->notes, most_rows, sizeof(RowNote));
        block->row_capacity = most_rows;
    }
    for (BlockCase *each = block->cases; each < block->cases + block->count; each++) {
        const Graph *graph = each->task.graph;
        const bool as_before = each > block->cases && each[-1].task.graph == graph &&
                               !each->task.is_changing && !each[-1].task.is_changing;
        each->first_row = block->row_count;
        for (size_t i = 0; i < (as_before ? each[-1].row_count : solvers->count); i++) {
            const size_t solver = as_before ? block->notes[each[-1].first_row + i].solver : i;
            if (as_before || entry_has_row(&solvers->entries[i], &graph->rule, &each->shape)) {
                block->notes[block->row_count++] = (RowNote){.solver = solver};
            }
        }
        each->row_count = block->row_count - each->first_row;
    }
}

// The first fault stands, unless pathrace's own comes to light.
static void blame_case(BlockCase *each, Blame blame, const Error *fault, size_t refuter) {
    if (blame > each->blame) {
        free(each->fault);
        each->blame = blame;
        each->fault = copy_string(fault->message);
        each->refuter = refuter;
    }
}

static void find_truths(Worker *worker, Block *block) {
    Error fault;
    for (BlockCase *each = block->cases; each < block->cases + block->count; each++) {
        const Task task = runner_enter_for_truth(&worker->runner, &each->task, each->keeps_board);
        blame_case(each, runner_find_truth(&worker->runner, &task, &each->truth, &fault), &fault,
                   NO_SOLVER);
        each->kind = kind_of_case(&each->task, &each->truth);
        each->facts.truth = each->truth.source;
        each->facts.optimal = each->truth.ticks;
    }
}

// The index of the solver's row, or NOT_FOUND.
static size_t find_row(const Pass *pass, const BlockCase *each) {
    // Mostly every solver has one.
    if (each->row_count == pass->worker->run->solvers->count) {
        return each->first_row + pass->solver;
    }
    for (size_t row = each->first_row; row < each->first_row + each->row_count; row++) {
        if (pass->block->notes[row].solver == pass->solver) {
            return row;
        }
    }
    return NOT_FOUND;
}

// Brings the code and the board's tables into the caches, which the first case would else pay for.
static void warm_up(const Pass *pass, const Task *task) {
    Searcher *searcher = &pass->runner->states[pass->solver].searcher;
    const int64_t limit = searcher->limits.expansions;
    searcher->limits.expansions = LEAST(limit, WARM_UP_EXPANSIONS);
    searcher_solve(searcher, task->graph, task->start, task->goal);
    searcher->limits.expansions = limit;
    searcher_forget(searcher);
}

// A board is prepared as it stands at its first case. All that comes after is billed to its
// changes.
static int64_t change_time(const BlockCase *each, const Answer *answer) {
    return each->task.changes.count == 0 || answer->metrics.time_ns == ABSENT ? ABSENT
           : each->keeps_board ? GREATEST(answer->metrics.change_ns, 0)
                               : 0;
}

// On a later repeat, only a failure replaces the row. An error needs no board, so it may be for an
// earlier case.
static void record(const Pass *pass, BlockCase *each, size_t index, const Answer *answer) {
    const Task *task = answer->outcome == OUTCOME_ERROR ? &each->task : &pass->task;
    Judgement judgement;
    runner_judge(pass->runner, pass->solver, task, &each->truth, answer, &judgement);
    if (judgement.blame > BLAME_SOLVER) {
        blame_case(each, judgement.blame, &judgement.reason, pass->solver);
    }
    if (pass->repeat > 0 && judgement.blame != BLAME_SOLVER) {
        return;
    }
    Row *row = &pass->block->rows[index];
    RowNote *note = &pass->block->notes[index];
    *row = row_of(pass->entry->solver.name, answer, &judgement);
    row->metrics.change_ns = change_time(each, answer);
    row->prepared.done &= !(each->keeps_board && task->is_changing);
    note->asked = true;
    if (!row->failed && row->verdict != VERDICT_SUBOPTIMAL) {
        return;
    }
    row_note_clear(note);
    const SnapshotRank rank = rank_of_row(&each->facts, row, row->failed);
    const bool shown = worst_cases_wants(pass->worker->run->journal->worst, rank);
    *note = (RowNote){.solver = pass->solver,
                      .reason = row->failed ? copy_string(judgement.reason.message) : NULL,
                      .path = shown ? path_copy(answer->path) : (Path){0},
                      .shown = shown,
                      .asked = true,
                      .hung = answer->cause == CAUSE_HANG,
                      .late = pass->repeat > 0};
    if (judgement.blame == BLAME_SOLVER) {
        Hints *ruled_out = &pass->worker->ruled_out[pass->solver * KIND_COUNT + each->kind];
        note->hints = hints_explaining(pass->runner, pass->solver, task, answer, ~*ruled_out);
        *ruled_out = ~note->hints;
    }
}

static const Answer *ask(Pass *pass, BlockCase *each) {
    CaseRunner *runner = pass->runner;
    const Answer *answer = runner_solve(runner, pass->solver, &pass->task);
    if (answer->cause == CAUSE_EARLIER_CASE && pass->last_asked) {
        record(pass, pass->last_asked, find_row(pass, pass->last_asked), answer);
        answer = runner_solve(runner, pass->solver, &pass->task);
    }
    if (!case_is_spared(each, pass->entry)) {
        pass->last_asked = each;
    }
    return answer;
}

static bool is_given_up(const Pass *pass, const BlockCase *each) {
    if (!entry_is_delegated(pass->entry) || case_is_spared(each, pass->entry)) {
        return false;
    }
    SharedGiveUps *shared = pass->worker->give_ups;
    pthread_mutex_lock(&shared->lock);
    const bool earlier = give_up_reason(&shared->records[pass->solver], each->kind) != NULL;
    pthread_mutex_unlock(&shared->lock);
    return earlier || give_up_reason(&pass->give_up, each->kind);
}

static void solve_first(Pass *pass, BlockCase *each, size_t index) {
    Worker *worker = pass->worker;
    const char *name = pass->entry->solver.name;
    if (runner_is_hopeless(pass->runner, pass->solver, &pass->task)) {
        pass->block->rows[index] = row_without_answer(name, VERDICT_SKIPPED);
        worker->spared_hopeless = true;
    } else if (is_given_up(pass, each)) {
        pass->block->rows[index] = row_without_answer(name, VERDICT_ERROR);
    } else {
        record(pass, each, index, ask(pass, each));
    }
}

// Built-in solvers need only be timed. The user's code may answer otherwise this time, so it is
// judged again.
static void solve_again(Pass *pass, BlockCase *each, size_t index) {
    const Row *row = &pass->block->rows[index];
    int64_t *time = &pass->worker->times[index * (size_t)pass->worker->run->repeat + pass->repeat];
    int64_t *change = time + pass->block->row_count * (size_t)pass->worker->run->repeat;
    *time = row->metrics.time_ns;
    *change = row->metrics.change_ns;
    const bool is_settled = row->failed || *time == ABSENT || row->verdict == VERDICT_LIMIT;
    // To leave a case out of a chain of changes would give the next one more to repair.
    if ((is_settled && (!each->task.is_changing || row->verdict == VERDICT_ERROR)) ||
        is_given_up(pass, each)) {
        return;
    }
    const Answer *answer = ask(pass, each);
    if (is_settled) {
        return;
    }
    if (answer->metrics.timed_by == row->metrics.timed_by) {
        *time = answer->metrics.time_ns;
        *change = change_time(each, answer);
    }
    if (pass->entry->extension) {
        record(pass, each, index, answer);
    }
}

// A program that prepares, and does not say when it is ready, bills that to its first query.
static void notice_slow_start(const Pass *pass) {
    enum { LEAST_NS = 50000000, LEAST_FACTOR = 10, LEAST_OTHERS = 2 };
    const Block *block = pass->block;
    for (size_t first = 0, next = 0; first < block->count; first = next) {
        int64_t times[2] = {0}; // the first, and the sum of the others
        for (;
             next < block->count && block->cases[next].task.graph == block->cases[first].task.graph;
             next++) {
            const size_t index = find_row(pass, &block->cases[next]);
            if (index != NOT_FOUND && block->rows[index].metrics.timed_by == TIMED_BY_ROUND_TRIP) {
                times[next > first] += block->rows[index].metrics.time_ns;
            }
        }
        const int64_t others = (int64_t)(next - first - 1);
        if (others >= LEAST_OTHERS && times[0] > LEAST_NS && times[1] > 0 &&
            times[0] > LEAST_FACTOR * times[1] / others) {
            pass->worker->slow_starter = pass->entry->solver.algorithm->name;
        }
    }
}

static void pass_over(Pass *pass) {
    Block *block = pass->block;
    const bool delegated = entry_is_delegated(pass->entry);
    for (size_t i = 0, searches = 0; i < block->count; i++) {
        BlockCase *each = &block->cases[i];
        const size_t index = find_row(pass, each);
        if (index != NOT_FOUND || pass->block->has_chains) {
            pass->task = runner_enter(pass->runner, pass->solver, &each->task, each->keeps_board);
        }
        if (index == NOT_FOUND) {
            continue;
        }
        if (searches == 0 && !delegated && !each->task.follows) {
            warm_up(pass, &pass->task);
        }
        if (searches++ % SEARCHES_PER_PROBE == 0) {
            noise_probe(&pass->worker->noise);
        }
        (pass->repeat == 0 ? solve_first : solve_again)(pass, each, index);
        if (delegated && !case_is_spared(each, pass->entry) &&
            !give_up_reason(&pass->give_up, each->kind)) {
            give_up_count(&pass->give_up, each->kind, block->rows[index].verdict != VERDICT_ERROR,
                          block->notes[index].hung);
        }
    }
    if (pass->repeat == 0 && pass->entry->solver.algorithm->takes_ready &&
        !pass->entry->solver.says_ready) {
        notice_slow_start(pass);
    }
    Error cause;
    const Answer *surplus =
        pass->last_asked ? runner_check_quiet(pass->runner, pass->solver, false, &cause) : NULL;
    if (surplus) {
        record(pass, pass->last_asked, find_row(pass, pass->last_asked), surplus);
    }
}

static void take_medians(Worker *worker, Block *block) {
    const size_t repeat = (size_t)worker->run->repeat;
    for (size_t i = 0; repeat > 1 && i < block->row_count; i++) {
        Metrics *metrics = &block->rows[i].metrics;
        int64_t *times = worker->times + i * repeat;
        times[0] = metrics->time_ns;
        if (times[0] != ABSENT && !block->rows[i].failed) {
            metrics->time_ns = noise_median(&worker->noise, times, repeat);
        }
        if (metrics->change_ns != ABSENT && !block->rows[i].failed) {
            times += block->row_count * repeat;
            times[0] = metrics->change_ns;
            metrics->change_ns = noise_median(&(Noise){0}, times, repeat);
        }
    }
}

static CaseRunner *runner_of_repeat(Worker *worker, const Block *block, size_t repeat) {
    if (repeat == 0 || !block_is_piece(block)) {
        return &worker->runner;
    }
    if (!worker->repeaters) {
        worker->repeaters = allocate((size_t)worker->run->repeat - 1, sizeof(CaseRunner));
        for (int32_t i = 0; i + 1 < worker->run->repeat; i++) {
            runner_init(&worker->repeaters[i], worker->run->solvers, &worker->run->checks);
        }
    }
    return &worker->repeaters[repeat - 1];
}

static void make_passes(Worker *worker, Block *block, bool is_next) {
    const SolverList *solvers = worker->run->solvers;
    // Whole passes, since a search repeated back to back trains the branch predictor. Each repeat
    // starts one solver further on, so that none always follows the judge.
    for (size_t repeat = 0; repeat < (size_t)worker->run->repeat; repeat++) {
        for (size_t turn = 0; turn < solvers->count; turn++) {
            const size_t solver = (turn + repeat) % solvers->count;
            const GiveUp unknown = {.has_answered = true};
            // While this block is next, nobody writes the records.
            pass_over(&(Pass){worker, block, solver, &solvers->entries[solver], repeat,
                              is_next ? worker->give_ups->records[solver] : unknown,
                              .runner = runner_of_repeat(worker, block, repeat)});
        }
    }
}

// Writing needs a block's boards only if it has something to show, or may yet have.
static bool needs_graphs(const Worker *worker, const Block *block) {
    bool needed = worker->has_delegates;
    for (size_t i = 0; i < block->row_count; i++) {
        needed |= block->rows[i].failed || block->notes[i].shown;
    }
    return needed;
}

void worker_solve(Worker *worker, Block *block, bool is_next) {
    const size_t repeat = (size_t)worker->run->repeat;
    lay_out_rows(worker->run->solvers, block);
    worker->times = allocate(repeat > 1 ? 2 * block->row_count * repeat : 0, sizeof(int64_t));
    const int64_t began_ns = clock_ns();
    const int64_t used_ns = thread_processor_ns();
    find_truths(worker, block);
    make_passes(worker, block, is_next);
    if (!worker->has_delegates) {
        worker->noise.processor_ns += (double)(thread_processor_ns() - used_ns);
        worker->noise.wall_ns += (double)(clock_ns() - began_ns);
    }
    take_medians(worker, block);
    free(worker->times);
    for (const BlockCase *each = block->cases; each < block->cases + block->count; each++) {
        for (size_t i = 0; each->blame != BLAME_NOBODY && i < each->row_count; i++) {
            block->rows[each->first_row + i].failed = true;
        }
    }
    block_put_results(block);
    if (!needs_graphs(worker, block)) {
        block_release_graphs(block);
    }
}

#include "run/run.h"

#include "base/clock.h"
#include "run/worker.h"
#include "store/manifest.h"
#include "support/console.h"
#include "support/memory.h"

#include <stdlib.h>

enum { BLOCKS_PER_WORKER = 16, CHECKPOINT_INTERVAL_NS = 200000000 };

typedef struct {
    const Run *run;
    Block *window; // block n has place n modulo the size
    size_t window_size;

    pthread_mutex_t feed_lock; // held over the next two; take it before `lock`
    Feed feed;
    size_t filled;

    pthread_mutex_t lock; // held over the rest, and over the run's journal, manifest and sink
    pthread_cond_t has_room;
    size_t written;
    Noise noise;
    Progress progress;
    int64_t checkpoint_due_ns;
    Error *error; // the first failure stops everyone
} Team;

static bool is_stopped(const Team *team) {
    return team->error->status != STATUS_OK;
}

// With the lock held.
static void stop(Team *team, const Error *error) {
    if (!is_stopped(team)) {
        *team->error = *error;
    }
    pthread_cond_broadcast(&team->has_room);
}

// NULL when there is no more to do.
static Block *take_block(Team *team, Error *error) {
    pthread_mutex_lock(&team->feed_lock);
    pthread_mutex_lock(&team->lock);
    while (team->filled - team->written == team->window_size && !is_stopped(team)) {
        pthread_cond_wait(&team->has_room, &team->lock);
    }
    const bool stopped = is_stopped(team);
    pthread_mutex_unlock(&team->lock);
    Block *block = &team->window[team->filled % team->window_size];
    const bool filled = !stopped && feed_fill(&team->feed, block, error) && block->count > 0;
    team->filled += filled;
    if (error->status != STATUS_OK) {
        pthread_mutex_lock(&team->lock);
        stop(team, error);
        pthread_mutex_unlock(&team->lock);
    }
    pthread_mutex_unlock(&team->feed_lock);
    return filled ? block : NULL;
}

// With the lock held. Writes every solved block whose turn has come.
static bool write_in_order(Team *team, Error *error) {
    const Run *run = team->run;
    for (Block *block = NULL; (block = &team->window[team->written % team->window_size])->solved;
         team->written++) {
        block->solved = false;
        if (!journal_append(run->journal, block->output, (int64_t)block->count, error)) {
            return false;
        }
        for (size_t i = 0; i < block->count; i++) {
            const BlockCase *each = &block->cases[i];
            run->sink.take(run->sink.context, &each->facts, block->rows + each->first_row,
                           each->row_count);
        }
    }
    pthread_cond_broadcast(&team->has_room);
    progress_update(&team->progress, run->journal->cases);
    const int64_t began_ns = clock_ns();
    if (began_ns < team->checkpoint_due_ns) {
        return true;
    }
    const bool good = journal_checkpoint(run->journal, run->manifest, run->gallery, error);
    // However slow the disk, checkpoints take a small share of the run.
    const int64_t ended_ns = clock_ns();
    team->checkpoint_due_ns =
        ended_ns + GREATEST(CHECKPOINT_INTERVAL_NS, 50 * (ended_ns - began_ns));
    return good;
}

static void count_table(void *context, const Table *table) {
    Team *team = context;
    if (table->bytes > 0) {
        pthread_mutex_lock(&team->lock);
        manifest_add_preparation(team->run->manifest, table->kind->name, 1, table->build_ns,
                                 (int64_t)table->bytes);
        pthread_mutex_unlock(&team->lock);
    }
}

static void *work(void *context) {
    Team *team = context;
    Worker *worker = allocate(1, sizeof *worker);
    Error error = {0};
    worker_init(worker, team->run);
    worker->referee.workspace.observer = (Observer){.built = count_table, .context = team};
    for (Block *block = NULL; (block = take_block(team, &error)) != NULL;) {
        const bool solved = worker_solve(worker, block, &error);
        pthread_mutex_lock(&team->lock);
        block->solved = solved;
        if (worker->spared_hopeless) {
            manifest_list(team->run->manifest, "notes",
                          "Default solvers were skipped where they are hopeless on a board this "
                          "large; name them in --solvers to run them anyway.");
        }
        if (!solved || (!is_stopped(team) && !write_in_order(team, &error))) {
            stop(team, &error);
        }
        pthread_mutex_unlock(&team->lock);
    }
    pthread_mutex_lock(&team->lock);
    noise_add(&team->noise, &worker->noise);
    pthread_mutex_unlock(&team->lock);
    worker_free(worker);
    free(worker);
    return NULL;
}

// This thread is one of the workers, so a run goes on however few others can be started.
static void work_together(Team *team, size_t jobs) {
    pthread_t *threads = allocate(jobs, sizeof *threads);
    size_t started = 0;
    while (started + 1 < jobs && pthread_create(&threads[started], NULL, work, team) == 0) {
        started++;
    }
    work(team);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    free(threads);
}

bool run_cases(const Run *run, Error *error) {
    const size_t jobs = (size_t)GREATEST(LEAST(run->jobs, run->cases->kept), 1);
    Team team = {.run = run,
                 .window_size = jobs == 1 ? 1 : BLOCKS_PER_WORKER * jobs,
                 .error = error,
                 .feed_lock = PTHREAD_MUTEX_INITIALIZER,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .has_room = PTHREAD_COND_INITIALIZER,
                 .progress = progress_begin(run->cases->kept, run->quiet),
                 .checkpoint_due_ns = clock_ns() + CHECKPOINT_INTERVAL_NS};
    team.window = allocate(team.window_size, sizeof(Block));
    error->status = STATUS_OK;
    if (feed_open(&team.feed, run->cases, run->journal->cases, error) &&
        journal_checkpoint(run->journal, run->manifest, run->gallery, error)) {
        work_together(&team, jobs);
    }
    progress_end(&team.progress);
    noise_describe(&team.noise, json_get(run->manifest, "timing"));
    for (size_t i = 0; i < team.window_size; i++) {
        block_free(&team.window[i]);
    }
    free(team.window);
    feed_close(&team.feed);
    return !is_stopped(&team) &&
           journal_checkpoint(run->journal, run->manifest, run->gallery, error);
}

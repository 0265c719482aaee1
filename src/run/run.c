#include "run/run.h"

#include "app/console.h"
#include "app/memory.h"
#include "base/clock.h"
#include "base/hash.h"
#include "run/block_writer.h"

#include <stdlib.h>

// A thread gets only 128 KiB from musl, unless it asks.
enum { STACK_BYTES = 8 << 20 };
enum { BLOCKS_PER_WORKER = 16, CHECKPOINT_INTERVAL_NS = 200000000 };

typedef struct {
    const Run *run;
    Block *window; // block n has place n modulo the size
    size_t window_size;

    SharedGiveUps give_ups;

    pthread_mutex_t reader_lock; // held over the next two; take it before `lock`
    BlockReader reader;
    size_t filled;

    pthread_mutex_t lock; // held over the rest, and over the run's journal, manifest and sink
    pthread_cond_t has_room;
    size_t written;
    RecentCases *recent; // for each solver
    Noise noise;
    Progress progress;
    int64_t checkpoint_due_ns;
    Error *error; // the first failure stops everyone
} Workers;

static bool is_stopped(const Workers *workers) {
    return workers->error->status != STATUS_OK;
}

// With the lock held.
static void stop(Workers *workers, const Error *error) {
    if (!is_stopped(workers)) {
        *workers->error = *error;
    }
    pthread_cond_broadcast(&workers->has_room);
}

// NULL when there is no more to do. A worker keeps the reader for as long as its chain goes on.
static Block *take_block(Workers *workers, bool *has_reader, bool *is_next, Error *error) {
    if (!*has_reader) {
        pthread_mutex_lock(&workers->reader_lock);
    }
    pthread_mutex_lock(&workers->lock);
    while (workers->filled - workers->written == workers->window_size && !is_stopped(workers)) {
        pthread_cond_wait(&workers->has_room, &workers->lock);
    }
    const bool stopped = is_stopped(workers);
    *is_next = workers->filled == workers->written;
    pthread_mutex_unlock(&workers->lock);
    Block *block = &workers->window[workers->filled % workers->window_size];
    const bool filled =
        !stopped && block_reader_fill(&workers->reader, block, error) && block->count > 0;
    workers->filled += filled;
    if (error->status != STATUS_OK) {
        pthread_mutex_lock(&workers->lock);
        stop(workers, error);
        pthread_mutex_unlock(&workers->lock);
    }
    *has_reader = filled && block->is_cut;
    if (!*has_reader) {
        pthread_mutex_unlock(&workers->reader_lock);
    }
    return filled ? block : NULL;
}

// With the lock held. Writes every solved block whose turn has come.
static bool write_in_order(Workers *workers, Worker *worker, Error *error) {
    const Run *run = workers->run;
    for (Block *block = NULL;
         (block = &workers->window[workers->written % workers->window_size])->solved;
         workers->written++) {
        block->solved = false;
        if (!block_write(worker, workers->recent, block, error)) {
            return false;
        }
    }
    pthread_cond_broadcast(&workers->has_room);
    progress_update(&workers->progress, run->journal->cases);
    const int64_t began_ns = clock_ns();
    if (began_ns < workers->checkpoint_due_ns) {
        return true;
    }
    const bool good = journal_checkpoint(run->journal, error);
    // However slow the disk, checkpoints take a small share of the run.
    const int64_t ended_ns = clock_ns();
    workers->checkpoint_due_ns =
        ended_ns + GREATEST(CHECKPOINT_INTERVAL_NS, 50 * (ended_ns - began_ns));
    return good;
}

// A worker's tables, which are handed in with its block.
static void count_table(void *context, const Graph *graph, const Table *table) {
    char board[BOARD_NAME_SIZE];
    shape_name(&graph->board->shape, board);
    // Two solvers may want one kind of table in different sizes.
    uint64_t key = hash_text(hash_text(table->bytes, board), graph->rule.name.text);
    if (table->bytes > 0) {
        manifest_add_preparation(context,
                                 &(Preparation){table->kind->name, 1, table->build_ns,
                                                (int64_t)(table->bytes + table->held_bytes), &key,
                                                .key_count = 1});
    }
}

// With the lock held.
static void hand_in_notes(const Worker *worker, Manifest *own) {
    Manifest *manifest = worker->run->journal->manifest;
    for (size_t i = 0; i < own->preparation_count; i++) {
        manifest_add_preparation(manifest, &own->preparations[i]);
    }
    manifest_free(own);
    if (worker->slow_starter) {
        names_take(
            &manifest->notes,
            format_string(
                "The first answer of %s on a board took far longer than the rest. If it "
                "prepares, name it as %s:ready=yes to time that apart, and see --prepare-timeout.",
                worker->slow_starter, worker->slow_starter));
    }
    if (worker->spared_hopeless) {
        names_add(&manifest->notes,
                  "Default solvers were skipped where they are hopeless on a board this large; "
                  "name them in --solvers to run them anyway.");
    }
}

static void *work(void *context) {
    Workers *workers = context;
    Worker *worker = allocate(1, sizeof *worker);
    Manifest own = {0};
    Error error = {0};
    worker_init(worker, workers->run, &workers->give_ups);
    worker->runner.workspace.listener = (TableListener){count_table, &own};
    bool is_next = false;
    bool has_reader = false;
    for (Block *block = NULL;
         (block = take_block(workers, &has_reader, &is_next, &error)) != NULL;) {
        worker_solve(worker, block, is_next);
        pthread_mutex_lock(&workers->lock);
        block->solved = true;
        hand_in_notes(worker, &own);
        if (!is_stopped(workers) && !write_in_order(workers, worker, &error)) {
            stop(workers, &error);
        }
        pthread_mutex_unlock(&workers->lock);
    }
    manifest_free(&own);
    pthread_mutex_lock(&workers->lock);
    noise_add(&workers->noise, &worker->noise);
    pthread_mutex_unlock(&workers->lock);
    worker_free(worker);
    free(worker);
    return NULL;
}

// This thread is one of the workers, so a run goes on however few others can be started.
static void work_together(Workers *workers, size_t jobs) {
    pthread_t *threads = allocate(jobs, sizeof *threads);
    size_t started = 0;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (started + 1 < jobs &&
           pthread_create(&threads[started], &attributes, work, workers) == 0) {
        started++;
    }
    pthread_attr_destroy(&attributes);
    work(workers);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    free(threads);
}

bool run_cases(const Run *run, Error *error) {
    const size_t jobs = (size_t)GREATEST(LEAST(run->jobs, run->cases->kept), 1);
    Workers workers = {.run = run,
                       .window_size = jobs == 1 ? 1 : BLOCKS_PER_WORKER * jobs,
                       .give_ups = {PTHREAD_MUTEX_INITIALIZER, run->journal->give_ups},
                       .error = error,
                       .reader_lock = PTHREAD_MUTEX_INITIALIZER,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .has_room = PTHREAD_COND_INITIALIZER,
                       .progress = progress_begin(run->cases->kept, run->quiet),
                       .checkpoint_due_ns = clock_ns() + CHECKPOINT_INTERVAL_NS};
    workers.window = allocate(workers.window_size, sizeof(Block));
    workers.recent = allocate(run->solvers->count, sizeof *workers.recent);
    error->status = STATUS_OK;
    if (block_reader_open(&workers.reader, run->cases, run->journal->cases, error) &&
        journal_checkpoint(run->journal, error)) {
        work_together(&workers, jobs);
    }
    progress_end(&workers.progress);
    noise_describe(&workers.noise, &run->journal->manifest->timing);
    for (size_t i = 0; i < workers.window_size; i++) {
        block_free(&workers.window[i]);
    }
    free(workers.window);
    for (size_t i = 0; i < run->solvers->count; i++) {
        recent_cases_free(&workers.recent[i]);
    }
    free(workers.recent);
    block_reader_close(&workers.reader);
    return !is_stopped(&workers) && journal_checkpoint(run->journal, error);
}

#include "run/block_writer.h"

#include "run/case_snapshot.h"
#include "store/failures.h"
#include "support/console.h"
#include "support/memory.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    Worker *worker;
    const Run *run;
    Block *block;
    const char *stage;
    const BlockCase *unlisted; // no case from this one on is in failures.csv yet
} Writer;

// A worker may have asked a case that comes after the point of giving up. Its answer is dropped.
static void give_up_in_order(const Writer *writer) {
    Block *block = writer->block;
    bool changed = false;
    pthread_mutex_lock(&writer->worker->give_ups->lock);
    for (const BlockCase *each = block->cases; each < block->cases + block->count; each++) {
        for (size_t index = each->first_row; index < each->first_row + each->row_count; index++) {
            RowNote *note = &block->notes[index];
            const SolverEntry *entry = &writer->run->solvers->entries[note->solver];
            if (!entry_is_delegated(entry) || entry_is_spared(entry, &each->task)) {
                continue;
            }
            GiveUp *record = &writer->run->journal->give_ups[note->solver];
            const char *reason = give_up_reason(record, each->kind);
            if (!reason) {
                give_up_count(record, each->kind, block->rows[index].verdict != VERDICT_ERROR,
                              note->hung);
                continue;
            }
            changed |= note->asked;
            row_note_clear(note);
            note->reason = copy_string(reason);
            block->rows[index] = row_without_answer(entry->solver.name, VERDICT_ERROR);
            names_take(&writer->run->journal->manifest->notes,
                       format_string("Some cases of %s were %s.", entry->solver.name, reason));
        }
    }
    pthread_mutex_unlock(&writer->worker->give_ups->lock);
    if (changed) {
        block_put_results(block);
    }
}

// The failure, after the cases that it follows, without which it might not fail again.
static bool put_chain(const Writer *writer, Text *text, const BlockCase *first,
                      const BlockCase *last, const char *solver, const char *reason,
                      bool among_boards, Error *error) {
    bool good = true;
    for (const BlockCase *each = first; good && each <= last; each++) {
        const Task *task = &each->task;
        const Failure failure = {.number = each->facts.number,
                                 .id = each->facts.id,
                                 .graph = task->graph,
                                 .start = task->start,
                                 .goal = task->goal,
                                 .expected = task->expected,
                                 .follows = each->follows,
                                 .solver = each == last ? solver : "",
                                 .reason = each == last ? reason : ""};
        good = put_failure(text, writer->stage, &failure, among_boards, error);
    }
    return good;
}

static const BlockCase *start_of_chain(const BlockCase *each, const BlockCase *earliest) {
    while (each->follows && each > earliest) {
        each--;
    }
    return each;
}

// A case has one line, which names its first failure.
static bool list_failure(Writer *writer, const BlockCase *each, Error *error) {
    const char *solver = "";
    const char *reason = each->fault;
    for (size_t index = each->first_row + each->row_count; index-- > each->first_row;) {
        if (writer->block->notes[index].reason && each->blame != BLAME_PATHRACE) {
            solver = writer->block->rows[index].solver;
            reason = writer->block->notes[index].reason;
        }
    }
    if (!reason) {
        return true;
    }
    const BlockCase *first = start_of_chain(each, writer->unlisted);
    writer->unlisted = each + 1;
    return put_chain(writer, &writer->block->output[JOURNAL_FAILURES], first, each, solver, reason,
                     false, error);
}

static bool save_case_file(const Writer *writer, const BlockCase *each, FilePath *name,
                           Error *error) {
    snprintf(name->text, sizeof name->text, BOARDS_FOLDER "/case-%" PRId64 ".csv",
             each->facts.number);
    Text text = {0};
    text_put(&text, failures_header);
    const bool good = put_chain(writer, &text, start_of_chain(each, writer->block->cases), each, "",
                                "", true, error) &&
                      folder_create(path_join(writer->stage, BOARDS_FOLDER).text, error) &&
                      file_save(path_join(writer->stage, name->text).text, &text, error);
    text_free(&text);
    return good;
}

// `solve` takes one case and finds its own truth, so anything more needs `run` and a file.
static bool add_command(const Writer *writer, const BlockCase *each, const SolverEntry *entry,
                        bool needs_run, cJSON *snapshot, Error *error) {
    const Run *run = writer->run;
    const Repeat repeat = {&each->task, entry, each->map, run->repeated_options};
    FilePath file = {""};
    if (needs_run) {
        char *options =
            format_string(run->repeat > 1 ? "%s --repeat %d" : "%s",
                          run->checks.trust_expected ? " --truth expected" : "", run->repeat);
        const bool good = save_case_file(writer, each, &file, error);
        snapshot_add_run_command(snapshot, &repeat, file.text, options);
        free(options);
        return good;
    }
    const bool good = !repeat_needs_board_file(&repeat) ||
                      board_file_save(writer->stage, each->task.graph->board, &file, error);
    snapshot_add_solve_command(snapshot, &repeat, file.text);
    return good;
}

static bool show_row(const Writer *writer, const BlockCase *each, size_t index, Error *error) {
    const Row *row = &writer->block->rows[index];
    const RowNote *note = &writer->block->notes[index];
    const bool failed = note->reason != NULL;
    const SnapshotRank rank = {row->solver, failed, row_ratio(&each->facts, row),
                               each->facts.number};
    if (!note->shown || !worst_cases_wants(writer->run->journal->worst, rank)) {
        return true;
    }
    char *costs = format_string("cost %.12g, where the least is %.12g", ticks_value(row->cost),
                                ticks_value(each->facts.optimal));
    cJSON *snapshot =
        snapshot_create(&each->facts, verdict_names[row->verdict], failed ? note->reason : costs);
    const bool needs_run =
        failed && (each->follows || note->late || writer->run->checks.trust_expected);
    const bool good = add_command(writer, each, &writer->run->solvers->entries[note->solver],
                                  needs_run, snapshot, error);
    snapshot_add_picture(snapshot, &writer->worker->runner, &each->task, &each->truth, note->path);
    worst_cases_add(writer->run->journal->worst, rank, snapshot);
    free(costs);
    return good;
}

static bool show_case_fault(const Writer *writer, const BlockCase *each, Error *error) {
    static const char note[] = "pathrace itself is wrong on some case, so no verdict of this run "
                               "can be trusted. See failures.csv.";
    Journal *journal = writer->run->journal;
    if (each->blame == BLAME_PATHRACE && !names_has(&journal->manifest->notes, note)) {
        names_add(&journal->manifest->notes, note);
        say("%s:%" PRId64 ": %s", each->facts.source, each->facts.line, each->fault);
    }
    const SnapshotRank rank = {intern(""), true, 0, each->facts.number};
    if (!worst_cases_wants(journal->worst, rank)) {
        return true;
    }
    cJSON *snapshot = snapshot_create(&each->facts, "", each->fault);
    const SolverEntry *refuter =
        each->refuter == NO_SOLVER ? NULL : &writer->run->solvers->entries[each->refuter];
    const bool good = add_command(writer, each, refuter, true, snapshot, error);
    snapshot_add_picture(snapshot, &writer->worker->runner, &each->task, &each->truth, (Path){0});
    worst_cases_add(journal->worst, rank, snapshot);
    return good;
}

static void narrow_hints(const Writer *writer, const BlockCase *each) {
    for (size_t index = each->first_row; index < each->first_row + each->row_count; index++) {
        const RowNote *note = &writer->block->notes[index];
        const SolverEntry *entry = &writer->run->solvers->entries[note->solver];
        if (note->reason && entry->extension && entry->extension->algorithm) {
            SolverHints hints = {entry->solver.name, kind_names[each->kind],
                                 hint_causes(note->hints)};
            manifest_narrow_hints(writer->run->journal->manifest, &hints);
            names_free(&hints.causes);
        }
    }
}

bool block_write(Worker *worker, Block *block, Error *error) {
    const Run *run = worker->run;
    Writer writer = {worker, run, block, run->journal->folder->stage.text, block->cases};
    if (worker->has_delegates) {
        give_up_in_order(&writer);
    }
    bool good = true;
    for (const BlockCase *each = block->cases; good && each < block->cases + block->count; each++) {
        good = list_failure(&writer, each, error) &&
               (each->blame == BLAME_NOBODY || show_case_fault(&writer, each, error));
        for (size_t i = 0; good && i < each->row_count; i++) {
            good = !block->notes[each->first_row + i].shown ||
                   show_row(&writer, each, each->first_row + i, error);
        }
        if (worker->has_delegates) {
            narrow_hints(&writer, each);
        }
        run->sink.take(run->sink.context, &each->facts, block->rows + each->first_row,
                       each->row_count);
    }
    good = good && journal_append(run->journal, block->output, (int64_t)block->count, error);
    block_clear(block);
    return good;
}

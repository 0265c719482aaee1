#include "run/block_writer.h"

#include "app/console.h"
#include "app/memory.h"
#include "run/case_snapshot.h"
#include "run/repeat_plan.h"
#include "store/failures.h"
#include "store/fields.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    Worker *worker;
    const Run *run;
    RecentCases *recent;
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
            if (!entry_is_delegated(entry) || case_is_spared(each, entry)) {
                continue;
            }
            GiveUp *record = &writer->run->journal->give_ups[note->solver];
            const char *reason = give_up_reason(record, each->kind);
            if (!reason) {
                if (note->hung && note->reason && record->has_answered) {
                    drop_advice_on_flushing(note->reason);
                }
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

// `is_first` says that it starts a chain in the file, whatever came before it in the run.
static Failure failure_of(const Writer *writer, const BlockCase *each, bool is_first) {
    const bool is_changed =
        each->task.changes.count > 0 || !shape_equal(&each->shape, &each->task.graph->board->shape);
    return (Failure){.number = each->facts.number,
                     .id = each->facts.id,
                     .graph = each->task.graph,
                     .start = each->task.start,
                     .goal = each->task.goal,
                     .expected = each->task.expected,
                     .follows = !is_first,
                     .solver = "",
                     .reason = "",
                     .changes = each->task.changes,
                     .keeps_board = !is_first && each->keeps_board && is_changed,
                     .starts_anew = writer->run->cases->has_changes};
}

static bool starts_chain(const Writer *writer, const BlockCase *each) {
    return !each->task.follows || each == writer->block->cases;
}

// A case has one line, which names its first failure. The cases that it follows come before it.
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
    const BlockCase *first = each;
    while (first->task.follows && first > writer->unlisted) {
        first--;
    }
    writer->unlisted = each + 1;
    bool good = true;
    for (; good && first <= each; first++) {
        Failure failure = failure_of(writer, first, starts_chain(writer, first));
        failure.solver = first == each ? solver : "";
        failure.reason = first == each ? reason : "";
        good = put_failure(&writer->block->output[JOURNAL_FAILURES], writer->stage, &failure, false,
                           error);
    }
    return good;
}

// Solvers may need different earlier cases for one failure, so the name has the solver's place too.
static bool save_case_file(const Writer *writer, const BlockCase *each, size_t solver,
                           size_t earlier, FilePath *name, Error *error) {
    snprintf(name->text, sizeof name->text, BOARDS_FOLDER "/case-%" PRId64, each->facts.number);
    snprintf(name->text + strlen(name->text), NUMBER_BYTES, earlier > 0 ? "-%zu.csv" : ".csv",
             solver + 1);
    Text text = {0};
    text_put(&text, failures_header);
    Task task = {0};
    bool good = true;
    for (size_t back = earlier; good && each->task.is_changing && back > 0; back--) {
        const Failure before = failure_of(writer, each - back, back == earlier);
        good = put_failure(&text, writer->stage, &before, true, error);
    }
    for (size_t back = earlier; good && !each->task.is_changing && back > 0; back--) {
        const RecentCase *before = recent_case(&writer->recent[solver], back);
        task = recent_case_task(before, task.graph);
        good = put_failure(
            &text, writer->stage,
            &(Failure){before->number, "", task.graph, task.start, task.goal,
                       writer->run->checks.trust_expected ? task.expected : EXPECTED_UNKNOWN,
                       back < earlier, .solver = "", .reason = ""},
            true, error);
    }
    graph_release(task.graph);
    const Failure last = failure_of(writer, each, earlier == 0);
    good = good && put_failure(&text, writer->stage, &last, true, error) &&
           folder_create(path_join(writer->stage, BOARDS_FOLDER).text, error) &&
           file_save(path_join(writer->stage, name->text).text, &text, error);
    text_free(&text);
    return good;
}

// `solve` takes one case and finds its own truth, so anything more needs `run` and a file.
static bool add_command(const Writer *writer, const BlockCase *each, const Task *task,
                        size_t solver, size_t earlier, bool needs_run, const char *options,
                        cJSON *snapshot, Error *error) {
    const Run *run = writer->run;
    const Repeat repeat = {task, solver == NO_SOLVER ? NULL : &run->solvers->entries[solver],
                           each->map, options};
    FilePath file = {""};
    if (needs_run || earlier > 0) {
        char *more =
            format_string(run->repeat > 1 ? "%s --repeat %d" : "%s",
                          run->checks.trust_expected ? " --truth expected" : "", run->repeat);
        const bool good = save_case_file(writer, each, solver, earlier, &file, error);
        snapshot_add_run_command(snapshot, &repeat, file.text, more);
        free(more);
        return good;
    }
    const bool good = !repeat_needs_board_file(&repeat) ||
                      board_file_save(writer->stage, task->graph->board, &file, error);
    snapshot_add_solve_command(snapshot, &repeat, file.text);
    return good;
}

// A board that changes is brought about as it was in the run, as far back as the block goes.
static RepeatPlan plan_chain(const Writer *writer, const BlockCase *each) {
    const BlockCase *first = each;
    while (!starts_chain(writer, first)) {
        first--;
    }
    return (RepeatPlan){(size_t)(each - first),
                        first->task.follows
                            ? "The command starts in the middle of a long chain, and may pass if "
                              "the fault needs the cases before that."
                            : NULL};
}

static bool show_row(const Writer *writer, const BlockCase *each, size_t index, Error *error) {
    const Row *row = &writer->block->rows[index];
    const RowNote *note = &writer->block->notes[index];
    const bool failed = note->reason != NULL;
    const SnapshotRank rank = rank_of_row(&each->facts, row, failed);
    if (!note->shown || !worst_cases_wants(writer->run->journal->worst, rank)) {
        return true;
    }
    const RepeatPlan plan =
        failed && each->task.is_changing ? plan_chain(writer, each)
        : failed && entry_is_delegated(&writer->run->solvers->entries[note->solver])
            ? plan_repeat(writer->run, &writer->recent[note->solver], each, row, note)
            : (RepeatPlan){0};
    char *reason = failed ? format_string(plan.caveat ? "%s\n%s" : "%s", note->reason, plan.caveat)
                          : format_string("cost %.12g, where the least is %.12g",
                                          ticks_value(row->cost), ticks_value(each->facts.optimal));
    cJSON *snapshot = snapshot_create(&each->facts, verdict_names[row->verdict], reason);
    char *options = options_for_answer(writer->run->repeated_options, note->hung);
    const Task task = block_case_as_it_stands(writer->block, each);
    const bool good = add_command(writer, each, &task, note->solver, plan.earlier,
                                  failed && (note->late || writer->run->checks.trust_expected),
                                  options, snapshot, error);
    snapshot_add_picture(snapshot, &writer->worker->runner, &task, &each->truth, note->path,
                         each->notation);
    json_add_text(snapshot, "heuristic",
                  entry_heuristic(&writer->run->solvers->entries[note->solver], &task.graph->rule));
    graph_release(task.graph);
    worst_cases_add(writer->run->journal->worst, rank, snapshot);
    free(reason);
    free(options);
    return good;
}

typedef struct {
    SnapshotRank rank;
    const BlockCase *each;
    size_t index;
} LongPath;

static int order_long_paths(const void *a, const void *b) {
    return order_ranks(&((const LongPath *)a)->rank, &((const LongPath *)b)->rank);
}

// The longest come first, so that no picture is made only to be displaced.
static bool show_long_paths(const Writer *writer, Error *error) {
    const Block *block = writer->block;
    LongPath *paths = NULL;
    size_t count = 0;
    for (const BlockCase *each = block->cases; each < block->cases + block->count; each++) {
        for (size_t i = each->first_row; i < each->first_row + each->row_count; i++) {
            if (block->notes[i].shown && !block->notes[i].reason) {
                APPEND(paths, count,
                       (LongPath){rank_of_row(&each->facts, &block->rows[i], false), each, i});
            }
        }
    }
    array_sort(paths, count, sizeof *paths, order_long_paths);
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        good = show_row(writer, paths[i].each, paths[i].index, error);
    }
    free(paths);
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
    const Task task = block_case_as_it_stands(writer->block, each);
    const bool good = add_command(writer, each, &task, each->refuter,
                                  each->task.is_changing ? plan_chain(writer, each).earlier : 0,
                                  true, writer->run->repeated_options, snapshot, error);
    snapshot_add_picture(snapshot, &writer->worker->runner, &task, &each->truth, (Path){0},
                         each->notation);
    graph_release(task.graph);
    worst_cases_add(journal->worst, rank, snapshot);
    return good;
}

static void note_users_answers(const Writer *writer, const BlockCase *each) {
    for (size_t index = each->first_row; index < each->first_row + each->row_count; index++) {
        const RowNote *note = &writer->block->notes[index];
        const SolverEntry *entry = &writer->run->solvers->entries[note->solver];
        if (entry_is_delegated(entry) && note->asked && !case_is_spared(each, entry) &&
            !each->task.is_changing && writer->block->rows[index].verdict != VERDICT_ERROR) {
            recent_cases_add(&writer->recent[note->solver], &each->task, each->facts.moves,
                             each->facts.number);
            writer->recent[note->solver].has_passed |= !note->reason;
        }
        if (note->reason && entry->extension && entry->extension->algorithm) {
            SolverHints hints = {entry->solver.name, kind_names[each->kind],
                                 hint_causes(note->hints)};
            manifest_narrow_hints(writer->run->journal->manifest, &hints);
            names_free(&hints.causes);
        }
    }
}

bool block_write(Worker *worker, RecentCases *recent, Block *block, Error *error) {
    const Run *run = worker->run;
    if (block->is_replayed) {
        block_clear(block);
        return true;
    }
    Writer writer = {worker, run, recent, block, run->journal->folder->stage.text, block->cases};
    if (worker->has_delegates) {
        give_up_in_order(&writer);
    }
    bool good = true;
    for (const BlockCase *each = block->cases; good && each < block->cases + block->count; each++) {
        good = list_failure(&writer, each, error) &&
               (each->blame == BLAME_NOBODY || show_case_fault(&writer, each, error));
        for (size_t i = 0; good && i < each->row_count; i++) {
            good = !block->notes[each->first_row + i].reason ||
                   show_row(&writer, each, each->first_row + i, error);
        }
        if (worker->has_delegates) {
            note_users_answers(&writer, each);
        }
        run->sink.take(run->sink.context, &each->facts, block->rows + each->first_row,
                       each->row_count);
    }
    good = good && show_long_paths(&writer, error) &&
           journal_append(run->journal, block->output, (int64_t)block->count, error);
    block_clear(block);
    return good;
}

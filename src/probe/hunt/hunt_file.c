#include "probe/hunt/hunt_file.h"

#include "input/case.h"
#include "store/failures.h"
#include "store/file_names.h"

#include <stdlib.h>

static bool add_sequence(HuntFile *file, const char *solver, CaseKind kind, const Finding *finding,
                         bool is_second, Error *error) {
    bool good = true;
    for (size_t i = 0; good && i < finding->sequence.count; i++) {
        const Task *task = &finding->sequence.tasks[i];
        const bool last = i + 1 == finding->sequence.count;
        char *id = format_string("%s: %s%s", solver, last ? kind_names[kind] : "earlier query",
                                 last && is_second ? ", a hang" : "");
        const double truth = finding->truth.reachable ? finding->truth.value : EXPECTED_NO_PATH;
        ChangeList changes = {0};
        const bool keeps_board = is_walked_to(&finding->sequence, i);
        if (keeps_board) {
            change_list_add_difference(&changes, task[-1].graph->board, task->graph->board);
        }
        const bool was_changed = file->is_changed;
        file->is_changed = keeps_board && (was_changed || changes.count > 0);
        const Failure failure = {.number = ++file->rows,
                                 .id = id,
                                 .graph = task->graph,
                                 .start = task->start,
                                 .goal = task->goal,
                                 .expected = last ? truth : EXPECTED_UNKNOWN,
                                 .follows = i > 0,
                                 .solver = solver,
                                 .reason = last ? finding->reason.message : "",
                                 .changes = changes_in(&changes),
                                 .keeps_board = file->is_changed,
                                 .starts_anew = was_changed};
        good = put_failure(&file->lines, file->folder, &failure, false, error);
        free(changes.items);
        free(id);
    }
    return good;
}

bool hunt_file_add(HuntFile *file, const char *solver, const HuntResult *result, Error *error) {
    bool good = true;
    for (CaseKind kind = 0; good && kind < KIND_COUNT; kind++) {
        const Finding *wrong = &result->kinds[kind].findings[FINDING_WRONG];
        good = add_sequence(file, solver, kind, wrong, false, error) &&
               add_sequence(file, solver, kind, &result->kinds[kind].findings[FINDING_HANG],
                            finding_exists(wrong), error);
    }
    return good;
}

bool hunt_file_save(HuntFile *file, Error *error) {
    const FilePath path = path_join(file->folder, FAILURES_FILE);
    file->keeps_earlier =
        file->rows == 0 && (file->has_saved ? file->keeps_earlier : path_exists(path.text));
    file->has_saved = true;
    Text text = {0};
    text_format(&text, "%s%s", failures_header, text_string(&file->lines));
    const bool good = file->keeps_earlier || file_save(path.text, &text, error);
    text_free(&text);
    return good;
}

#include "probe/hunt/hunt_file.h"

#include "input/case.h"
#include "store/failures.h"
#include "store/file_names.h"

#include <stdlib.h>

static bool add_sequence(HuntFile *file, const char *solver, CaseKind kind,
                         const KindResult *result, Error *error) {
    bool good = true;
    for (size_t i = 0; good && i < result->sequence.count; i++) {
        const Task *task = &result->sequence.tasks[i];
        const bool last = i + 1 == result->sequence.count;
        char *id = format_string("%s: %s", solver, last ? kind_names[kind] : "earlier query");
        const double truth = result->truth.reachable ? result->truth.value : EXPECTED_NO_PATH;
        const Failure failure = {.number = ++file->rows,
                                 .id = id,
                                 .graph = task->graph,
                                 .start = task->start,
                                 .goal = task->goal,
                                 .expected = last ? truth : EXPECTED_UNKNOWN,
                                 .follows = i > 0,
                                 .solver = solver,
                                 .reason = last ? result->reason.message : ""};
        good = put_failure(&file->lines, file->folder, &failure, false, error);
        free(id);
    }
    return good;
}

bool hunt_file_add(HuntFile *file, const char *solver, const KindResult results[KIND_COUNT],
                   Error *error) {
    bool good = true;
    for (CaseKind kind = 0; good && kind < KIND_COUNT; kind++) {
        good = add_sequence(file, solver, kind, &results[kind], error);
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

#include "report/report.h"

#include "cli/options.h"
#include "store/folder.h"
#include "store/manifest.h"
#include "support/console.h"

static Status report_command(Options *options) {
    const char *path = options->operands[0];
    const FilePath draft = path_join(path, ".pathrace-redraw");
    Folder folder;
    Report report = {0};
    Error error;
    // Claiming a folder would create it, so first see that it holds a run.
    cJSON *manifest = manifest_load(path, &error);
    require(manifest != NULL, &error);
    cJSON_Delete(manifest);
    require(folder_claim(&folder, path, &error) && report_load(&report, path, &error), &error);
    tree_remove(draft.text);
    require(folder_create(draft.text, &error) && report_draw(&report, draft.text, true, &error) &&
                folder_take_from(&folder, draft.text, &error),
            &error);
    const cJSON *note = NULL;
    cJSON_ArrayForEach(note, json_get(report.manifest, PLOT_NOTES)) {
        say("%s", note->valuestring);
    }
    if (!option_given(options, OPTION_QUIET)) {
        say("Wrote %s", path_join(path, REPORT_FILE).text);
    }
    report_free(&report);
    return STATUS_OK;
}

const Command command_report = {
    "report",
    "DIR",
    "Redraw the plots and report.html of a finished run",
    "It needs only the run's folder.\n\nExample: pathrace report results",
    1,
    1,
    (const OptionId[]){OPTION_QUIET, OPTION_END},
    report_command};

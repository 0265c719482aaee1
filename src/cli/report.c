#include "report/report_files.h"

#include "cli/options.h"
#include "store/finished_run.h"
#include "store/folder.h"
#include "support/console.h"

static Status report_command(Options *options) {
    const char *path = options->operands[0];
    const FilePath draft = path_join(path, ".pathrace-redraw");
    Folder folder;
    Report report = {0};
    Error error;
    // Claiming a folder would create it, so first see that it holds a run.
    require(finished_run_open(path, &report.manifest, &error), &error);
    manifest_free(&report.manifest);
    require(folder_claim(&folder, path, &error) && report_load(&report, path, &error) &&
                check_report_may_replace(path, &report.manifest, &error),
            &error);
    tree_remove(draft.text);
    require(folder_create(draft.text, &error) &&
                report_draw(&report, draft.text, path, true, &error) &&
                folder_take_from(&folder, draft.text, &error),
            &error);
    for (size_t i = 0; i < report.manifest.plot_notes.count; i++) {
        say("%s", report.manifest.plot_notes.items[i]);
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

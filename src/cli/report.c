#include "report/report_files.h"

#include "app/console.h"
#include "app/interrupt.h"
#include "cli/options.h"
#include "store/finished_run.h"
#include "store/folder.h"

static Status report_command(Options *options) {
    const char *path = options->operands[0];
    const FilePath draft = path_join(path, ".pathrace-redraw");
    const bool with_pdf =
        option_choice(options, OPTION_PLOT_FORMAT, (const char *const[]){"svg", "pdf", NULL}) == 1;
    const bool with_latex = option_given(options, OPTION_LATEX);
    Folder folder;
    Report report = {0};
    Error error;
    // Claiming a folder would create it, so first see that it holds a run.
    require(finished_run_open(path, &report.manifest, &error), &error);
    manifest_free(&report.manifest);
    require(folder_claim(&folder, path, &error) &&
                report_load(&report, path, options->values[OPTION_REFERENCE], &error) &&
                check_report_may_replace(path, &report.manifest, with_pdf, &error) &&
                (!with_latex || !is_taken_by_user(path, LATEX_FILE) ||
                 FAIL_INPUT(&error, "%s: not from pathrace, and would be replaced; move it",
                            path_join(path, LATEX_FILE).text)),
            &error);
    tree_remove(draft.text);
    interrupt_defer();
    const bool drawn =
        folder_create(draft.text, &error) &&
        report_draw(&report, draft.text, path,
                    DRAW_PLOTS | (with_pdf ? DRAW_PDF : 0U) | (with_latex ? DRAW_LATEX : 0U),
                    &error) &&
        (interrupted() || folder_take_from(&folder, draft.text, &error));
    tree_remove(draft.text);
    interrupt_deliver();
    require(drawn, &error);
    for (size_t i = 0; i < report.manifest.plot_notes.count; i++) {
        say("%s", report.manifest.plot_notes.items[i]);
    }
    if (!option_given(options, OPTION_QUIET)) {
        say("Wrote %s%s%s", path_join(path, REPORT_FILE).text, with_latex ? " and " : "",
            with_latex ? path_join(path, LATEX_FILE).text : "");
    }
    report_free(&report);
    return STATUS_OK;
}

const Command command_report = {
    "report",
    "DIR",
    "Redraw the plots and report.html of a finished run",
    "It needs only the run's folder. --reference changes the page, the plots and the LaTeX table,\n"
    "and no stored figure.\n\nExample: pathrace report results --plot-format pdf --latex",
    1,
    1,
    (const OptionId[]){OPTION_PLOT_FORMAT, OPTION_LATEX, OPTION_REFERENCE, OPTION_QUIET,
                       OPTION_END},
    report_command};

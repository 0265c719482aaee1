#include "cli/run_output.h"

#include "app/console.h"
#include "app/escape.h"
#include "cli/output_files.h"
#include "cli/shared_options.h"
#include "input/text_file.h"
#include "report/report_files.h"
#include "report/text/baseline_text.h"
#include "report/text/run_text.h"
#include "report/text/sentences.h"
#include "store/baseline.h"

#include <stdlib.h>

static void spare_from_run(const RunOutput *output, const char *input) {
    if (input &&
        folder_would_replace(output->out, strcmp(input, "-") == 0 ? "/dev/stdin" : input)) {
        usage_error("%s would be overwritten by the run in %s; pass another --out", input,
                    output->out);
    }
}

void run_output_spare(const RunOutput *output, const char *input) {
    spare_from_run(output, input);
    refuse_input_as_output(output->options, input);
}

void run_output_init(RunOutput *output, const Options *options) {
    const char *const *values = options->values;
    *output = (RunOutput){.options = options,
                          .out = values[OPTION_OUT] ? values[OPTION_OUT] : "results",
                          .tolerance = option_number(options, OPTION_TOLERANCE, 0, 1e9, 0)};
    output->journal = (Journal){.folder = &output->folder,
                                .manifest = &output->report.manifest,
                                .worst = &output->report.worst,
                                .boards = &output->report.boards};
    check_output_files(options);
    spare_from_run(output, values[OPTION_BASELINE]);
    warn_unused(options,
                values[OPTION_BASELINE] ? NULL : (const OptionId[]){OPTION_TOLERANCE, OPTION_END},
                "there is no --baseline to compare with");
    warn_unused(options,
                values[OPTION_QUIET] ? (const OptionId[]){OPTION_DETAILS, OPTION_END} : NULL,
                "--quiet prints no tables");

    if (values[OPTION_BASELINE]) {
        Error error;
        FILE *file = text_file_open(values[OPTION_BASELINE], NULL, &error);
        require(file && baseline_read(file, values[OPTION_BASELINE], &output->baseline, &error),
                &error);
        fclose(file);
    }
}

// With `accepting`, the same command but saving the baseline that it checks.
static void put_command(Text *text, const Options *options, bool accepting) {
    for (char **word = options->words; *word; word++) {
        const bool swapped = accepting && strncmp(*word, "--baseline", strlen("--baseline")) == 0;
        text_put(text, word == options->words ? "" : swapped ? " --save" : " ");
        put_shell(text, *word + swapped);
    }
}

// The baseline's folders may not exist yet, and one of them could have the name of a run's file.
static void spare_saved_baseline(const RunOutput *output) {
    const char *path = output->options->values[OPTION_SAVE_BASELINE];
    if (!path) {
        return;
    }
    if (path_same_file(path, output->out)) {
        usage_error("--save-baseline %s is the run's folder", path);
    }
    spare_from_run(output, path);
    for (FilePath above = path_folder(path); strlen(above.text) > 1;
         above = path_folder(above.text)) {
        above.text[strlen(above.text) - 1] = '\0';
        if (!is_subfolder(path_base(above.text))) {
            spare_from_run(output, above.text);
        }
    }
}

void run_output_begin(RunOutput *output) {
    Manifest *manifest = &output->report.manifest;
    Text command = {0};
    Error error;
    const char *reference = output->options->values[OPTION_REFERENCE];
    require(!reference || report_choose_reference(&output->report, reference, &error), &error);
    put_command(&command, output->options, false);
    manifest->command = intern(text_string(&command));
    text_free(&command);
    output->report.summary.clock_ns = manifest->timing.clock_ns;
    const bool plots = !option_given(output->options, OPTION_NO_PLOTS);
    output->report.has_no_plots = !plots;
    require(folder_claim(&output->folder, output->out, &error) &&
                check_run_may_replace(output->out, plots ? &manifest->rules : NULL, &error),
            &error);
    // Only now is the folder sure to exist, to be compared with.
    spare_saved_baseline(output);
}

static void take(void *context, const CaseFacts *facts, const Row *rows, size_t count) {
    RunOutput *output = context;

    report_take(&output->report, facts, rows, count);
    if (option_given(output->options, OPTION_BASELINE) ||
        option_given(output->options, OPTION_SAVE_BASELINE)) {
        answer_index_take(&output->answers, facts, rows, count);
    }
}

RowSink run_output_sink(RunOutput *output) {
    return (RowSink){take, output};
}

// A program tells only by skipping that it does not apply.
static void refuse_idle_solvers(const RunOutput *output) {
    const Manifest *manifest = &output->report.manifest;
    size_t count = 0;
    Group *solvers = summary_regroup(&output->report.summary, false, false, &count);
    int64_t answers = 0;
    for (size_t i = 0; i < count; i++) {
        const Totals *totals = &solvers[i].totals;
        answers += totals_answered(totals) + totals->failed;
        if (totals_answered(totals) + totals->failed == 0 && solvers[i].solver &&
            manifest_has_user_code(manifest, solvers[i].solver)) {
            tree_remove(output->folder.stage.text);
            usage_error("solver '%s' skipped every case, and a check of nothing must not pass",
                        solvers[i].solver);
        }
    }
    free(solvers);
    if (answers == 0 && manifest->settings.trust_expected) {
        tree_remove(output->folder.stage.text);
        usage_error("no solver ran on any case, and a check of nothing must not pass; name some in "
                    "--solvers");
    } else if (answers == 0) {
        say("warning: no solver ran on any case; only the ground truth was checked");
    }
}

static void print_outcome(const RunOutput *output) {
    const Report *report = &output->report;
    const bool quiet = option_given(output->options, OPTION_QUIET);
    Text text = {0};
    if (!quiet) {
        put_findings(&text, report, &terminal);
    }
    if (!quiet && option_given(output->options, OPTION_DETAILS)) {
        put_sections(&text, report, &terminal);
    }
    put_run_failures(&text, report);
    Text accepting = {0};
    put_command(&accepting, output->options, true);
    put_run_baseline(&text, report, text_string(&accepting));
    text_free(&accepting);
    print_text(&text);
    Names remarks = report_remarks(report);
    for (size_t i = 0; i < remarks.count && !quiet; i++) {
        say("%s", remarks.items[i]);
    }
    names_free(&remarks);
    if (!quiet || !report_passed(report)) {
        put_run_verdict(&text, report, quiet);
    }
    if (!quiet) {
        text_put(&text, "The report is ");
        put_terminal(&text, path_join(output->out, REPORT_FILE).text);
        text_put(&text, ", and the rows and figures are in ");
        put_terminal(&text, path_join(output->out, "").text);
        text_char(&text, '\n');
    }
    print_text(&text);
    text_free(&text);
}

static void save_baseline(const RunOutput *output, const char *path) {
    if (!report_passed(&output->report)) {
        say("%s: the baseline was not saved, as the run failed", path);
        return;
    }
    Text text = {0};
    Error error;
    put_baseline(&text, &output->answers);
    require(folder_create(path_join(path_folder(path).text, ".").text, &error) &&
                file_save(path, &text, &error),
            &error);
    text.length = 0;
    if (!option_given(output->options, OPTION_QUIET)) {
        text_put(&text, "The baseline is ");
        put_terminal(&text, path);
        text_char(&text, '\n');
    }
    print_text(&text);
    text_free(&text);
}

Status run_output_finish(RunOutput *output) {
    const char *const *values = output->options->values;
    Report *report = &output->report;
    Error error;
    report_finish(report);
    if (report->manifest.shard.count == 0) {
        refuse_idle_solvers(output);
    }
    if (values[OPTION_BASELINE]) {
        report->manifest.baseline = (BaselineCheck){0};
        gate_check(&output->baseline, &output->answers, output->tolerance, note_baseline_change,
                   &report->manifest.baseline);
        report->manifest.baseline.file = values[OPTION_BASELINE];
    }
    require(report_write(report, output->folder.stage.text, output->out, !values[OPTION_NO_PLOTS],
                         &error) &&
                folder_publish(&output->folder, &error),
            &error);
    print_outcome(output);
    if (values[OPTION_SAVE_BASELINE]) {
        save_baseline(output, values[OPTION_SAVE_BASELINE]);
    }
    const Status status = report_passed(report) ? STATUS_OK : STATUS_CHECK_FAILED;
    report_free(report);
    answer_index_free(&output->baseline);
    answer_index_free(&output->answers);
    return status;
}

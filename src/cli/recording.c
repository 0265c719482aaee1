#include "cli/recording.h"

#include "cli/setting.h"
#include "input/text_file.h"
#include "report/gate.h"
#include "store/baseline.h"
#include "support/console.h"
#include "support/escape.h"

#include <stdlib.h>

void recording_spare(const Recording *recording, const char *input) {
    if (input &&
        folder_would_replace(recording->out, strcmp(input, "-") == 0 ? "/dev/stdin" : input)) {
        usage_error("%s would be overwritten by the run in %s; pass another --out", input,
                    recording->out);
    }
}

void recording_init(Recording *recording, const Options *options) {
    const char *const *values = options->values;
    *recording = (Recording){.options = options,
                             .out = values[OPTION_OUT] ? values[OPTION_OUT] : "results",
                             .tolerance = option_number(options, OPTION_TOLERANCE, 0, 1e9, 0)};
    refuse_overwrite(options, OPTION_SAVE_BASELINE);
    recording_spare(recording, values[OPTION_BASELINE]);

    if (values[OPTION_BASELINE]) {
        Error error;
        FILE *file = text_file_open(values[OPTION_BASELINE], NULL, &error);
        require(file && baseline_read(file, values[OPTION_BASELINE], &recording->baseline, &error),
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

void recording_begin(Recording *recording, cJSON *manifest) {
    Text command = {0};
    Error error;
    put_command(&command, recording->options, false);
    json_set(manifest, "command", json_text(text_string(&command)));
    text_free(&command);
    recording->report.manifest = manifest;
    recording->report.tally.clock_ns = json_integer(json_get(manifest, "timing"), "clock_ns");
    require(folder_check_ownership(recording->out, run_files, &error) &&
                folder_claim(&recording->folder, recording->out, &error),
            &error);
    // Only now is the folder sure to exist, to be compared with.
    recording_spare(recording, recording->options->values[OPTION_SAVE_BASELINE]);
}

static void take(void *context, const CaseFacts *facts, const Row *rows, size_t count) {
    Recording *recording = context;
    tally_take(&recording->report.tally, facts, rows, count);
    if (option_given(recording->options, OPTION_BASELINE) ||
        option_given(recording->options, OPTION_SAVE_BASELINE)) {
        ledger_take(&recording->answers, facts, rows, count);
    }
}

RowSink recording_sink(Recording *recording) {
    return (RowSink){take, recording};
}

// A program tells only by skipping that it does not apply.
static void refuse_idle_solvers(const Recording *recording) {
    const cJSON *manifest = recording->report.manifest;
    size_t count = 0;
    Group *solvers = tally_regroup(&recording->report.tally, false, false, &count);
    int64_t answers = 0;
    for (size_t i = 0; i < count; i++) {
        const Totals *totals = &solvers[i].totals;
        answers += totals_answered(totals) + totals->failed;
        if (totals_answered(totals) + totals->failed == 0 && solvers[i].solver &&
            json_get(json_get(manifest, "user_code"), solvers[i].solver)) {
            tree_remove(recording->folder.stage.text);
            usage_error("solver '%s' skipped every case, and a check of nothing must not pass",
                        solvers[i].solver);
        }
    }
    free(solvers);
    if (answers == 0 &&
        strcmp(json_string(json_get(manifest, "options"), "truth"), "expected") == 0) {
        tree_remove(recording->folder.stage.text);
        usage_error("no solver ran on any case, and a check of nothing must not pass; name some in "
                    "--solvers");
    } else if (answers == 0) {
        say("warning: no solver ran on any case; only the ground truth was checked");
    }
}

static void put_changes(Text *text, const cJSON *gate, const char *key, const char *heading,
                        int64_t count) {
    const cJSON *sentence = NULL;
    if (count == 0) {
        return;
    }
    text_format(text, "%s (%s):\n", heading, figure_count(count).text);
    cJSON_ArrayForEach(sentence, json_get(gate, key)) {
        text_put(text, "  ");
        put_terminal(text, sentence->valuestring);
        text_char(text, '\n');
    }
}

static void put_gate(Text *text, const Recording *recording) {
    const cJSON *gate = json_get(recording->report.manifest, "baseline");
    const int64_t regressions = json_integer(gate, "regressions");
    const int64_t improvements = json_integer(gate, "improvements");
    put_changes(text, gate, "worse", "Regressions against the baseline", regressions);
    put_changes(text, gate, "better", "Improved or new since the baseline", improvements);
    if (regressions + improvements > 0 && recording->report.tally.failed == 0) {
        text_put(text, "To accept these changes:\n  ");
        put_command(text, recording->options, true);
        text_put(text, "\n\n");
    }
}

static void put_files(Text *text, const Recording *recording) {
    text_put(text, "Wrote:\n");
    for (const char *const *name = run_files; *name; name++) {
        const FilePath path = path_join(recording->out, *name);
        if (path_exists(path.text)) {
            text_put(text, "  ");
            put_terminal(text, path.text);
            text_put(text, strchr(*name, '.') ? "\n" : "/\n");
        }
    }
}

static void print_outcome(const Recording *recording) {
    const Report *report = &recording->report;
    const bool quiet = option_given(recording->options, OPTION_QUIET);
    Text text = {0};
    if (!quiet) {
        put_terminal_tables(&text, report);
    }
    put_terminal_failures(&text, report);
    put_gate(&text, recording);
    print_text(&text);
    cJSON *remarks = report_remarks(report);
    for (const cJSON *remark = remarks->child; remark && !quiet; remark = remark->next) {
        say("%s", cJSON_IsString(remark) ? remark->valuestring : "");
    }
    cJSON_Delete(remarks);
    if (!quiet || !report_passed(report)) {
        text_put(&text, style(report_passed(report) ? STYLE_GOOD : STYLE_BAD));
        put_verdict(&text, report);
        text_format(&text, ".%s\n", style(STYLE_PLAIN));
    }
    if (!quiet) {
        put_files(&text, recording);
    }
    print_text(&text);
    text_free(&text);
}

static void save_baseline(const Recording *recording, const char *path) {
    if (!report_passed(&recording->report)) {
        say("%s: the baseline was not saved, as the run failed", path);
        return;
    }
    Text text = {0};
    Error error;
    put_baseline(&text, &recording->answers);
    require(folder_create(path_join(path_folder(path).text, ".").text, &error) &&
                file_save(path, &text, &error),
            &error);
    text.length = 0;
    if (!option_given(recording->options, OPTION_QUIET)) {
        text_put(&text, "  ");
        put_terminal(&text, path);
        text_char(&text, '\n');
    }
    print_text(&text);
    text_free(&text);
}

Status recording_finish(Recording *recording) {
    const char *const *values = recording->options->values;
    Report *report = &recording->report;
    Error error;
    if (!json_get(report->manifest, "shard")) {
        refuse_idle_solvers(recording);
    }
    if (values[OPTION_BASELINE]) {
        cJSON *gate = gate_check(&recording->baseline, &recording->answers, recording->tolerance);
        json_add_text(gate, "file", values[OPTION_BASELINE]);
        json_set(report->manifest, "baseline", gate);
    }
    require(report_write(report, recording->folder.stage.text, !values[OPTION_NO_PLOTS], &error) &&
                folder_publish(&recording->folder, &error),
            &error);
    print_outcome(recording);
    if (values[OPTION_SAVE_BASELINE]) {
        save_baseline(recording, values[OPTION_SAVE_BASELINE]);
    }
    const Status status = report_passed(report) ? STATUS_OK : STATUS_CHECK_FAILED;
    report_free(report);
    ledger_free(&recording->baseline);
    ledger_free(&recording->answers);
    return status;
}

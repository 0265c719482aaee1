#include "run/run.h"

#include "app/console.h"
#include "app/memory.h"
#include "base/machine.h"
#include "cli/run_output.h"
#include "cli/shared_options.h"
#include "input/values.h"
#include "store/manifest_json.h"

#include <stdlib.h>

enum { MOST_JOBS = 1024, MOST_REPEATS = 1000 };

static Shard read_shard(const Options *options) {
    if (!option_given(options, OPTION_SHARD)) {
        return (Shard){1, 1};
    }
    if (option_given(options, OPTION_BASELINE) || option_given(options, OPTION_SAVE_BASELINE)) {
        usage_error("a shard has only some of the cases; give --baseline or --save-baseline to "
                    "`pathrace merge`");
    }
    char *copy = copy_string(options->values[OPTION_SHARD]);
    char *after = copy;
    const char *before = strsep(&after, "/");
    int64_t index = 0;
    int64_t count = 0;
    Error error;
    if (!after || !read_whole(after, 1, MOST_SHARDS, &count, &error) ||
        !read_whole(before, 1, count, &index, &error)) {
        usage_error("--shard: '%.60s' is not I/N with I from 1 to N, and N at most %d",
                    options->values[OPTION_SHARD], MOST_SHARDS);
    }
    free(copy);
    return (Shard){(int32_t)index, (int32_t)count};
}

static Manifest describe(const Options *options, const Run *run) {
    Manifest manifest = manifest_create();
    run_describe(run, &options->extensions, &manifest);
    if (option_given(options, OPTION_MAX_MEMORY)) {
        manifest.settings.max_memory = (int64_t)run->checks.limits.memory;
    }
    if (option_given(options, OPTION_SHARD)) {
        const Shard shard = run->cases->options.shard;
        manifest.shard = (ShardPlace){shard.index, shard.count, run->cases->total};
    }
    manifest.fingerprint = manifest_fingerprint(&manifest);
    return manifest;
}

static void open_journal(RunOutput *output, const Run *run) {
    const bool resume = option_given(output->options, OPTION_RESUME);
    const bool unfinished = journal_can_resume(&output->folder);
    Error error;
    if (resume && unfinished) {
        require(journal_resume(run->journal, &run->sink, &error), &error);
    } else {
        require(journal_begin(run->journal, &error), &error);
    }
    if (run->quiet) {
        return;
    }
    if (resume && unfinished) {
        say("Resuming after %s of %s cases.", figure_count(run->journal->cases).text,
            figure_count(run->cases->kept).text);
        if (output->options->extensions.algorithms && *output->options->extensions.algorithms) {
            say("If a program has changed since then, start again without --resume.");
        }
    } else if (resume || unfinished) {
        say(resume ? "%s has no unfinished run, so this one starts from the beginning."
                   : "%s had an unfinished run, which this one replaces; --resume would have "
                     "continued it.",
            output->out);
    }
}

static Status run_command(Options *options) {
    const char *const *values = options->values;
    RunOutput output;
    CaseSet cases;
    Error error;
    Run run = {.cases = &cases,
               .checks = option_checks(options),
               .quiet = option_given(options, OPTION_QUIET),
               .jobs = (int32_t)option_whole(options, OPTION_JOBS, 1, MOST_JOBS, machine_cores()),
               .repeat = (int32_t)option_whole(options, OPTION_REPEAT, 1, MOST_REPEATS, 1),
               .journal = &output.journal,
               .sink = run_output_sink(&output)};
    SolverList solvers =
        option_solvers(options, values[OPTION_SOLVERS] ? values[OPTION_SOLVERS] : "default",
                       !run.checks.trust_expected);
    const InputOptions input = {values[OPTION_MOVES],
                                values[OPTION_ENCODING],
                                options->origin,
                                run.checks.trust_expected,
                                read_shard(options),
                                solver_list_notice,
                                &solvers,
                                option_map_options(options),
                                option_whole(options, OPTION_EVERY, 1, INT64_MAX, 1),
                                folder_holds_a_run,
                                values[OPTION_MAP_FOLDER]};
    if (input.map_folder && !path_is_folder(input.map_folder)) {
        usage_error("--%s: '%s' is not a folder", option_name(OPTION_MAP_FOLDER), input.map_folder);
    }
    run_output_init(&output, options);
    require(case_set_read(&cases, options->operands, options->operand_count, &input, &error) &&
                solver_list_check_applied(&solvers, &error),
            &error);
    warn_of_unused_map_options(options, cases.map_uses);
    warn_unused(options,
                cases.has_scenario ? NULL : (const OptionId[]){OPTION_MAP_FOLDER, OPTION_END},
                "only a scenario's maps are looked for there");
    for (size_t i = 0; i < cases.source_count; i++) {
        run_output_spare(&output, cases.sources[i].path);
        run_output_spare(&output, cases.sources[i].other_file);
    }
    for (size_t i = 0; i < cases.map_count; i++) {
        run_output_spare(&output, cases.maps[i].path);
        run_output_spare(&output, cases.maps[i].other_file);
    }
    char *repeated_options = options_to_repeat(options);
    GiveUp *give_ups = allocate(solvers.count, sizeof *give_ups);
    run.repeated_options = repeated_options;
    run.solvers = &solvers;
    run.checks.notation.origin = 0; // as in the results and the commands that repeat them
    output.journal.give_ups = give_ups;
    output.journal.solver_count = solvers.count;
    output.report.manifest = describe(options, &run);
    run_output_begin(&output);
    open_journal(&output, &run);
    if (!journal_close(run.journal, run_cases(&run, &error), &error)) {
        error_append(&error, "; once that is put right, --resume will continue the run");
        require(false, &error);
    }
    free(repeated_options);
    free(give_ups);
    case_set_free(&cases);
    solver_list_free(&solvers);
    return run_output_finish(&output);
}

const Command command_run = {
    "run",
    "FILE...",
    "Solve every case with every solver, check the answers and time them",
    "A FILE is a CSV of cases, a Moving AI scenario, a folder of those, or - for standard input.\n"
    "The run is written to --out (default: results). Without --solvers, a case gets bfs or\n"
    "dijkstra, A* under Euclidean, Manhattan and the rule's own heuristic, and all your code.\n\n"
    "Example: pathrace run cases.csv --solvers bfs,astar:manhattan --out results",
    1,
    SIZE_MAX,
    (const OptionId[]){OPTION_SOLVERS, OPTION_MOVES, OPTION_PROGRAM, OPTION_OUT, OPTION_MORE,
                       MAP_OPTIONS, OPTION_MAP_FOLDER, OPTION_EVERY, OPTION_STRICT, OPTION_TRUTH,
                       OPTION_MAX_EXPANSIONS, OPTION_MAX_MEMORY, USER_CODE_OPTIONS, OPTION_JOBS,
                       OPTION_REPEAT, OPTION_SHARD, OPTION_RESUME, RUN_OUTPUT_OPTIONS, OPTION_END},
    run_command};

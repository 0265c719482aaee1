#include "run/run.h"

#include "base/hash.h"
#include "cli/recording.h"
#include "cli/setting.h"
#include "input/values.h"
#include "run/timing.h"
#include "store/manifest.h"
#include "support/console.h"
#include "support/memory.h"

#include <sched.h>
#include <stdlib.h>

enum { MOST_JOBS = 1024, MOST_REPEATS = 1000, MOST_SHARDS = 100000 };

static int64_t count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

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

// All that decides the rows, times aside. Shards of one run, and its resumed parts, agree in it.
static void describe_work(cJSON *manifest, const Options *options, const Run *run) {
    cJSON *settings = cJSON_AddObjectToObject(manifest, "options");
    json_add_text(settings, "truth", run->terms.trust_expected ? "expected" : "search");
    json_add_integer(settings, "repeat", run->repeat);
    cJSON_AddBoolToObject(settings, "strict", run->terms.strict);
    json_add_integer(settings, "max_expansions", run->terms.limits.expansions);
    json_add_integer(settings, "max_memory",
                     option_given(options, OPTION_MAX_MEMORY) ? (int64_t)run->terms.limits.memory
                                                              : ABSENT);
    cJSON_AddNumberToObject(settings, "timeout", options->extensions.options.timeout_seconds);
    cJSON_AddBoolToObject(settings, "blocked_ends", options->extensions.options.blocked_ends);
    manifest_add_checksum(settings, "plugins", options->extensions.checksum);
    cJSON *user_code = cJSON_AddObjectToObject(manifest, "user_code");
    for (size_t i = 0; i < run->lineup->count; i++) {
        const Entrant *entrant = &run->lineup->entrants[i];
        manifest_list(settings, entrant->role == ROLE_NAMED ? "solvers" : "default_solvers",
                      entrant->solver.name);
        if (entrant->option) {
            json_add_text(user_code, entrant->solver.name, entrant->option);
        }
        if (entrant->solver.heuristic && entrant->solver.heuristic->interpreted) {
            manifest_list(manifest, "expression_solvers", entrant->solver.name);
        }
    }
    cJSON *inputs = cJSON_AddArrayToObject(manifest, "inputs");
    for (size_t i = 0; i < run->cases->source_count; i++) {
        const Source *source = &run->cases->sources[i];
        cJSON *input = json_append_object(inputs);
        json_add_text(input, "file", source->name);
        json_add_integer(input, "cases", source->case_count);
        manifest_add_checksum(input, "checksum", source->checksum);
    }
    Text all = {0};
    const cJSON *const parts[] = {json_get(manifest, "version"), settings, user_code, inputs};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        put_json(&all, parts[i], false);
    }
    manifest_add_checksum(manifest, "fingerprint", hash_text(0, text_string(&all)));
    text_free(&all);
}

static cJSON *describe(const Options *options, const Run *run) {
    cJSON *manifest = manifest_create();
    describe_work(manifest, options, run);
    json_add_integer(json_get(manifest, "options"), "jobs", run->jobs);
    json_add_integer(cJSON_AddObjectToObject(manifest, "timing"), "clock_ns", measure_clock_ns());
    if (option_given(options, OPTION_SHARD)) {
        cJSON *shard = cJSON_AddObjectToObject(manifest, "shard");
        json_add_integer(shard, "index", run->cases->options.shard.index);
        json_add_integer(shard, "count", run->cases->options.shard.count);
        json_add_integer(shard, "total_cases", run->cases->total);
    }
    return manifest;
}

static void open_journal(Recording *recording, const Run *run) {
    const bool resume = option_given(recording->options, OPTION_RESUME);
    const bool unfinished = journal_can_resume(&recording->folder);
    Error error;
    if (resume && unfinished) {
        require(journal_resume(run->journal, &recording->folder, run->manifest, run->gallery,
                               &run->sink, &error),
                &error);
    } else {
        require(journal_begin(run->journal, &recording->folder, &error), &error);
    }
    if (run->quiet) {
        return;
    }
    if (resume && unfinished) {
        say("Resuming after %s of %s cases.", figure_count(run->journal->cases).text,
            figure_count(run->cases->kept).text);
        if (recording->options->extensions.algorithms &&
            *recording->options->extensions.algorithms) {
            say("If a program has changed since then, start again without --resume.");
        }
    } else if (resume || unfinished) {
        say(resume ? "%s has no unfinished run, so this one starts from the beginning."
                   : "%s had an unfinished run, which this one replaces; --resume would have "
                     "continued it.",
            recording->out);
    }
}

static Status run_command(Options *options) {
    const char *const *values = options->values;
    Recording recording;
    CaseSet cases;
    Error error;
    Run run = {.cases = &cases,
               .terms = setting_terms(options),
               .quiet = option_given(options, OPTION_QUIET),
               .jobs = (int32_t)option_whole(options, OPTION_JOBS, 1, MOST_JOBS, count_cores()),
               .repeat = (int32_t)option_whole(options, OPTION_REPEAT, 1, MOST_REPEATS, 1),
               .journal = &recording.journal,
               .gallery = &recording.report.gallery,
               .sink = recording_sink(&recording)};
    Lineup lineup =
        setting_lineup(options, values[OPTION_SOLVERS] ? values[OPTION_SOLVERS] : "default",
                       !run.terms.trust_expected);
    const InputOptions input = {
        values[OPTION_MOVES], values[OPTION_ENCODING], options->origin, run.terms.trust_expected,
        read_shard(options),  lineup_notice,           &lineup};
    recording_init(&recording, options);
    require(case_set_read(&cases, options->operands, options->operand_count, &input, &error) &&
                lineup_check_applied(&lineup, &error),
            &error);
    for (size_t i = 0; i < cases.source_count + cases.map_count; i++) {
        const char *path = i < cases.source_count ? cases.sources[i].path
                                                  : cases.maps[i - cases.source_count].path;
        recording_spare(&recording, path);
        if (values[OPTION_SAVE_BASELINE] && path_same_file(path, values[OPTION_SAVE_BASELINE])) {
            usage_error("--save-baseline would overwrite the input %s", path);
        }
    }
    char *solve_options = setting_solve_options(options);
    run.solve_options = solve_options;
    run.lineup = &lineup;
    run.terms.origin = 0; // as in the results and the commands that repeat them
    run.manifest = describe(options, &run);
    recording_begin(&recording, run.manifest);
    open_journal(&recording, &run);
    if (!journal_close(run.journal, run_cases(&run, &error), &error)) {
        error_append(&error, "; once that is put right, --resume will continue the run");
        require(false, &error);
    }
    free(solve_options);
    case_set_free(&cases);
    lineup_free(&lineup);
    return recording_finish(&recording);
}

const Command command_run = {
    "run",
    "FILE...",
    "Solve every case with every solver, check the answers and time them",
    "A FILE is a CSV of cases, a Moving AI scenario, or - for standard input. The run is\n"
    "written to --out (default: results). Without --solvers, a case gets its ground truth,\n"
    "A* under Euclidean, Manhattan and the rule's own heuristic, and all your code.\n\n"
    "Example: pathrace run cases.csv --solvers bfs,astar:manhattan --out results",
    1,
    SIZE_MAX,
    (const OptionId[]){OPTION_MOVES, OPTION_SOLVERS, OPTION_ORIGIN, OPTION_ENCODING, OPTION_JOBS,
                       OPTION_REPEAT, OPTION_TRUTH, OPTION_STRICT, RECORDING_OPTIONS,
                       OPTION_MAX_EXPANSIONS, OPTION_MAX_MEMORY, OPTION_SHARD, OPTION_RESUME,
                       USER_CODE_OPTIONS, OPTION_QUIET, OPTION_END},
    run_command};

#include <dirent.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "app/console.h"
#include "app/escape.h"
#include "app/interrupt.h"
#include "app/memory.h"
#include "base/machine.h"
#include "cli/function_options.h"
#include "cli/hunting.h"
#include "cli/output_files.h"
#include "cli/shared_options.h"
#include "extend/functions/entry_files.h"
#include "report/export/mark_files.h"
#include "store/folder.h"
#include "store/own_files.h"

#define MARKS_FILE "marks.csv"

enum { USUAL_SIDE = 16, LARGE_SIDE = 100, MOST_JOBS = 256 };

static const double USUAL_SMALL_SECONDS = 2;

typedef struct {
    const Assignment *assignment;
    HuntView view;
    EntryMark *marks;
    Text *rows; // empty until its entry is done
    size_t count;
    size_t next;
    Progress progress;
    Error failure;
    pthread_mutex_t lock;
} Class;

static FilePath feedback_name(const char *entry) {
    char *name = format_string("%s.txt", path_base(entry));
    const FilePath path = path_join("feedback", name);
    free(name);
    return path;
}

static bool save_marks(const Class *class, Error *error) {
    Text text = {0};
    put_marks_header(&text, class->assignment->rubric);
    for (size_t i = 0; i < class->count; i++) {
        text_put(&text, text_string(&class->rows[i]));
    }
    const bool good = own_file_save(class->view.folder, MARKS_FILE, &text, error);
    text_free(&text);
    return good;
}

static bool save_entry(const Class *class, size_t index, Error *error) {
    const EntryMark *mark = &class->marks[index];
    Text feedback = {0};
    put_feedback(&feedback, class->assignment, mark, &class->view);
    const bool good =
        own_file_save(class->view.folder, feedback_name(mark->path).text, &feedback, error) &&
        put_marks_row(&class->rows[index], class->assignment, mark, &class->view, error) &&
        save_marks(class, error);
    text_free(&feedback);
    return good;
}

static void *mark_entries(void *context) {
    Class *class = context;
    pthread_mutex_lock(&class->lock);
    while (class->next < class->count && class->failure.status == STATUS_OK && !interrupted()) {
        const size_t index = class->next++;
        Error error;
        pthread_mutex_unlock(&class->lock);
        const bool good = mark_entry(class->assignment, &class->marks[index], &error);
        pthread_mutex_lock(&class->lock);
        if (!good || (!interrupted() && !save_entry(class, index, &error))) {
            class->failure = error;
        }
        progress_update(&class->progress, (int64_t)index);
    }
    pthread_mutex_unlock(&class->lock);
    return NULL;
}

static bool lies_within(const char *path, const char *entry) {
    char *inner = path ? realpath(path, NULL) : NULL;
    char *outer = realpath(entry, NULL);
    const bool is_within = inner && outer && strncmp(inner, outer, strlen(outer)) == 0 &&
                           strchr("/", inner[strlen(outer)]);
    free(inner);
    free(outer);
    return is_within;
}

// The teacher's own files may lie among the entries.
static void list_entries(Class *class, const Options *options) {
    const char *folder = class->assignment->stated.source;
    const Rubric *rubric = class->assignment->rubric;
    struct dirent **found = NULL;
    Error error;
    const int count = scandir(folder, &found, NULL, alphasort);
    if (count < 0 && path_exists(folder)) {
        usage_error("%s is not a folder of entries; `pathrace check` takes one file", folder);
    }
    require(count >= 0 || FAIL_READ(&error, folder), &error);
    for (int i = 0; i < count; i++) {
        const char *path = intern(path_join(folder, found[i]->d_name).text);
        bool is_entry = !is_clutter(path) && !lies_within(class->view.folder, path) &&
                        !lies_within(options->values[OPTION_TEMPLATE], path);
        for (size_t part = 0; rubric->has_case_files && part < rubric->count; part++) {
            is_entry &= !lies_within(rubric->parts[part].name, path);
        }
        if (is_entry) {
            APPEND(class->marks, class->count, (EntryMark){.path = path});
        }
        free(found[i]);
    }
    free(found);
    if (class->count == 0) {
        usage_error("%s has no entries", folder);
    }
}

static void refuse_edited_files(const Class *class) {
    for (size_t i = 0; i <= class->count; i++) {
        const FilePath name =
            i > 0 ? feedback_name(class->marks[i - 1].path) : path_join("", MARKS_FILE);
        if (!own_file_is_unedited(class->view.folder, name.text)) {
            usage_error(
                "%s is not as `mark` wrote it, and would be lost; pass another --out, or --force",
                path_join(class->view.folder, name.text).text);
        }
    }
}

static void read_rubric(const Options *options, Rubric *rubric) {
    const InputOptions input = {.moves = options->values[OPTION_MOVES],
                                .encoding = options->values[OPTION_ENCODING],
                                .origin = options->origin,
                                .shard = {1, 1},
                                .maps = option_map_options(options)};
    Error error;
    for (size_t i = 0; i < options->ordered_count; i++) {
        require(options->ordered[i].option != OPTION_CASE_FILE ||
                    rubric_add_case_file(rubric, options->ordered[i].value, &input, &error),
                &error);
    }
    if (!rubric->has_case_files) {
        warn_unused(options, (const OptionId[]){OPTION_LEGEND, OPTION_ENCODING, OPTION_END},
                    "no --case-file is given");
        require_option(OPTION_RUBRIC,
                       rubric_parse(rubric,
                                    option_given(options, OPTION_RUBRIC)
                                        ? options->values[OPTION_RUBRIC]
                                        : USUAL_RUBRIC,
                                    &error),
                       &error);
    } else if (option_given(options, OPTION_RUBRIC)) {
        usage_error("--case-file takes the place of --rubric; give only one of them");
    } else {
        warn_unused(options,
                    (const OptionId[]){OPTION_CASES, OPTION_SEED, OPTION_MIN_SIZE, OPTION_MAX_SIZE,
                                       OPTION_REACHABLE, OPTION_SQUARE, OPTION_CORNERS, OPTION_END},
                    "the case files give the cases");
    }
    if (rubric_total(rubric) == 0) {
        usage_error("the parts have no points");
    }
}

static Assignment read_assignment(Options *options, const Rubric *rubric, Rule *rule) {
    Assignment assignment = {.rubric = rubric,
                             .plan = option_hunt_plan(options, USUAL_SIDE),
                             .stated = option_function(options, options->operands[0]),
                             .expected = option_expectation(options, rule)};
    const HuntLimits *limits = &assignment.plan.limits;
    // `shortest` asks for the least length under any-angle too.
    assignment.plan.checks.strict = true;
    const double timeout = assignment.plan.timeouts->timeout_seconds;
    assignment.small_seconds =
        option_given(options, OPTION_TIMEOUT) ? timeout : fmin(timeout, USUAL_SMALL_SECONDS);
    assignment.has_large = !limits->plane &&
                           LEAST(limits->widest.x, limits->widest.y) >= LARGE_SIDE &&
                           GREATEST(limits->least.x, limits->least.y) <= LARGE_SIDE;
    return assignment;
}

static void mark_side_by_side(Class *class, size_t jobs) {
    pthread_t threads[MOST_JOBS];
    size_t started = 0;
    while (started + 1 < LEAST(jobs, class->count) &&
           pthread_create(&threads[started], NULL, mark_entries, class) == 0) {
        started++;
    }
    mark_entries(class);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    progress_end(&class->progress);
    require(class->failure.status == STATUS_OK, &class->failure);
}

static void report(const Class *class, const Options *options) {
    const char *gradescope = options->values[OPTION_GRADESCOPE];
    Text text = {0};
    Error error;
    if (gradescope && !interrupted()) {
        put_gradescope(&text, class->assignment, class->marks);
        require((!*path_folder(gradescope).text ||
                 folder_create(path_folder(gradescope).text, &error)) &&
                    file_save(gradescope, &text, &error),
                &error);
        text.length = 0;
    }
    if (option_given(options, OPTION_CLASSROOM) && !interrupted()) {
        put_classroom(&text, class->assignment, class->marks);
    } else if (!option_given(options, OPTION_QUIET)) {
        for (size_t i = 0; i < class->count; i++) {
            if (class->rows[i].length > 0) {
                put_mark_line(&text, class->assignment->rubric, &class->marks[i]);
            }
        }
        text_format(&text, "%sThe marks are in ",
                    interrupted() ? "The marking was interrupted. " : "");
        put_terminal(&text, path_join(class->view.folder, MARKS_FILE).text);
        text_put(&text, ", and each entry's feedback is in feedback/ beside it.\n");
    }
    print_text(&text);
    text_free(&text);
}

static Status mark_command(Options *options) {
    if (!option_given(options, OPTION_MOVES)) {
        usage_error("mark needs --moves, the rule that the class was set, such as grid4; `pathrace "
                    "list` shows the rules");
    }
    const char *out =
        option_given(options, OPTION_OUT) ? options->values[OPTION_OUT] : "results/marks";
    const size_t jobs =
        (size_t)option_whole(options, OPTION_JOBS, 1, MOST_JOBS, LEAST(machine_cores(), MOST_JOBS));
    Rubric rubric = {0};
    Rule rule;
    read_rubric(options, &rubric);
    const Assignment assignment = read_assignment(options, &rubric, &rule);
    char *given = options_to_repeat(options);
    char *repeated_options =
        format_string("%s%s", given, rule_is_any_angle(&rule) ? " --strict" : "");
    free(given);
    char *hunt_options = options_as_given(
        options, (const OptionId[]){OPTION_COSTS, OPTION_REACHABLE, OPTION_MAX_SIZE, OPTION_END});
    // Its marks hold the user's code, which stays loaded to the end.
    static Class class = {.lock = PTHREAD_MUTEX_INITIALIZER};
    class.assignment = &assignment;
    class.view = (HuntView){&assignment.plan, out, repeated_options, hunt_options};
    Error error;
    if (option_given(options, OPTION_GRADESCOPE) || option_given(options, OPTION_CLASSROOM)) {
        require(path_exists(assignment.stated.source) ||
                    FAIL_READ(&error, assignment.stated.source),
                &error);
        APPEND(class.marks, class.count, (EntryMark){.path = assignment.stated.source});
    } else {
        list_entries(&class, options);
    }
    if (option_given(options, OPTION_GRADESCOPE)) {
        check_output_files(options);
    }
    if (!option_given(options, OPTION_FORCE)) {
        refuse_edited_files(&class);
    }
    Folder folder;
    require(folder_claim(&folder, out, &error), &error);
    class.rows = allocate(class.count, sizeof(Text));
    class.progress = progress_begin((int64_t) class.count, assignment.plan.quiet);
    interrupt_defer();
    mark_side_by_side(&class, jobs);
    report(&class, options);
    for (size_t i = 0; i < class.count; i++) {
        entry_mark_free(&class.marks[i], &rubric);
        text_free(&class.rows[i]);
    }
    rubric_free(&rubric);
    free(repeated_options);
    free(hunt_options);
    return STATUS_OK;
}

const Command command_mark = {
    "mark",
    "FOLDER[:CALL]",
    "Mark a class's searches, and write feedback for each student",
    "Each file or folder in FOLDER is an entry, and is called as `check` would call it. All get "
    "the same\n"
    "cases. marks.csv and feedback/ go to --out (default: results/marks). The usual rubric "
    "is\n" USUAL_RUBRIC ".\n"
    "With --gradescope or --classroom, the argument is one entry.\n"
    "Entries run with your rights: mark them in a container, or under an account of their own.\n\n"
    "Example: pathrace mark entries --moves grid4",
    1,
    1,
    (const OptionId[]){OPTION_MOVES,     OPTION_RUBRIC,       OPTION_TEMPLATE,  OPTION_OUT,
                       OPTION_MORE,      OPTION_READING,      OPTION_ANSWER,    OPTION_NO_PATH,
                       OPTION_TIMEOUT,   OPTION_BLOCKED_ENDS, OPTION_CASE_FILE, OPTION_LEGEND,
                       OPTION_ENCODING,  HUNT_LIMIT_OPTIONS,  OPTION_JOBS,      OPTION_GRADESCOPE,
                       OPTION_CLASSROOM, OPTION_FORCE,        OPTION_QUIET,     OPTION_END},
    mark_command};

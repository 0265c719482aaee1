#include "store/ownership.h"

#include "store/failures.h"
#include "store/summary_file.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FAILURES_START \
    "id,moves,width,height,map,grid,start_x,start_y,goal_x,goal_y,expected,follows,"

const char *const run_files[] = {RESULTS_FILE,    FAILURES_FILE, TABLE_FILE,       MARKDOWN_FILE,
                                 JUNIT_FILE,      REPORT_FILE,   WORST_CASES_FILE, BOARDS_FILE,
                                 STATISTICS_FILE, LATEX_FILE,    PLOTS_FOLDER,     BOARDS_FOLDER,
                                 SUMMARY_FILE,    NULL};

const char *const plot_kinds[] = {"expansions", "time",    "suboptimal", "cactus", "versus",
                                  "tradeoff",   "speedup", "memory",     NULL};
enum { FIRST_RELEASE_PLOT_KINDS = 6 };

// What each has had near its start in every release.
static const struct {
    const char *name;
    const char *mark;
} marks[] = {{RESULTS_FILE, "case,id,source,line,moves,board,"},
             {FAILURES_FILE, FAILURES_START},
             {TABLE_FILE, "source,moves,solver,cases,failed,"},
             {MARKDOWN_FILE, "## pathrace"},
             {JUNIT_FILE, "<testsuite name=\"pathrace\""},
             {REPORT_FILE, "<title>pathrace report</title>"},
             {WORST_CASES_FILE, "["},
             {SUMMARY_FILE, "\"format\""}},
  later_marks[] = {
      {BOARDS_FILE, BOARDS_START}, {STATISTICS_FILE, STATISTICS_START}, {LATEX_FILE, LATEX_START}};

typedef struct {
    const char *folder;
    Manifest manifest;
    bool has_run;
    bool with_pdf; // plots are to be written as that too
} Owner;

FilePath plot_file_name(const char *kind, const char *moves, bool pdf) {
    FilePath name;
    snprintf(name.text, sizeof name.text, "%s-under-%s.%s", kind, moves, pdf ? "pdf" : "svg");
    for (char *each = name.text; (each = strpbrk(each, ":=")) != NULL;) {
        *each = '-';
    }
    return name;
}

void put_plot_signature(Text *text, const char *file_name) {
    text_format(text, "<!-- Drawn by pathrace as %s -->\n", file_name);
}

// Whether the text is among the file's first bytes, or its last.
static bool has_mark(const char *path, const char *mark, bool at_end) {
    char bytes[512];
    FILE *file = fopen(path, "re");
    if (!file) {
        return false;
    }
    if (at_end && fseek(file, -(long)sizeof bytes, SEEK_END) != 0) {
        rewind(file);
    }
    const size_t count = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return memmem(bytes, count, mark, strlen(mark)) != NULL;
}

// An empty file has nothing to lose.
static bool is_in_the_way(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size > 0);
}

static bool is_plain_file(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static const char *later_mark(const char *name) {
    for (size_t i = 0; i < COUNT_OF(later_marks); i++) {
        if (strcmp(name, later_marks[i].name) == 0) {
            return later_marks[i].mark;
        }
    }
    return NULL;
}

bool is_taken_by_user(const char *folder, const char *name) {
    const FilePath path = path_join(folder, name);
    const char *mark = later_mark(name);
    return mark && is_in_the_way(path.text) &&
           !(is_plain_file(path.text) && has_mark(path.text, mark, false));
}

static bool names_a_plot(const char *name, const Names *rules, size_t kind_count, bool pdf) {
    for (const char *const *kind = plot_kinds; *kind && kind_count-- > 0; kind++) {
        for (size_t i = 0; i < rules->count; i++) {
            if (strcmp(name, plot_file_name(*kind, rules->items[i], pdf).text) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool names_a_board(const char *name) {
    return fnmatch(BOARD_FILE_PATTERN, name, 0) == 0 || fnmatch(CASE_FILE_PATTERN, name, 0) == 0;
}

static bool owns_in_subfolder(const Owner *owner, const char *subfolder, const char *name) {
    const FilePath path = path_join(path_join(owner->folder, subfolder).text, name);
    if (!is_plain_file(path.text)) {
        return false;
    }
    if (strcmp(subfolder, BOARDS_FOLDER) == 0) {
        return fnmatch(CASE_FILE_PATTERN, name, 0) == 0
                   ? has_mark(path.text, FAILURES_START, false)
                   : fnmatch(BOARD_FILE_PATTERN, name, 0) == 0 &&
                         board_file_has_its_name(path.text);
    }
    Text signature = {0};
    put_plot_signature(&signature, name);
    signature.length--;
    const bool is_signed = has_mark(path.text, text_string(&signature), true);
    text_free(&signature);
    return is_signed ||
           (owner->has_run && !owner->manifest.signs_plots &&
            names_a_plot(name, &owner->manifest.rules, FIRST_RELEASE_PLOT_KINDS, false));
}

static Owner owner_of(const char *folder) {
    Owner owner = {.folder = folder};
    owner.has_run = is_plain_file(path_join(folder, SUMMARY_FILE).text) &&
                    summary_file_load(folder, &owner.manifest, &(Error){0});
    return owner;
}

static bool refuse(const char *path, Error *error) {
    return FAIL_INPUT(
        error, "%s: not from pathrace, and would be replaced; move it, or pass another --out",
        path);
}

static bool check_subfolder(const Owner *owner, const char *subfolder, const Names *plotted_rules,
                            Error *error) {
    const FilePath path = path_join(owner->folder, subfolder);
    struct stat status;
    DIR *listing = opendir(path.text);
    if (!listing) {
        return lstat(path.text, &status) != 0 ||
               FAIL_INPUT(error, "%s: not a folder; move it, or pass another --out", path.text);
    }
    bool good = true;
    for (const struct dirent *entry = NULL; good && (entry = readdir(listing)) != NULL;) {
        const char *name = entry->d_name;
        const bool wanted = plotted_rules ? names_a_plot(name, plotted_rules, SIZE_MAX, false) ||
                                                (owner->with_pdf &&
                                                 names_a_plot(name, plotted_rules, SIZE_MAX, true))
                                          : names_a_board(name);
        good = !wanted || owns_in_subfolder(owner, subfolder, name) ||
               refuse(path_join(path.text, name).text, error);
    }
    closedir(listing);
    return good;
}

static bool has_own_mark(const char *path, const char *name) {
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (strcmp(name, marks[i].name) == 0) {
            return is_plain_file(path) && has_mark(path, marks[i].mark, false);
        }
    }
    return false;
}

static bool check_fixed_name(const Owner *owner, const char *name, Error *error) {
    const FilePath path = path_join(owner->folder, name);
    if (!is_in_the_way(path.text)) {
        return true;
    }
    const bool marked = has_own_mark(path.text, name);
    if (owner->has_run || !marked) {
        return marked || refuse(path.text, error);
    }
    if (strcmp(name, FAILURES_FILE) != 0) {
        return FAIL_INPUT(error,
                          "%s: would be replaced, and no " SUMMARY_FILE
                          " shows that it is a run's; move it, or pass another --out",
                          path.text);
    }
    return !failures_has_rows(owner->folder) ||
           FAIL_INPUT(error,
                      "%s: holds the findings of a hunt, which would be lost; pass another --out",
                      path.text);
}

bool check_run_may_replace(const char *folder, const Names *plotted_rules, Error *error) {
    Owner owner = owner_of(folder);
    bool good = true;
    for (size_t i = 0; good && i < COUNT_OF(marks); i++) {
        good = check_fixed_name(&owner, marks[i].name, error);
    }
    good = good && check_subfolder(&owner, BOARDS_FOLDER, NULL, error) &&
           (!plotted_rules || check_subfolder(&owner, PLOTS_FOLDER, plotted_rules, error));
    manifest_free(&owner.manifest);
    return good;
}

bool check_report_may_replace(const char *folder, const Manifest *manifest, bool with_pdf,
                              Error *error) {
    const Owner owner = {folder, *manifest, true, with_pdf};
    return check_fixed_name(&owner, REPORT_FILE, error) &&
           check_subfolder(&owner, PLOTS_FOLDER, &manifest->rules, error);
}

bool check_hunt_may_replace(const char *folder, Error *error) {
    const FilePath path = path_join(folder, FAILURES_FILE);
    if (path_exists(path_join(folder, SUMMARY_FILE).text)) {
        return FAIL_INPUT(error,
                          "%s holds a finished run, whose " FAILURES_FILE
                          " would be lost; pass another --out",
                          folder);
    }
    return (!is_in_the_way(path.text) || has_own_mark(path.text, FAILURES_FILE) ||
            refuse(path.text, error)) &&
           check_subfolder(&(Owner){.folder = folder}, BOARDS_FOLDER, NULL, error);
}

bool remove_own_files(const char *folder, const char *subfolder, Error *error) {
    const FilePath path = path_join(folder, subfolder);
    DIR *listing = opendir(path.text);
    if (!listing) {
        return true;
    }
    Owner owner = owner_of(folder);
    bool good = true;
    bool removed = false;
    for (const struct dirent *entry = NULL; good && (entry = readdir(listing)) != NULL;) {
        const FilePath file = path_join(path.text, entry->d_name);
        if (owner.has_run && owns_in_subfolder(&owner, subfolder, entry->d_name)) {
            removed = true;
            good = unlink(file.text) == 0 || FAIL_WRITE(error, file.text);
        }
    }
    closedir(listing);
    if (removed) {
        rmdir(path.text);
    }
    manifest_free(&owner.manifest);
    return good;
}

// By the real paths of the folders, where they exist, since the file itself may not yet.
static bool lies_in(const char *file, const char *folder) {
    return path_same_file(path_join(path_folder(file).text, ".").text, folder);
}

bool run_would_replace(const char *folder, const char *file) {
    char *real = realpath(file, NULL);
    file = real ? real : file;
    const char *base = path_base(file);
    bool replaced = (lies_in(file, path_join(folder, PLOTS_FOLDER).text) &&
                     fnmatch("*-under-*.svg", base, 0) == 0) ||
                    (lies_in(file, path_join(folder, BOARDS_FOLDER).text) && names_a_board(base));
    for (const char *const *name = run_files; *name; name++) {
        replaced |=
            strcmp(base, *name) == 0 && lies_in(file, folder) && !is_taken_by_user(folder, base);
    }
    free(real);
    return replaced;
}

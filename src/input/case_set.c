#include "input/case_set.h"

#include "app/console.h"
#include "app/escape.h"
#include "app/files.h"
#include "app/memory.h"
#include "app/pattern.h"
#include "base/hash.h"
#include "board/changes.h"
#include "input/text_file.h"
#include "maps/forms.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

static Source *current_source(const CaseSet *set) {
    return &set->sources[set->source_count - 1];
}

int32_t case_set_rule(CaseSet *set, const char *name, Error *error) {
    const uint64_t key = hash_text(0, name);
    if (lookup_find(&set->rule_lookup, key) == NOT_FOUND) {
        Rule rule;
        if (!rule_parse(name, &rule, error)) {
            return -1;
        }
        APPEND(set->rules, set->rule_count, rule);
    }
    return (int32_t)lookup_add(&set->rule_lookup, key);
}

FilePath case_set_path(const CaseSet *set, const char *written) {
    char *name = copy_string(written);
    for (char *each = name; (each = strchr(each, '\\')) != NULL;) {
        *each = '/';
    }
    const FilePath path = path_join(path_folder(current_source(set)->path).text, name);
    free(name);
    return path;
}

static MapEntry read_map(CaseSet *set, const char *path, const char *legend) {
    MapEntry entry = {.path = intern(path), .options = case_set_map_options(set, legend)};
    Map map;
    Error error;
    if (!map_load(path, &entry.options, program_map_forms, &map, &error)) {
        if (error.status == STATUS_UNFINISHED) {
            out_of_memory();
        }
        entry.problem = copy_string(error.message);
        return entry;
    }
    if (*map.note) {
        say("%s: note: %s", path, map.note);
    }
    entry.options = map_options_used(&map, entry.options);
    entry.other_file = map.other_file;
    entry.shape = map.board->shape;
    entry.default_rule = map.default_rule;
    entry.changed_by_legend = map.changed_by_legend;
    entry.walls_are_ones = map.walls_are_ones;
    set->map_uses |= map.uses;
    board_release(map.board);
    return entry;
}

int32_t case_set_map(CaseSet *set, const char *path, const char *legend) {
    const size_t index = lookup_add(&set->map_lookup, hash_text(hash_text(0, legend), path));
    if (index == set->map_count) {
        const MapEntry entry = read_map(set, path, intern(legend));
        APPEND(set->maps, set->map_count, entry);
    }
    return (int32_t)index;
}

bool case_set_check_map(CaseSet *set, int32_t map, Error *error) {
    MapEntry *entry = &set->maps[map];
    if (!entry->problem) {
        return true;
    }
    error_set(error, STATUS_BAD_INPUT, "%s%s",
              entry->reported ? "" : "column map: ", entry->reported ? "" : entry->problem);
    entry->reported = true;
    return false;
}

static uint64_t add_to_checksum(uint64_t checksum, const Case *each, const Rule *rule,
                                const Shape *shape) {
    uint64_t expected = 0;
    memcpy(&expected, &each->expected, sizeof expected);
    const uint64_t parts[] = {
        (uint64_t)(uint32_t)each->start.x << 32 | (uint32_t)each->start.y,
        (uint64_t)(uint32_t)each->goal.x << 32 | (uint32_t)each->goal.y,
        ((uint64_t)shape->width << 32 | (uint64_t)shape->height) ^ shape->hash,
        isnan(each->expected) ? 1 : expected,
        (uint64_t)each->bucket ^ (uint64_t)each->line << 24 ^ (uint64_t)each->follows << 23};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        checksum = hash_mix(checksum, parts[i]);
    }
    for (size_t i = 0; i < each->changes.count; i++) {
        const Change *change = &each->changes.items[i];
        uint64_t cost = 0;
        memcpy(&cost, &change->cost, sizeof cost);
        checksum = hash_mix(hash_mix(hash_mix(checksum, cost),
                                     (uint64_t)change->low.x << 32 | (uint64_t)change->low.y),
                            (uint64_t)change->high.x << 32 | (uint64_t)change->high.y);
    }
    return hash_text(hash_text(checksum, each->id), rule->name.text);
}

// The first pass keeps no boards, so it goes by the widest costs that a changed one may have.
static Shape follow_changes(CaseSet *set, Case *each, const Shape *written) {
    each->follows = each->follows && current_source(set)->chains_seen > 0;
    each->keeps_board = each->follows && shape_equal(written, &set->written);
    set->is_changed = each->changes.count > 0 || (each->keeps_board && set->is_changed);
    set->has_changes |= set->is_changed;
    set->written = *written;
    set->widest = each->keeps_board ? set->widest : written->costs;
    for (size_t i = 0; i < each->changes.count; i++) {
        const double cost = each->changes.items[i].cost;
        const double area = (double)shape_area(written);
        const CostRange range = set->widest.dearest > 0 ? set->widest : (CostRange){1, 1, area};
        const double added = cost * (double)bounds_area((Bounds){each->changes.items[i].low,
                                                                 each->changes.items[i].high});
        if (cost != 0 && (cost != 1 || set->widest.dearest > 0)) {
            set->widest =
                (CostRange){LEAST(range.cheapest, cost), GREATEST(range.dearest, cost),
                            LEAST(range.total + added, area * GREATEST(range.dearest, cost))};
        }
    }
    Shape widest = *written;
    widest.costs = set->widest;
    widest.mapped |= set->is_changed;
    return widest;
}

bool case_set_add(CaseSet *set, Case *each, const Shape *shape, Error *error) {
    const InputOptions *options = &set->options;
    if (options->needs_expected && isnan(each->expected)) {
        return FAIL_INPUT(error, "column expected: the case has no value under this rule, and "
                                 "--truth expected needs one");
    }
    const Shape widest = follow_changes(set, each, shape);
    if (!rule_check_costs(&set->rules[each->rule], &widest, error)) {
        return false;
    }
    set->followers = each->follows && !set->is_changed ? set->followers + 1 : 0;
    if (set->followers > MAX_FOLLOWERS) {
        return FAIL_INPUT(error, "column follows: more cases in a row than the limit of %d",
                          MAX_FOLLOWERS);
    }
    Source *source = current_source(set);
    source->chains_seen += !each->follows || source->chains_seen == 0;
    if (options->every > 1 && (source->chains_seen - 1) % options->every != 0) {
        return true;
    }
    each->number = ++set->total;
    each->source = (int32_t)set->source_count - 1;
    each->width = shape->width;
    each->height = shape->height;

    source->case_count++;
    set->map_uses |= *each->grid ? USES_LEGEND | USES_HEADINGS : 0U;
    source->checksum = add_to_checksum(source->checksum, each, &set->rules[each->rule], shape);
    if (options->notice) {
        options->notice(options->context, &set->rules[each->rule], shape);
    }
    if (options->notice && set->is_changed) {
        options->notice(options->context, &set->rules[each->rule], &widest);
    }
    each->grid = each->keeps_board && set->is_changed ? "" : each->grid;
    set->chains += !each->follows;
    if ((set->chains - 1) % options->shard.count == options->shard.index - 1) {
        set->kept++;
        case_write(set->spool, each);
        if (each->map != NO_MAP) {
            set->maps[each->map].last_use = each->number;
        }
    }
    return !ferror(set->spool) || FAIL_WRITE(error, SCRATCH_NAME);
}

bool case_set_reject(CaseSet *set, int64_t line, Error *error) {
    if (error->status != STATUS_BAD_INPUT) {
        return false;
    }
    if (!*error->message) {
        set->silent_rows++;
        return true;
    }
    say("%s:%" PRId64 ": %s", current_source(set)->name, line, error->message);
    return ++set->bad_rows < MAX_BAD_ROWS ||
           FAIL_INPUT(error, "stopped after %d bad rows; nothing was run", MAX_BAD_ROWS);
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path_base(path), '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static bool is_scenario(const char *path, const char *first_line) {
    return has_extension(path, ".scen") ||
           (!has_extension(path, ".csv") &&
            strncasecmp(first_line, "version 1", strlen("version 1")) == 0);
}

static bool read_cases(CaseSet *set, const char *path, LineReader *lines, Error *error) {
    const bool is_dynamic =
        matches("^\\s*version\\s+2(\\.0)?\\s*$", lines->text) && !has_extension(path, ".csv");
    return (is_dynamic                       ? read_dynamic_scenario
            : is_scenario(path, lines->text) ? read_scenario
                                             : read_case_table)(set, lines, error);
}

static bool check_is_text(LineReader *lines, Error *error) {
    size_t length = 0;
    const char *start = lines_peek(lines, &length);
    const char *kind = kind_of_other_file(start, length);
    return !kind ||
           FAIL_AT_LINE(lines, error,
                        "this is %s, not cases; a map goes to `solve --map` or `gen random "
                        "--map`, or in a case file's map column",
                        kind);
}

static bool read_source(CaseSet *set, const char *path, Error *error) {
    Text name = {0};
    put_valid(&name, text_file_name(path));
    APPEND(set->sources, set->source_count,
           (Source){.path = path, .name = intern(text_string(&name))});
    text_free(&name);
    const Source *source = current_source(set);
    FILE *file = text_file_open(path, set->options.encoding, error);
    if (!file) {
        return false;
    }
    LineReader lines;
    const int64_t bad_before = set->bad_rows + set->silent_rows;
    const ReadResult first =
        lines_open(&lines, file, source->name, error) && check_is_text(&lines, error)
            ? lines_next(&lines, error)
            : READ_FAILED;
    bool good = first == READ_END || (first == READ_OK && read_cases(set, path, &lines, error));
    if (good && source->case_count == 0 && set->bad_rows + set->silent_rows == bad_before) {
        good = FAIL_AT_LINE(&lines, error,
                            "the file has no cases, and a check of nothing must not pass");
    }
    lines_close(&lines);
    fclose(file);
    return good;
}

// A .csv file that yields nothing may be a map, so it waits until all cases have named theirs.
static bool read_folder(CaseSet *set, const char *folder, Names *doubtful, Error *error) {
    Names files = {0};
    bool good = folder_list(folder, set->options.is_run_folder, &files, error);
    const size_t files_before = set->source_count + doubtful->count;
    for (size_t i = 0; good && i < files.count; i++) {
        const char *path = files.items[i];
        const bool is_table = has_extension(path, ".csv");
        const int64_t bad_before = set->bad_rows + set->silent_rows;
        good = !(is_table || has_extension(path, ".scen")) || read_source(set, path, error);
        if (!good && is_table && error->status == STATUS_BAD_INPUT &&
            current_source(set)->case_count == 0 &&
            set->bad_rows + set->silent_rows == bad_before) {
            set->source_count--;
            APPEND(doubtful->items, doubtful->count, path);
            good = true;
        }
    }
    names_free(&files);
    return good &&
           (set->source_count + doubtful->count > files_before ||
            FAIL_INPUT(error, "%s: no .csv or .scen file is under this folder, run folders aside",
                       folder));
}

static bool is_a_map(const CaseSet *set, const char *path) {
    bool found = false;
    for (size_t i = 0; !found && i < set->map_count; i++) {
        found = strcmp(path_base(path), path_base(set->maps[i].path)) == 0 &&
                path_same_file(path, set->maps[i].path);
    }
    return found;
}

bool case_set_read(CaseSet *set, char *const *paths, size_t count, const InputOptions *options,
                   Error *error) {
    *set = (CaseSet){.options = *options, .spool = file_scratch(error)};
    bool good = set->spool != NULL;
    Names doubtful = {0};
    for (size_t i = 0; good && i < count; i++) {
        good = path_is_folder(paths[i]) ? read_folder(set, paths[i], &doubtful, error)
                                        : read_source(set, paths[i], error);
    }
    for (size_t i = 0; good && i < doubtful.count; i++) {
        good = is_a_map(set, doubtful.items[i]) || read_source(set, doubtful.items[i], error);
    }
    names_free(&doubtful);
    if (good && set->bad_rows > 0) {
        const int64_t rows = set->bad_rows + set->silent_rows;
        return FAIL_INPUT(error, "%" PRId64 " bad row%s; nothing was run", rows, plural(rows));
    }
    return good && (fseek(set->spool, 0, SEEK_SET) == 0 || FAIL_WRITE(error, SCRATCH_NAME));
}

void case_set_free(CaseSet *set) {
    if (set->spool) {
        fclose(set->spool);
    }
    for (size_t i = 0; i < set->map_count; i++) {
        free(set->maps[i].problem);
    }
    free(set->sources);
    free(set->maps);
    free(set->rules);
    lookup_free(&set->map_lookup);
    lookup_free(&set->rule_lookup);
}

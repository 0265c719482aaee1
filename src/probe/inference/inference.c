#include "probe/inference/inference.h"

#include <stdlib.h>

#include "app/escape.h"
#include "app/lookup.h"
#include "app/memory.h"
#include "app/pattern.h"
#include "extend/functions/building.h"
#include "extend/functions/entry_files.h"
#include "probe/inference/calls.h"
#include "probe/inference/trials.h"

#define WHAT_IT_TAKES "a function that takes the grid and the two ends, and returns the path"

void inference_free(Inference *inference) {
    free(inference->rules);
    names_free(&inference->notes);
}

static void add_note(Inference *inference, const char *opening, const cJSON *names) {
    Text text = {0};
    for (const cJSON *name = names ? names->child : NULL; name; name = name->next) {
        text_format(&text, "%s%s%s", name == names->child ? opening : ", ",
                    name->valuestring ? name->valuestring : "", name->next ? "" : ".");
    }
    if (text.length > 0) {
        names_add(&inference->notes, text_string(&text));
    }
    text_free(&text);
}

static bool load(Inference *inference, Caller *caller, Error *error) {
    if (!caller_load(caller, &inference->function)) {
        *error = caller->failure;
        return false;
    }
    const char *interpreter = json_string(caller->loading, "interpreter");
    inference->function.interpreter = *interpreter ? intern(interpreter) : NULL;
    add_note(inference, "Stubbed, as absent or as it would open a window: ",
             json_get(caller->loading, "stubbed"));
    add_note(inference,
             "Supplied, as a contest site would: ", json_get(caller->loading, "supplied"));
    return true;
}

static void keep_rules(Inference *inference, const Trials *trials) {
    const RuleSet *set = &trials->rules;
    const Rule *best = &set->rules[trials->best.score.rule];
    APPEND(inference->rules, inference->rule_count, *best);
    for (const Rule *rule = set->rules; rule < set->rules + set->count; rule++) {
        if (rule != best && rules_move_alike(best, rule)) {
            APPEND(inference->rules, inference->rule_count, *rule);
        }
    }
}

// False if no trial fits.
static bool adopt_best(Inference *inference, Trials *trials) {
    if (trials->best.fit == FIT_OPEN_BOARDS && !inference->function.template &&
        !inference->function.convention.values[KEY_WALL]) {
        trials_drop_walls(trials);
    }
    if (trials->best.fit == FIT_NONE) {
        return false;
    }
    trials_confine(trials, &inference->function.convention);
    inference->function = trials->best.function;
    Convention *convention = &inference->function.convention;
    if (convention_says(convention, KEY_PART, "whole") ||
        convention_says(convention, KEY_PART, "printed")) {
        convention->values[KEY_PART] = NULL;
    }
    keep_rules(inference, trials);
    return true;
}

// Where the user has said all that the manual asks for, even answers that make no sense get their
// verdict.
static bool adopt_stated(Inference *inference, const Expectation *expected) {
    Function *function = &inference->function;
    const char **values = function->convention.values;
    const Inputs *inputs = &function->inputs;
    if (!function->template &&
        !(values[KEY_ANSWER] &&
          (values[KEY_POINTS] || !convention_wants_path(&function->convention)) &&
          (values[KEY_WALL] || !inputs->walls))) {
        return false;
    }
    const char *const usual[KEY_COUNT] = {
        [KEY_WALL] = "none",
        [KEY_FREE] = convention_says(&function->convention, KEY_WALL, "0") ? "1" : "0",
        [KEY_POINTS] = "row-col",
        [KEY_ORIGIN] = "0",
        [KEY_ANSWER] = "cost",
        [KEY_PATH] = convention_wants_path(&function->convention) ? "whole" : NULL,
        [KEY_BOARD] = inputs->width && inputs->height   ? "any"
                      : inputs->width || inputs->height ? "square"
                      : expected->board                 ? expected->board
                                                        : "8x8"};
    for (ConventionKey key = function->template ? KEY_ORIGIN : 0; key < KEY_COUNT; key++) {
        values[key] = values[key] ? values[key] : usual[key];
    }
    return true;
}

static void explain_failure(const Trials *trials, const char *name, Error *error) {
    error_set(error, STATUS_BAD_INPUT, "cannot tell how to call %s: ", name);
    if (trials->seen.was_declined ||
        (!trials->seen.has_returned && *trials->seen.first_failure.message)) {
        error_append(error,
                     trials->seen.was_declined ? "%s"
                                               : "no call that was tried worked; the first gave %s",
                     trials->seen.first_failure.message);
    } else if (!trials->seen.has_returned) {
        error_append(error, "its parameters are not a grid and two ends");
    } else if (!trials->seen.has_given_parts) {
        error_append(error, "on small open boards it neither returns nor prints a path or a cost; "
                            "if it paints its path, have it return the cells too");
    } else {
        error_append(error, "its answers on small boards are neither paths nor costs under any "
                            "reading; --reading states one");
    }
    if (trials->seen.was_declined || !trials->seen.has_returned) {
        return;
    }
    if (trials->seen.first_returned) {
        error_append(error, ".\nOne call returned %s", trials->seen.first_returned);
    }
    if (*trials->seen.first_failure.message) {
        error_append(error, ".\nOne call gave %s", trials->seen.first_failure.message);
    }
}

static void try_function(Trials *trials, const Function *stated, const Offer *offer,
                         const cJSON *offered, bool was_named) {
    const Calls calls = calls_of(offer, offered);
    for (size_t i = 0; i < calls.count; i++) {
        const Trial before = trials->best;
        Function function = *stated;
        function_set_call(&function, calls.items[i].text);
        trials_try(trials, &function, calls.items[i].only_resets);
        // Without walls, any heuristic would pass for a search.
        const Trial *best = &trials->best;
        const bool may_be_helper = best->fit > FIT_NONE && !best->function.inputs.walls &&
                                   !trials->rules.rules[best->score.rule].family->leaps;
        const bool may_be_chance = offered_rank(offered) == UNTELLING_RANK &&
                                   !convention_wants_path(&best->function.convention) &&
                                   !best->is_perfect;
        if (!was_named && (may_be_helper || may_be_chance)) {
            trials->best = before;
        }
    }
    free(calls.items);
}

static bool is_named(const cJSON *offered, const char *name) {
    return offered_name(offered) && (strcmp(offered_name(offered), name) == 0 ||
                                     strcmp(json_string(offered, "name"), name) == 0 ||
                                     strcmp(json_string(offered, "class"), name) == 0);
}

static void note_other_searches(Inference *inference, const Offer *offer, const cJSON *chosen) {
    cJSON *others = cJSON_CreateArray();
    const cJSON *each = NULL;
    cJSON_ArrayForEach(each, offer->functions) {
        if (each != chosen && offered_rank(each) <= LAST_RANK &&
            matches("a_?star|bfs|dfs|dijkstra|greedy|search", json_string(each, "name"))) {
            cJSON_AddItemToArray(others, json_text(offered_name(each)));
        }
    }
    add_note(inference, "Not checked, unless named as FILE:NAME: ", others);
    cJSON_Delete(others);
}

// The first function, by the rank of its name, that answers as a search does. Gives the one that it
// settled on, or else the likeliest.
static const cJSON *find_search(Trials *trials, const Function *stated, const Offer *offer) {
    const cJSON *chosen = NULL;
    Symptoms of_likeliest = {0};
    for (int32_t rank = 0; rank <= LAST_RANK + (stated->call != NULL); rank++) {
        const cJSON *each = NULL;
        cJSON_ArrayForEach(each, offer->functions) {
            if (trials->best.fit == FIT_WHOLE || offered_rank(each) != rank ||
                (stated->call && !is_named(each, stated->call))) {
                continue;
            }
            const char *before = trials->best.function.call;
            try_function(trials, stated, offer, each, stated->call != NULL);
            of_likeliest = chosen ? of_likeliest : trials->seen;
            chosen = !chosen || trials->best.function.call != before ? each : chosen;
        }
    }
    trials->seen = of_likeliest;
    return chosen;
}

static bool infer_call(Inference *inference, Trials *trials, const Offer *offer, Error *error) {
    const Function *stated = &inference->function;
    const cJSON *search = find_search(trials, stated, offer);
    const bool was_named = stated->call != NULL;
    if (search && adopt_best(inference, trials)) {
        if (!was_named) {
            note_other_searches(inference, offer, search);
        }
        return true;
    }
    if (!search || (!was_named && offered_rank(search) == UNTELLING_RANK &&
                    cJSON_GetArraySize(json_get(search, "parameters")) < 3)) {
        return was_named
                   ? FAIL_INPUT(error, "it has no function '%s' at its top level or in a class",
                                stated->call)
                   : FAIL_INPUT(error,
                                "it has no function that could be a search; put the search "
                                "in " WHAT_IT_TAKES
                                ", or use --template if it reads a case and prints the cost");
    }
    char *edit = format_string("%s:%s", stated->file, call_to_edit(offer, search));
    inference->edit = intern(edit);
    free(edit);
    explain_failure(trials, offered_name(search), error);
    if (!trials->seen.was_declined && matches("pygame|tkinter|turtle|canvas", offer->source)) {
        error_set(error, STATUS_BAD_INPUT,
                  "%s seems to be part of a visualiser, which paints its path; move the search "
                  "into " WHAT_IT_TAKES,
                  offered_name(search));
    }
    return false;
}

static bool infer_reading(Inference *inference, Trials *trials, bool needs_rule, Error *error) {
    Function *function = &inference->function;
    trials_try(trials, function, false);
    if (adopt_best(inference, trials)) {
        return true;
    }
    if (!trials->seen.was_declined && adopt_stated(inference, trials->expected)) {
        return !needs_rule ||
               FAIL_INPUT(error,
                          "its answers on small boards fit no rule%s%s; name the one that it "
                          "should follow with --moves",
                          *trials->seen.first_failure.message ? ", and on one, " : "",
                          trials->seen.first_failure.message);
    }
    char *edit = format_string("%s:%s", function->file, function->call);
    inference->edit = function->template ? NULL : intern(edit);
    free(edit);
    explain_failure(trials, "it so", error);
    return false;
}

static bool infer_in_file(Inference *inference, const Expectation *expected, bool needs_rule,
                          Error *error) {
    Function *function = &inference->function;
    Trials *trials = allocate(1, sizeof *trials);
    const bool has_call =
        function->template || (function->call && !matches("\\A[\\w$.]+\\z", function->call));
    if (has_call && !function->template) {
        function_set_call(function, function->call);
    }
    const bool has_size = function->inputs.width || function->inputs.height ||
                          function->convention.values[KEY_BOARD] || expected->board;
    const bool is_stated = !needs_rule && has_call &&
                           (function->template ? has_size && adopt_stated(inference, expected)
                                               : convention_is_complete(&function->convention));
    cJSON *description =
        is_stated || function->template ? NULL : caller_describe(&trials->caller, function);
    const Offer offer = {json_get(description, "functions"), json_string(description, "source"),
                         !function->template && is_python(function->file)};
    trials->expected = expected;
    trials->source = offer.source;
    rule_set_init(&trials->rules, expected->rule, offer.source);
    *error = trials->caller.failure;
    const bool good = (is_stated || ((description || function->template) &&
                                     (has_call ? infer_reading(inference, trials, needs_rule, error)
                                               : infer_call(inference, trials, &offer, error)))) &&
                      load(inference, &trials->caller, error);
    cJSON_Delete(description);
    trials_free(trials);
    free(trials);
    return good;
}

static bool check_template_reading(const Function *function, Error *error) {
    const Convention *convention = &function->convention;
    const bool has_other_key = convention->values[KEY_WALL] || convention->values[KEY_FREE] ||
                               convention->values[KEY_POINTS] || convention->values[KEY_PATH] ||
                               convention->values[KEY_PART];
    return (!has_other_key && !convention_wants_path(convention) && !function->call) ||
           FAIL_INPUT(error, "with --template it takes no call, and --reading takes only origin, "
                             "board, unit and answer=cost or cells");
}

bool infer(Inference *inference, const Expectation *expected, bool needs_rule, Error *error) {
    Function *function = &inference->function;
    if (function->template) {
        // The template and the patterns say what the number is.
        function->convention.values[KEY_ANSWER] = function->convention.values[KEY_ANSWER]
                                                      ? function->convention.values[KEY_ANSWER]
                                                      : "cost";
        function->command =
            check_template_reading(function, error) ? build_entry(function->source, error) : NULL;
        return function->command && infer_in_file(inference, expected, needs_rule, error);
    }
    Names files = {0};
    size_t leading = 0;
    bool good = false;
    const bool is_there = entry_files(function->source, &files, error);
    Names scripts = rank_scripts(&files, &leading);
    if (is_there) {
        error_set(error, STATUS_BAD_INPUT,
                  "it is neither Python (.py, .ipynb) nor JavaScript (.js, .mjs); a program that "
                  "reads a case and prints its cost takes --template");
    }
    const Function stated = *function;
    for (size_t i = 0; !good && i < scripts.count; i++) {
        Error failure;
        const char *edit = inference->edit;
        *function = stated;
        function->file = scripts.items[i];
        good = infer_in_file(inference, expected, needs_rule, &failure);
        *error = i == 0 || (!edit && inference->edit) ? failure : *error;
        inference->edit = edit ? edit : inference->edit;
    }
    names_free(&files);
    names_free(&scripts);
    error->status = STATUS_BAD_INPUT;
    return good;
}

static bool check_stated_board(const HuntLimits *limits, const Function *function, Error *error) {
    const Point size = limits->plane ? (Point){0, 0} : limits->least;
    const char *own = function->convention.values[KEY_BOARD];
    Shape only;
    const bool takes_it =
        convention_fixes_board(&function->convention, &only)
            ? only.width == size.x && only.height == size.y
            : size.x == size.y || !convention_says(&function->convention, KEY_BOARD, "square");
    return takes_it || !(limits->plane || point_equal(limits->least, limits->longest)) ||
           FAIL_INPUT(error, "the code is read as board=%s, and so cannot take the size in --board",
                      own);
}

bool confine_to_function(HuntLimits *limits, const Function *function, Error *error) {
    // Contest problems on the plane keep within this, and their solutions count on it.
    enum { PLANE_REACH = 75 };
    Shape only;
    if (!check_stated_board(limits, function, error)) {
        return false;
    }
    limits->walls &=
        function->inputs.walls && !convention_says(&function->convention, KEY_WALL, "none");
    limits->corners |= !function->inputs.ends;
    if (convention_says(&function->convention, KEY_BOARD, "square")) {
        limits_make_square(limits);
    }
    if (convention_fixes_board(&function->convention, &only) && !shape_is_plane(&only)) {
        limits->least = limits->most = limits->longest = limits->widest =
            (Point){only.width, only.height};
    } else if (convention_fixes_board(&function->convention, &only) && !limits->plane) {
        limits->plane = limits->reachable_only = true;
        limits->longest = (Point){PLANE_REACH, PLANE_REACH};
    }
    return true;
}

const char *solver_name_of(const char *path) {
    Text valid = {0};
    put_terminal(&valid, path_base(path));
    char *name = shorten(text_string(&valid), 45);
    for (char *each = name; (each = strpbrk(each, ",:= ")) != NULL;) {
        *each = '_';
    }
    valid.length = 0;
    text_format(&valid, strchr(name, '.') ? "%s" : "%s/", name);
    const char *kept = intern(text_string(&valid));
    free(name);
    text_free(&valid);
    return kept;
}

#include "probe/inference/calls.h"

#include <stdlib.h>

#include "app/lookup.h"
#include "app/memory.h"
#include "app/pattern.h"
#include "probe/inference/literals.h"

enum { MOST_PARAMETERS = 12 };

// A role is a letter: g grid, s start, t goal, a b and c d their coordinates, x y the goal's from
// the start, H W N the height, the width and a side, o a set of walls, z a heuristic or a callback,
// f a flag, u a step's cost, p some coordinate, ? unknown.
#define COORDINATE "_?(x|y|r|c|i|j|row|col|column)$"
#define START "(s|src|start|starting|source|begin|from|init|initial|origin|entrance|entry|k|knight)"
#define GOAL "(t|e|g|d|goal|end|ending|dest|destination|dst|target|finish|to|exit|final|stop)"
#define PLACE "_?(pos|position|point|node|cell|coords?|loc|location|state|square|tile)?$"
#define GRAPH "graph|grid|map|maze"
static const struct {
    char role;
    const char *pattern;
} roles_by_name[] = {
    {'H', "^((n|num|no|number|max|total)_?(of_?)?)?(rows|row_?count)$|^((grid|map|"
          "maze|board)_?)?height$|(?-i)^(ROW|R|H)$"},
    {'W', "^((n|num|no|number|max|total)_?(of_?)?)?(cols|columns|col_?count)$|^(("
          "grid|map|maze|board)_?)?width$|(?-i)^(COL|COLUMN|C|W|w)$"},
    {'N', "^(n|m|((grid|map|maze|board)_?)?(size|dim|dimension|side))$"},
    {'a', "^" START COORDINATE "|^(x|y|r|c|row|col)_?" START "$"},
    {'c', "^(?!dx$|dy$)" GOAL COORDINATE "|^(x|y|r|c|row|col)_?" GOAL "$"},
    {'p', "^(d?x|d?y|i|j|r|c|row|col)[012]?$"},
    {'s', "^(?!k$)" START PLACE},
    {'t', "^(?!g$|d$)" GOAL PLACE},
    {'g', "(grid|maze|matrix|board|map|mat|labyrinth)(_?(data|array|2d))?$|^(arr|"
          "array|world|field|terrain|level|cells|tiles)$"},
    {'o', "^(walls|obstacles|blocked|blocks|barriers)$"},
    {'z', "heuristic|^(h|h_?func|h_?fn|draw|callback|on_[a-z]+)$"},
    {'f', "diag|^(allow|use|with|show)_|^(verbose|show|debug|visuali[sz]e|animate)$"},
    {'u', "^((step|move)_?)?cost$|^weight$"}};

// The orders in which parameters come, the commonest first, less those that are known by name
// alone.
static const char *const signatures[] = {
    "gst",   "stg",   "sgt",   "gts",   "tsg",  "g",   "gabcd", "abcdg", "st",    "ts",
    "abcd",  "gs",    "sg",    "gt",    "gab",  "abg", "xy",    "",      "Nst",   "stN",
    "Nabcd", "abcdN", "gHWst", "gstHW", "gNst", "gN",  "gHW",   "HWst",  "HWabcd"};

typedef struct {
    const char *name;
    char role;
    bool is_optional;
    bool of_constructor;
} Slot;

// A function's parameters, and after them the file's variables that stand for some input.
typedef struct {
    const Offer *offer;
    const cJSON *function;
    Slot slots[2 * MOST_PARAMETERS];
    size_t parameters;
    size_t count;
} Slots;

// How the inputs are written.
typedef struct {
    const char *grid;
    const char *end; // with @ for the end's name
    bool swaps_sides;
    bool resets;
} Style;

const char *offered_name(const cJSON *function) {
    const char *owner = json_string(function, "class");
    char *name = format_string("%s%s%s", owner, *owner ? "." : "", json_string(function, "name"));
    const char *kept = *json_string(function, "name") ? intern(name) : NULL;
    free(name);
    return kept;
}

int32_t offered_rank(const cJSON *function) {
    static const char *const ranks[] = {"a_?star|a_?\\*|theta",
                                        ("shortest|dijkstra|bfs|breadth|min.*(step|move|dist|path|"
                                         "cost)|knight|ucs|uniform|jps|jump_?point"),
                                        "search|find|solve|path|route|plan|navigate"};
    const char *name = offered_name(function);
    const char *own = json_string(function, "name");
    if (!name ||
        matches(
            "heuristic|neighbou?r|reconstruct|manhattan$|euclid(ean)?$|(^|\\.)_*(main|test|demo|"
            "draw|plot|show|display|visuali[sz]e|render|animate|save|write|load|read|parse|"
            "setup|gen|create|make|build|init|random|reset|clear|delete|remove|is_|in_?bounds|"
            "valid|"
            "trace|h$|print(?!.*shortest))",
            own)) {
        return LAST_RANK + 1;
    }
    int32_t rank = 0;
    while (rank < (int32_t)COUNT_OF(ranks) && !matches(ranks[rank], name)) {
        rank++;
    }
    return matches("dfs|depth|greedy|best_?first", name)
               ? LAST_RANK
               : rank + matches("^_|util|helper|recurs", own);
}

static char role_by_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(roles_by_name); i++) {
        if (matches(roles_by_name[i].pattern, name)) {
            return roles_by_name[i].role;
        }
    }
    return '?';
}

// `row = [-1, 0, 0, 1]` is no size, and `START = "S"` no point.
static char role_of_variable(const char *name, const char *value) {
    const char role = role_by_name(name);
    const bool is_scalar = matches("\\A(-?[\\d.]+|'.*'|\".*\")\\s*([;,]|$)", value);
    if (is_literal_grid(value)) {
        return role == '?' || role == 'g' ? 'g' : '?';
    }
    const bool is_size = strchr("HWN", role) || (matches("^(h|r|c)$", name) && is_scalar);
    if (is_size) {
        return (char)(matches("\\A[[('\"{]", value) ? '?' : strchr("zp", role) ? 'N' : role);
    }
    return (char)(strchr("gsto", role) && !is_scalar ? role : '?');
}

static void add_parameters(Slots *slots, const char *key) {
    const cJSON *each = NULL;
    cJSON_ArrayForEach(each, json_get(slots->function, key)) {
        const char *name = json_string(each, "name");
        const Slot slot = {name, role_by_name(name), json_flag(each, "optional"),
                           strcmp(key, "constructor") == 0};
        if (slots->count < MOST_PARAMETERS && (!slot.is_optional || !strchr("?zpfu", slot.role))) {
            slots->slots[slots->count++] = slot;
        }
    }
}

static Slots slots_of(const Offer *offer, const cJSON *function) {
    Slots slots = {.offer = offer, .function = function};
    add_parameters(&slots, "constructor");
    add_parameters(&slots, "parameters");
    // JavaScript lets a call leave out the settings that come last.
    while (!offer->is_python && slots.count > 0 &&
           matches("^(opt|options|opts|settings|config)$", slots.slots[slots.count - 1].name)) {
        slots.count--;
    }
    slots.parameters = slots.count;
    const cJSON *each = NULL;
    cJSON_ArrayForEach(each, json_get(function, "variables")) {
        const char role =
            role_of_variable(each->string, each->valuestring ? each->valuestring : "");
        if (role != '?' && slots.count < COUNT_OF(slots.slots)) {
            slots.slots[slots.count++] = (Slot){.name = each->string, .role = role};
        }
    }
    return slots;
}

static bool has_role(const Slots *slots, size_t end, const char *roles) {
    bool found = false;
    for (size_t i = 0; i < end; i++) {
        found |= strchr(roles, slots->slots[i].role) != NULL;
    }
    return found;
}

// Gives each parameter the role that the signature has in its place. False if a name speaks against
// that.
static bool fit_signature(Slots *slots, const char *signature) {
    for (size_t i = 0; i < slots->parameters; i++) {
        char *role = &slots->slots[i].role;
        const char *earlier = slots->slots[i].of_constructor ? NULL : strchr("gst", *role);
        size_t constructed = 0;
        while (constructed < i && slots->slots[constructed].of_constructor) {
            constructed++;
        }
        if (strchr("HWNozfu", *role) ||
            (earlier && has_role(slots, constructed, (const char[]){*role, '\0'}))) {
            continue;
        }
        const bool fits = *signature && (*role == '?' || *role == *signature ||
                                         (*role == 'a' && *signature == 'b') ||
                                         (*role == 'p' && strchr("abcdxy", *signature)) ||
                                         (*role == 'c' && strchr("dxy", *signature)));
        if (!fits) {
            return false;
        }
        *role = *signature++;
    }
    return !*signature;
}

// Of two sides that are not told apart by name, the first is the number of rows.
static const char *side_of(const Slots *slots, size_t index, bool swaps) {
    const size_t first = index < slots->parameters ? 0 : slots->parameters;
    const size_t end = index < slots->parameters ? slots->parameters : slots->count;
    bool is_height = slots->slots[index].role == 'H';
    for (size_t i = index + 1; slots->slots[index].role == 'N' && i < end; i++) {
        is_height |= strchr("NW", slots->slots[i].role) != NULL;
    }
    for (size_t i = first; slots->slots[index].role == 'N' && i < index; i++) {
        is_height |= slots->slots[i].role == 'W';
    }
    return is_height != swaps ? "height" : "width";
}

static void put_value(Text *text, const Slots *slots, size_t index, const Style *style) {
    static const char coordinate_roles[] = "abcdxy";
    static const char *const coordinates[] = {
        "start[0]", "start[1]", "goal[0]", "goal[1]", "goal[0] - start[0]", "goal[1] - start[1]"};
    const char role = slots->slots[index].role;
    const bool python = slots->offer->is_python;
    if (role == 's' || role == 't') {
        for (const char *at = style->end; *at; at++) {
            text_put(text, *at != '@' ? (const char[]){*at, '\0'} : role == 's' ? "start" : "goal");
        }
    } else if (strchr(coordinate_roles, role)) {
        text_put(text, coordinates[strchr(coordinate_roles, role) - coordinate_roles]);
    } else if (role == 'f' || role == 'u') {
        text_put(text, role == 'u' ? "1" : python ? "False" : "false");
    } else {
        // No estimate is the one heuristic that is right under every rule.
        text_put(text, role == 'g'          ? style->grid
                       : role == 'o'        ? (python ? "set(walls)" : "walls")
                       : role == 'z'        ? (python ? "lambda *_: 0" : "() => 0")
                       : strchr("?p", role) ? slots->slots[index].name
                                            : side_of(slots, index, style->swaps_sides));
    }
}

static void put_arguments(Text *text, const Slots *slots, size_t first, size_t end,
                          const Style *style) {
    const bool python = slots->offer->is_python;
    const bool are_variables = end > slots->parameters;
    text_put(text, are_variables && !python ? "({" : "(");
    for (size_t i = first; i < end; i++) {
        text_put(text, i > first ? ", " : "");
        if (are_variables || (python && slots->slots[i].is_optional)) {
            text_format(text, python ? "%s=" : "%s: ", slots->slots[i].name);
        }
        put_value(text, slots, i, style);
    }
    text_put(text, are_variables && !python ? "})" : ")");
}

static const char *write_call(const Slots *slots, const Style *style) {
    const char *owner = json_string(slots->function, "class");
    Text text = {0};
    if (slots->count > slots->parameters || style->resets) {
        text_put(&text, "afresh");
        put_arguments(&text, slots, slots->parameters, slots->count, style);
        text_put(&text, slots->offer->is_python ? " or " : " || ");
    }
    size_t constructed = 0;
    while (constructed < slots->parameters && slots->slots[constructed].of_constructor) {
        constructed++;
    }
    if (*owner) {
        text_format(&text, "%s%s", slots->offer->is_python ? "" : "new ", owner);
        put_arguments(&text, slots, 0, constructed, style);
        text_char(&text, '.');
    }
    text_put(&text, json_string(slots->function, "name"));
    put_arguments(&text, slots, constructed, slots->parameters, style);
    const char *call = intern(text_string(&text));
    text_free(&text);
    return call;
}

static Names grid_forms(const Slots *slots) {
    const Offer *offer = slots->offer;
    Names forms = {0};
    Names marks = {0};
    if (!has_role(slots, slots->count, "tcx")) {
        marks = literal_end_marks(offer->source);
    }
    for (size_t i = 0; i < marks.count; i++) {
        names_take(&forms, format_string("with_ends(grid, %s)", marks.items[i]));
    }
    names_free(&marks);
    names_add(&forms, "grid");
    if (offer->is_python && matches("numpy|\\bnp\\.|\\.shape\\b", offer->source)) {
        names_add(&forms, "numpy.array(grid)");
    }
    if (has_walled_grid(offer->source)) {
        names_add(&forms, "walled(grid)");
    }
    return forms;
}

static Names end_forms(const Offer *offer) {
    static const char *const python[] = {"@", "list(@)", NULL};
    static const char *const javascript[] = {
        "@", "{x: @[0], y: @[1]}", "{row: @[0], col: @[1]}", "{r: @[0], c: @[1]}", "@.join()",
        NULL};
    Names forms = {0};
    for (const char *const *form = offer->is_python ? python : javascript; *form; form++) {
        names_add(&forms, *form);
    }
    const cJSON *each = NULL;
    cJSON_ArrayForEach(each, offer->functions) {
        const char *first =
            json_string(cJSON_GetArrayItem(json_get(each, "constructor"), 0), "name");
        const bool takes_pair = matches("^(pos|position|point|coords?)$", first);
        if (!offered_name(each) && (takes_pair || matches("^" COORDINATE, first))) {
            names_take(&forms,
                       format_string("%s%s(%s)", offer->is_python ? "" : "new ",
                                     json_string(each, "class"), takes_pair ? "@" : "@[0], @[1]"));
        }
    }
    return forms;
}

static void add_call(Calls *calls, const Slots *slots, const Style *style) {
    const char *text = write_call(slots, style);
    for (size_t i = 0; i < calls->count; i++) {
        if (calls->items[i].text == text) {
            return;
        }
    }
    APPEND(calls->items, calls->count, (Call){text, style->resets});
}

static void add_styles(Calls *calls, const Slots *slots, bool resets) {
    Names grids = grid_forms(slots);
    Names ends = end_forms(slots->offer);
    for (size_t grid = 0; grid < grids.count; grid++) {
        for (size_t end = 0; end < ends.count; end++) {
            add_call(calls, slots, &(Style){grids.items[grid], ends.items[end], false, resets});
            add_call(calls, slots, &(Style){grids.items[grid], ends.items[end], true, resets});
        }
    }
    names_free(&grids);
    names_free(&ends);
}

// A new instance of the class that holds the board. Its constructor may take only the size.
static const char *write_instance(const Offer *offer, const cJSON *owner) {
    const Slots slots = slots_of(offer, owner);
    const bool is_told = has_role(&slots, slots.parameters, "go?");
    Match field = {0};
    const bool has_field =
        !is_told &&
        pattern_next(pattern_of("(?:self|this)\\.(walls|obstacles|blocked|barriers)\\b[^=\\n]*="),
                     offer->source, strlen(offer->source), &field);
    Text text = {0};
    text_format(&text, "%s%s%s", has_field ? "with_fields(" : "", offer->is_python ? "" : "new ",
                json_string(owner, "class"));
    if (has_field || has_role(&slots, slots.parameters, "goHWN")) {
        put_arguments(&text, &slots, 0, slots.parameters, &(Style){"grid", "@", false, false});
    } else {
        text_put(&text, "(grid)");
    }
    if (has_field) {
        text_format(&text, offer->is_python ? ", %s=walls)" : ", {%s: walls})",
                    match_group(&field, offer->source));
    }
    const char *instance = intern(text_string(&text));
    text_free(&text);
    return instance;
}

// By the parameters' names alone. `owner` may be NULL.
static const char *write_named_call(const Offer *offer, const cJSON *function, const cJSON *owner) {
    Slots slots = slots_of(offer, function);
    for (size_t i = 0; i < slots.parameters; i++) {
        Slot *slot = &slots.slots[i];
        if (owner && !slot->of_constructor && matches(GRAPH, slot->name)) {
            *slot = (Slot){.name = write_instance(offer, owner), .role = '?'};
        } else if (i > 0 && slot->role == slot[-1].role && strchr("ac", slot->role)) {
            slot->role++;
        }
    }
    return write_call(&slots, &(Style){"grid", "@", false, false});
}

// The last, as a subclass comes after its base. NULL if there is none.
static const cJSON *find_graph_class(const Offer *offer) {
    const cJSON *found = NULL;
    const cJSON *each = NULL;
    cJSON_ArrayForEach(each, offer->functions) {
        found = !offered_name(each) && matches(GRAPH, json_string(each, "class")) ? each : found;
    }
    return found;
}

const char *call_to_edit(const Offer *offer, const cJSON *function) {
    return write_named_call(offer, function, find_graph_class(offer));
}

Calls calls_of(const Offer *offer, const cJSON *function) {
    const Slots named = slots_of(offer, function);
    const bool has_state = cJSON_GetArraySize(json_get(function, "variables")) > 0 ||
                           matches("^\\s*def .*=\\s*(\\[|{|set\\()", offer->source);
    Calls calls = {0};
    for (int32_t resets = 0; resets < (has_state ? 2 : 1); resets++) {
        for (size_t i = 0; i < COUNT_OF(signatures); i++) {
            Slots slots = named;
            if (fit_signature(&slots, signatures[i]) && has_role(&slots, slots.count, "gtcx") &&
                !(has_role(&slots, slots.count, "x") && has_role(&slots, slots.count, "g"))) {
                add_styles(&calls, &slots, resets);
            }
        }
    }
    const char *with_graph = call_to_edit(offer, function);
    if (with_graph != write_named_call(offer, function, NULL)) {
        APPEND(calls.items, calls.count, (Call){with_graph, false});
    }
    return calls;
}

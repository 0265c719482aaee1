#include "run/hints.h"

#include "app/memory.h"

#include <stdlib.h>

enum { MOST_CAUSES_SHOWN = 3, MOST_EXPANSIONS = 1000000 };

// Bits: how an answer's path is mended, or its board read.
enum {
    REVERSE = 1,
    ADD_START = 2,
    ADD_GOAL = 4,
    SWAP_POINTS = 8,
    SWAP_BOARD = 16,
    COUNT_FROM_ONE = 32,
    DROP_COSTS = 64,
    LEAVE_GRID = 128 // no change, but a sign
};

// Rules in one group are mistaken for each other.
typedef enum { NO_GROUP, SQUARES, HEXAGONS, KNIGHTS } RuleGroup;

typedef struct {
    const char *cause;
    uint32_t changes;
    RuleGroup group;
    const char *family; // takes the place of another in its group
    const char *option; // follows the rule's own
} Mistake;

#define FAMILY(group, name) \
    { "it follows the rule " name, 0, group, name, NULL }
#define OPTION(text) \
    { "it counts costs as under " text, 0, NO_GROUP, NULL, text }

#define ANGLE_OPTION(text) \
    { "it follows the rule with " text, 0, NO_GROUP, NULL, text }

// The likelier come first.
static const Mistake readings[] = {
    {"its paths leave the grid's moves, so try --moves any-angle", .changes = LEAVE_GRID},
    {"the path is reversed", .changes = REVERSE},
    {"the path lacks its start", .changes = ADD_START},
    {"the path lacks its goal", .changes = ADD_GOAL},
    {"the path lacks both its start and its goal", .changes = ADD_START | ADD_GOAL},
    {"the path is reversed, and lacks its start", .changes = REVERSE | ADD_START},
    {"the path has x and y swapped", .changes = SWAP_POINTS},
    {"it reads the board with x and y swapped", .changes = SWAP_BOARD},
    {"the path counts from 1", .changes = COUNT_FROM_ONE},
    {"it ignores the costs", .changes = DROP_COSTS},
    OPTION("charge=enter"),
    OPTION("charge=mean"),
    OPTION("charge=mean4"),
    FAMILY(SQUARES, "octile"),
    FAMILY(SQUARES, "octile-cut"),
    FAMILY(SQUARES, "octile-squeeze"),
    OPTION("diagonal=1.414213562"),
    OPTION("diagonal=1.41"),
    OPTION("diagonal=1.4"),
    OPTION("diagonal=1.5"),
    OPTION("diagonal=1"),
    OPTION("diagonal=2"),
    FAMILY(SQUARES, "grid4"),
    FAMILY(SQUARES, "king"),
    FAMILY(SQUARES, "octile-10-14"),
    FAMILY(HEXAGONS, "hex"),
    FAMILY(HEXAGONS, "hex-odd-r"),
    FAMILY(HEXAGONS, "hex-even-r"),
    FAMILY(HEXAGONS, "hex-odd-q"),
    FAMILY(HEXAGONS, "hex-even-q"),
    FAMILY(KNIGHTS, "knight"),
    FAMILY(KNIGHTS, "horse"),
    ANGLE_OPTION("squeeze=yes"),
    ANGLE_OPTION("ends=corner"),
    ANGLE_OPTION("ends=centre"),
    ANGLE_OPTION("squeeze=no"),
    ANGLE_OPTION("ends=corner:squeeze=yes"),
    ANGLE_OPTION("ends=centre:squeeze=yes"),
};

_Static_assert(COUNT_OF(readings) <= 64, "each reading has a bit");

const Hints hint_to_try_any_angle = 1;

static RuleGroup group_of(const char *family) {
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        if (readings[i].family && strcmp(readings[i].family, family) == 0) {
            return readings[i].group;
        }
    }
    return NO_GROUP;
}

// False if the reading does not apply to this rule.
static bool change_rule(const Mistake *reading, const RuleName *name, Rule *rule) {
    if (reading->family && reading->group != group_of(name->family)) {
        return false;
    }
    char *text = format_string("%s%s%s%s", reading->family ? reading->family : name->family,
                               name->text + strlen(name->family), reading->option ? ":" : "",
                               reading->option ? reading->option : "");
    const bool applies = rule_parse(text, rule, &(Error){0}) &&
                         (!reading->option || strcmp(rule->name.text, name->text) != 0);
    free(text);
    return applies;
}

static Board *change_board(uint32_t changes, Board *board) {
    if (!(changes & (SWAP_BOARD | DROP_COSTS))) {
        return board_retain(board);
    }
    const bool swaps = changes & SWAP_BOARD;
    const int32_t width = swaps ? board->shape.height : board->shape.width;
    const int32_t height = swaps ? board->shape.width : board->shape.height;
    const size_t area = board->walls ? (size_t)width * (size_t)height : 0;
    uint8_t *walls = board->walls ? allocate(area, 1) : NULL;
    double *costs = board->costs && swaps ? allocate(area, sizeof *costs) : NULL;
    for (size_t cell = 0; walls && cell < area; cell++) {
        const size_t from =
            swaps ? cell % (size_t)width * (size_t)height + cell / (size_t)width : cell;
        walls[cell] = board->walls[from];
        if (costs) {
            costs[cell] = board->costs[from];
        }
    }
    return require_memory(board_create_with_costs(width, height, walls, costs));
}

static Path change_path(uint32_t changes, const Task *task, Path path, PathStore *store) {
    const double origin = changes & COUNT_FROM_ONE ? 1 : 0;
    if (changes & ADD_START) {
        path_store_add(store, (RealPoint){task->start.x, task->start.y});
    }
    for (size_t i = 0; i < path.length; i++) {
        const RealPoint point = path_point(path, changes & REVERSE ? path.length - 1 - i : i);
        path_store_add(store, changes & SWAP_POINTS
                                  ? (RealPoint){point.y, point.x}
                                  : (RealPoint){point.x - origin, point.y - origin});
    }
    if (changes & ADD_GOAL) {
        path_store_add(store, (RealPoint){task->goal.x, task->goal.y});
    }
    return path_store_view(store);
}

static bool leaves_grid(const Task *task, Path path) {
    bool leaves = false;
    for (size_t i = 1; i < path.length; i++) {
        const double across = fabs(path_point(path, i).x - path_point(path, i - 1).x);
        const double down = fabs(path_point(path, i).y - path_point(path, i - 1).y);
        leaves |= across != 0 && down != 0 && across != down;
    }
    return leaves && group_of(task->graph->rule.name.family) == SQUARES;
}

// A path does not lack an end that it has.
static bool can_lack_ends(uint32_t changes, const Task *task, Path path) {
    const bool reverses = changes & REVERSE;
    return path.length == 0 ||
           (!(changes & ADD_START &&
              point_equal(path.points[reverses ? path.length - 1 : 0], task->start)) &&
            !(changes & ADD_GOAL && point_equal(path.points[path.length - 1], task->goal)));
}

// The path is walked before the truth is sought, since most readings fail there.
static bool is_right(Judge *judge, const Query *query, const Answer *answer, double promise) {
    Judgement judgement;
    Truth truth = {.source = TRUTH_UNKNOWN};
    judge_answer(judge, query, &truth, answer, promise, &judgement);
    if (judgement.blame != BLAME_NOBODY ||
        judge_find_truth(judge, query, &truth, NULL, &(Error){0}) != BLAME_NOBODY) {
        return false;
    }
    judge_answer(judge, query, &truth, answer, promise, &judgement);
    return judgement.blame == BLAME_NOBODY;
}

static bool explains(const Mistake *reading, Judge *judge, const Task *task, const Answer *answer,
                     double promise) {
    if (reading->changes & LEAVE_GRID) {
        return leaves_grid(task, answer->path);
    }
    Rule rule;
    if (!change_rule(reading, &task->graph->rule.name, &rule) ||
        !can_lack_ends(reading->changes, task, answer->path)) {
        return false;
    }
    const Query query = {change_board(reading->changes, query_of(task).board), &rule.name,
                         task->start, task->goal};
    PathStore store = {0};
    Answer mended = *answer;
    mended.path = change_path(reading->changes, task, answer->path, &store);
    // An empty list is read as no path, but is also all that lies between two neighbours.
    if (answer->outcome == OUTCOME_NO_PATH && !answer->lacks_list && mended.path.length == 2) {
        mended.outcome = OUTCOME_PATH;
        mended.lenient = false;
    }
    const Shape *shape = &query.board->shape;
    const bool right = shape_contains(shape, task->start.x, task->start.y) &&
                       shape_contains(shape, task->goal.x, task->goal.y) &&
                       rule_check_costs(&rule, shape, &(Error){0}) &&
                       is_right(judge, &query, &mended, promise);
    path_store_free(&store);
    board_release(query.board);
    return right;
}

Hints hints_explaining(CaseRunner *runner, size_t solver, const Task *task, const Answer *answer,
                       Hints possible) {
    const Extension *extension = runner->solvers->entries[solver].extension;
    const bool has_answer = answer->outcome == OUTCOME_PATH || answer->outcome == OUTCOME_COST ||
                            answer->outcome == OUTCOME_NO_PATH;
    if (!extension || !extension->algorithm || !has_answer || possible == 0) {
        return 0;
    }
    Judge *judge = allocate(1, sizeof *judge);
    judge->limits = (Limits){.expansions = MOST_EXPANSIONS, .memory = runner->checks.limits.memory};
    const Solver *own = &runner->solvers->entries[solver].solver;
    const double promise = runner->checks.strict || !rule_is_any_angle(&task->graph->rule)
                               ? PROMISE_OPTIMAL
                               : promise_for_answer(own, runner->states[solver].promise, answer);
    Hints hints = 0;
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        hints |= possible >> i & 1 && explains(&readings[i], judge, task, answer, promise)
                     ? UINT64_C(1) << i
                     : 0;
    }
    judge_free(judge);
    free(judge);
    return hints;
}

bool hint_rule(Hints hint, const RuleName *name, Rule *rule) {
    const Mistake *reading = &readings[__builtin_ctzll(hint)];
    return (reading->family || reading->option) && change_rule(reading, name, rule);
}

Names hint_causes(Hints hints) {
    Names causes = {0};
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        if (hints >> i & 1) {
            names_add(&causes, readings[i].cause);
        }
    }
    return causes;
}

void put_causes(Text *text, const char *opening, const Names *causes) {
    const size_t shown = LEAST(causes->count, MOST_CAUSES_SHOWN);
    for (size_t i = 0; i < shown; i++) {
        text_format(text, "%s%s%s", i > 0 ? "; or " : opening, causes->items[i],
                    i + 1 == shown ? "." : "");
    }
}

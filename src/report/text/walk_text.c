// The case files that `gen walk` prints. Each walk starts on an open board, and its changes are
// what the robot learns.
#include "app/console.h"
#include "base/lines.h"
#include "input/case.h"
#include "input/generate.h"
#include "report/text/case_text.h"
#include "run/robot.h"
#include "store/fields.h"

enum { MOST_MISSES = 100000, FLUSH_BYTES = 1 << 16, ROOM_FOR_CELLS = 1000 };

typedef struct {
    const CaseRecipe *recipe;
    Judge judge;
    Text output;
} Printer;

static bool find_truth(Printer *printer, Board *board, Point start, Point goal, Truth *truth,
                       Error *error) {
    const Query query = {board, &printer->recipe->graph->rule.name, start, goal};
    const Blame blame = judge_find_truth(&printer->judge, &query, truth, NULL, error);
    error->status = blame == BLAME_PATHRACE ? STATUS_CHECK_FAILED : STATUS_UNFINISHED;
    return blame == BLAME_NOBODY;
}

static bool put_step(Printer *printer, const Robot *robot, OwnBoard *judged, bool follows,
                     Error *error) {
    const CaseRecipe *recipe = printer->recipe;
    const Changes changes = changes_in(&robot->learnt);
    const int32_t origin = recipe->origin;
    Text *output = &printer->output;
    const size_t length_before = output->length;
    text_format(output, "%s,%d,%d,%d,%d,%d,%d,%d,%s", recipe->graph->rule.name.text,
                robot->world->shape.width, robot->world->shape.height, robot->at.x + origin,
                robot->at.y + origin, robot->goal.x + origin, robot->goal.y + origin, follows,
                changes.count > 0 ? "\"" : "");
    put_changes(output, changes, origin);
    text_put(output, changes.count > 0 ? "\"" : "");
    if (output->length - length_before + ROOM_FOR_CELLS > MAX_LINE_BYTES) {
        return FAIL_INPUT(error,
                          "pathrace: the changes of one step pass the limit of %d bytes for a "
                          "line; lower --sight or --flips",
                          MAX_LINE_BYTES);
    }
    if (recipe->with_expected) {
        Truth truth;
        if (!own_board_change(judged, &printer->judge, changes)) {
            return FAIL_UNFINISHED(error, "pathrace: out of memory");
        }
        if (!find_truth(printer, judged->board, robot->at, robot->goal, &truth, error)) {
            return false;
        }
        text_put(output, truth.reachable ? "," : ",none");
        put_ticks(output, truth.ticks);
    }
    text_char(output, '\n');
    if (output->length > FLUSH_BYTES) {
        print_text(output);
    }
    return true;
}

static bool put_walk(Printer *printer, const WalkRecipe *walk, Random *random, Error *error) {
    const Shape *shape = &printer->recipe->graph->board->shape;
    OwnBoard judged = {0};
    Robot robot;
    robot_init(&robot, printer->recipe->graph, walk->start, walk->goal, walk->sight);
    bool good =
        (own_board_begin(&judged,
                         &(Board){.shape = {.width = shape->width, .height = shape->height}}) ||
         FAIL_UNFINISHED(error, "pathrace: out of memory")) &&
        put_step(printer, &robot, &judged, false, error);
    while (good && !ferror(stdout) && robot_step(&robot, walk->flips, random)) {
        good = put_step(printer, &robot, &judged, true, error);
    }
    robot_free(&robot);
    own_board_free(&judged);
    return good;
}

static bool choose_ends(Printer *printer, WalkRecipe *walk, Random *random, Error *error) {
    Board *board = printer->recipe->graph->board;
    for (int32_t misses = 0; misses < MOST_MISSES; misses++) {
        Truth truth = {.reachable = true};
        walk->start = random_free_point(board, random);
        walk->goal = random_free_point(board, random);
        if (printer->recipe->reachable_only &&
            !find_truth(printer, board, walk->start, walk->goal, &truth, error)) {
            return false;
        }
        if (truth.reachable) {
            return true;
        }
    }
    return FAIL_INPUT(error, "pathrace: --reachable: %d random walks in a row had no path",
                      MOST_MISSES);
}

bool print_walks(const CaseRecipe *recipe, const WalkRecipe *walks, Random *random, Error *error) {
    if (!board_has_free_cell(recipe->graph->board)) {
        return FAIL_INPUT(error, "pathrace: the map has no free cell");
    }
    Printer printer = {.recipe = recipe, .judge = {.limits = limits_default()}};
    if (recipe->with_header) {
        text_format(&printer.output,
                    "moves,width,height,start_x,start_y,goal_x,goal_y,follows,changes%s\n",
                    recipe->with_expected ? ",expected" : "");
    }
    bool good = true;
    for (int64_t made = 0; good && made < (walks->has_ends ? 1 : recipe->count) && !ferror(stdout);
         made++) {
        WalkRecipe walk = *walks;
        good = (walk.has_ends || choose_ends(&printer, &walk, random, error)) &&
               put_walk(&printer, &walk, random, error);
    }
    if (good) {
        print_text(&printer.output);
    }
    judge_free(&printer.judge);
    text_free(&printer.output);
    return good;
}

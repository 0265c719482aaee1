#include "run/robot.h"

#include <stdlib.h>

#include "app/memory.h"

enum { MOST_TRIES = 1000, STEPS_PER_CELL = 4 };

static void make(Board *board, Changes changes) {
    if (!board_change(board, changes)) {
        out_of_memory();
    }
}

static void learn(Robot *robot, Point cell) {
    const int64_t number = (int64_t)cell.y * robot->world->shape.width + cell.x;
    const double cost = board_cell(robot->world, number);
    if (cost != board_cell(robot->known->board, number)) {
        change_list_add_cell(&robot->learnt, cell, cost);
        make(robot->known->board, (Changes){&(Change){cell, cell, cost}, 1});
    }
}

static void look_around(Robot *robot) {
    const Bounds seen = bounds_near(&robot->world->shape, (Bounds){robot->at, robot->at},
                                    (Point){0, 0}, robot->sight);
    for (Point cell = seen.low; cell.y <= seen.high.y; cell.y++) {
        for (cell.x = seen.low.x; cell.x <= seen.high.x; cell.x++) {
            learn(robot, cell);
        }
    }
}

void robot_init(Robot *robot, const Graph *world, Point start, Point goal, int32_t sight) {
    const Shape *shape = &world->board->shape;
    Board *known = require_memory(board_create(shape->width, shape->height, NULL));
    make(known, (Changes){0});
    // Cells that flip could keep it walking for ever.
    *robot = (Robot){require_memory(board_copy_to_change(world->board)),
                     require_memory(graph_create(known, &world->rule)),
                     start,
                     goal,
                     sight,
                     STEPS_PER_CELL * shape_area(shape),
                     .solver = solver_plain(&algorithm_astar)};
    board_release(known);
    searcher_init(&robot->searcher, &robot->workspace, &robot->solver, limits_default());
    look_around(robot);
}

// It opens a wall that the robot knows of as often as it closes a free cell, where it finds one.
static void flip_a_cell(Robot *robot, Random *random) {
    const Board *known = robot->known->board;
    const bool prefers_wall = random_percent(random, 50);
    for (int32_t tries = 0; tries < 2 * MOST_TRIES; tries++) {
        const int64_t number = (int64_t)random_below(random, (uint64_t)shape_area(&known->shape));
        const Point cell = board_point(known, number);
        const bool is_wall = board_cell(known, number) == 0;
        if ((is_wall == prefers_wall || tries >= MOST_TRIES) && !point_equal(cell, robot->at) &&
            !point_equal(cell, robot->goal)) {
            make(robot->world, (Changes){&(Change){cell, cell, is_wall}, 1});
            learn(robot, cell);
            return;
        }
    }
}

bool robot_step(Robot *robot, int64_t flips, Random *random) {
    const Answer *answer = searcher_solve(&robot->searcher, robot->known, robot->at, robot->goal);
    if (answer->outcome == OUTCOME_LIMIT) {
        out_of_memory();
    }
    if (answer->path.length < 3 || robot->steps_left-- == 0) {
        return false;
    }
    robot->at = answer->path.points[1];
    robot->learnt.count = 0;
    for (int64_t flip = 0; flip < flips; flip++) {
        flip_a_cell(robot, random);
    }
    look_around(robot);
    return true;
}

void robot_free(Robot *robot) {
    searcher_free(&robot->searcher);
    workspace_free(&robot->workspace);
    graph_release(robot->known);
    board_release(robot->world);
    free(robot->learnt.items);
}

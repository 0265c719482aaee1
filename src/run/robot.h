// The classic experiment: a robot takes the cells that it has not seen for free, and plans again at
// each step along a best path.
#ifndef PATHRACE_RUN_ROBOT_H
#define PATHRACE_RUN_ROBOT_H

#include "base/random.h"
#include "input/change_list.h"
#include "solver/searcher.h"

// It must stay where it is until robot_free.
typedef struct {
    Board *world;
    Graph *known;
    Point at;
    Point goal;
    int32_t sight; // along each axis; walls hide nothing
    int64_t steps_left;
    ChangeList learnt; // since it last planned
    Solver solver;
    Workspace workspace;
    Searcher searcher;
} Robot;

// It looks around at once.
void robot_init(Robot *robot, const Graph *world, Point start, Point goal, int32_t sight);
// Takes a step, opens or closes that many cells anywhere, and looks around. The robot hears of
// those cells at once. False if the step would reach the goal, or it knows of no path.
bool robot_step(Robot *robot, int64_t flips, Random *random);
void robot_free(Robot *robot);

#endif

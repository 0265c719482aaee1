// All that it takes to show one answer later: its facts, a picture, and a command that repeats it.
#ifndef PATHRACE_RUN_EXHIBIT_H
#define PATHRACE_RUN_EXHIBIT_H

#include "run/referee.h"
#include "store/row.h"
#include "support/json.h"

typedef struct {
    const Task *task;
    const Truth *truth;
    const Entrant *entrant; // NULL where the case itself is at fault
    const Ruling *ruling;   // likewise
    const char *reason;
    const char *map_path; // NULL unless the board came from a file
    const char *options;  // the run's options that `solve` needs too, each after a space
} Scene;

void put_solve_command(Text *text, const Scene *scene);
// It searches for an optimal path to draw, which ends the life of the ruling's answer.
cJSON *exhibit_create(Referee *referee, const Scene *scene, const CaseFacts *facts);
// A copy that outlives the answer. The caller frees its points.
Path path_copy(Path path);

#endif

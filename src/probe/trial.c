#include "probe/trial.h"

#include "support/memory.h"

#include <stdlib.h>

const char *const kind_names[] = {"ordinary", "unreachable", "start = goal"};

Trial trial_of(const Task *tasks, size_t count) {
    const Trial trial = {allocate(count, sizeof(Task)), count};
    for (size_t i = 0; i < count; i++) {
        trial.tasks[i] = tasks[i];
        graph_retain(tasks[i].graph);
    }
    return trial;
}

void trial_free(Trial *trial) {
    for (size_t i = 0; i < trial->count; i++) {
        graph_release(trial->tasks[i].graph);
    }
    free(trial->tasks);
    *trial = (Trial){0};
}

Graph *graph_of_walls(const Rule *rule, int32_t width, int32_t height, uint8_t *walls) {
    Board *board = require_memory(board_create(width, height, walls));
    Graph *graph = require_memory(graph_create(board, rule));
    board_release(board);
    return graph;
}

Kind examiner_classify(Examiner *examiner, const Task *task) {
    const Confines *confines = examiner->confines;
    if (!confines->blocked_ends &&
        !board_ends_are_free(task->graph->board, task->start, task->goal)) {
        return KIND_COUNT;
    }
    referee_find_truth(&examiner->referee, task, &examiner->finding);
    if (examiner->finding.faulty) {
        return KIND_COUNT;
    }
    if (!examiner->finding.truth.reachable) {
        return confines->reachable_only ? KIND_COUNT : KIND_UNREACHABLE;
    }
    return point_equal(task->start, task->goal) ? KIND_SAME_ENDS : KIND_ORDINARY;
}

bool examiner_ask(Examiner *examiner, const Task *task) {
    referee_try(&examiner->referee, examiner->entrant, task, &examiner->finding, &examiner->ruling);
    return examiner->ruling.judgement.failed;
}

bool examiner_replay(Examiner *examiner, const Trial *trial, Kind kind, bool afresh) {
    if (examiner_classify(examiner, &trial->tasks[trial->count - 1]) != kind) {
        return false;
    }
    if (afresh) {
        referee_restart(&examiner->referee, examiner->entrant);
    }
    bool failed = false;
    for (size_t i = 0; i < trial->count; i++) {
        if (trial->count > 1 && examiner_classify(examiner, &trial->tasks[i]) == KIND_COUNT) {
            return false;
        }
        failed = examiner_ask(examiner, &trial->tasks[i]);
    }
    return failed;
}

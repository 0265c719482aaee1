#include "run/exhibit.h"

#include "store/picture.h"
#include "support/escape.h"
#include "support/grid_text.h"
#include "support/memory.h"

#include <errno.h>
#include <stdlib.h>

enum { MOST_SIDE = 128 };

Path path_copy(Path path) {
    Point *points = allocate(path.length, sizeof *points);
    for (size_t i = 0; i < path.length; i++) {
        points[i] = path.points[i];
    }
    return (Path){points, path.length};
}

void put_solve_command(Text *text, const Scene *scene) {
    const Task *task = scene->task;
    const Board *board = task->graph->board;
    put_shell(text, program_invocation_name);
    text_format(text, " solve --moves %s ", task->graph->rule.name);
    if (scene->map_path) {
        text_put(text, "--map ");
        put_shell(text, scene->map_path);
    } else if (board->walls) {
        text_put(text, "--grid '");
        put_grid(text, board, "/");
        text_char(text, '\'');
    } else {
        char name[BOARD_NAME_SIZE];
        shape_name(&board->shape, name);
        text_format(text, "--board %s", name);
    }
    text_format(text, " --from %d,%d --to %d,%d", task->start.x, task->start.y, task->goal.x,
                task->goal.y);
    if (scene->entrant) {
        text_put(text, " --solver ");
        put_shell(text, scene->entrant->solver.name);
        if (scene->entrant->option) {
            text_format(text, " %s", scene->entrant->option);
        }
    }
    text_put(text, scene->options);
}

static cJSON *draw(Referee *referee, const Scene *scene) {
    const Task *task = scene->task;
    const Board *board = task->graph->board;
    const Path path = path_copy(scene->ruling ? scene->ruling->answer->path : (Path){0});
    const Path optimal = referee_optimal_path(referee, task, scene->truth);
    Bounds bounds = bounds_of_ends(task->start, task->goal);
    bounds_include(&bounds, path);
    bounds_include(&bounds, optimal);
    const Frame frame = frame_around(&board->shape, bounds, MOST_SIDE);
    char *squares = frame_squares(&frame, board);
    cJSON *picture = picture_create(&frame, squares, &task->graph->rule, task->start, task->goal);
    picture_add_path(picture, "path", path);
    picture_add_path(picture, "optimal_path", optimal);
    free(squares);
    free((Point *)path.points);
    return picture;
}

cJSON *exhibit_create(Referee *referee, const Scene *scene, const CaseFacts *facts) {
    cJSON *exhibit = cJSON_CreateObject();
    json_add_text(exhibit, "source", facts->source);
    json_add_integer(exhibit, "line", facts->line);
    json_add_text(exhibit, "id", facts->id);
    json_add_text(exhibit, "moves", facts->moves);
    json_add_text(exhibit, "board", facts->board);
    json_add_text(exhibit, "verdict",
                  scene->ruling ? verdict_names[scene->ruling->judgement.verdict] : "");
    json_add_text(exhibit, "reason", scene->reason);
    Text command = {0};
    put_solve_command(&command, scene);
    json_add_text(exhibit, "command", text_string(&command));
    text_free(&command);
    cJSON_AddItemToObject(exhibit, "picture", draw(referee, scene));
    return exhibit;
}

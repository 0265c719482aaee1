#include "store/failures.h"

#include "store/folder.h"
#include "store/row.h"
#include "support/escape.h"
#include "support/grid_text.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_INLINE_CELLS = 4096 };

const char failures_header[] = "id,moves,width,height,map,grid,start_x,start_y,goal_x,goal_y,"
                               "expected,follows,case,solver,reason\n";

static bool save_board(const char *folder, const char *name, const Board *board, Error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const FilePath path = path_join(folder, name);
    bool good = true;
    pthread_mutex_lock(&lock);
    if (!path_exists(path.text)) {
        Text grid = {0};
        put_grid(&grid, board, "\n");
        text_char(&grid, '\n');
        good = folder_create(path_join(folder, BOARDS_FOLDER).text, error) &&
               file_save(path.text, &grid, error);
        text_free(&grid);
    }
    pthread_mutex_unlock(&lock);
    return good;
}

// The cells width, height, map and grid.
static bool put_board(Text *text, const char *folder, const Board *board, Error *error) {
    const Shape *shape = &board->shape;
    if (!shape->mapped) {
        text_format(text, shape_is_plane(shape) ? "inf,inf,," : "%d,%d,,", shape->width,
                    shape->height);
    } else if (shape_area(shape) <= MOST_INLINE_CELLS) {
        text_put(text, ",,,");
        put_grid(text, board, "/");
    } else {
        char name[2 * BOARD_NAME_SIZE];
        snprintf(name, sizeof name, BOARDS_FOLDER "/%dx%d-%016" PRIx64 ".map", shape->width,
                 shape->height, shape->hash);
        text_format(text, ",,%s,", name);
        return save_board(folder, name, board, error);
    }
    return true;
}

bool put_failure(Text *text, const char *folder, const Failure *failure, Error *error) {
    put_csv(text, failure->id);
    text_format(text, ",%s,", failure->graph->rule.name);
    if (!put_board(text, folder, failure->graph->board, error)) {
        return false;
    }
    text_format(text, ",%d,%d,%d,%d,", failure->start.x, failure->start.y, failure->goal.x,
                failure->goal.y);
    if (failure->expected < 0) {
        text_put(text, "none");
    } else if (!isnan(failure->expected)) {
        put_ticks(text, ticks_of_value(failure->expected));
    }
    text_format(text, ",%s,%" PRId64 ",", failure->follows ? "1" : "", failure->number);
    put_csv(text, failure->solver);
    text_char(text, ',');
    Text reason = {0};
    put_terminal(&reason, failure->reason);
    put_csv(text, text_string(&reason));
    text_free(&reason);
    text_char(text, '\n');
    return true;
}

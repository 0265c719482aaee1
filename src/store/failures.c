#include "store/failures.h"

#include "app/escape.h"
#include "app/grid_text.h"
#include "maps/text/map_file.h"
#include "store/fields.h"
#include "store/file_names.h"
#include "store/table_file.h"

#include "app/memory.h"
#include "input/change_list.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_INLINE_CELLS = 4096 };

const char failures_header[] = FAILURES_FIRST_COLUMNS ",legend,changes\n";

static FilePath board_file_name(const Shape *shape) {
    FilePath name;
    snprintf(name.text, sizeof name.text, BOARDS_FOLDER "/%dx%d-%016" PRIx64 ".map", shape->width,
             shape->height, shape->hash);
    return name;
}

bool board_file_save(const char *folder, const Board *board, FilePath *name, Error *error) {
    *name = board_file_name(&board->shape);
    const FilePath path = path_join(folder, name->text);
    if (path_exists(path.text)) {
        return true;
    }
    Text grid = {0};
    (board->costs ? put_cost_matrix : put_grid)(&grid, board, "\n");
    text_char(&grid, '\n');
    const bool good = folder_create(path_join(folder, BOARDS_FOLDER).text, error) &&
                      file_save(path.text, &grid, error);
    text_free(&grid);
    return good;
}

static bool has_its_name_under(const char *legend, const char *path) {
    Map map;
    if (!map_load(path, &(MapOptions){.legend = legend}, NULL, &map, &(Error){0})) {
        return false;
    }
    const bool same =
        strcmp(path_base(path), path_base(board_file_name(&map.board->shape).text)) == 0;
    board_release(map.board);
    return same;
}

bool board_file_has_its_name(const char *path) {
    return has_its_name_under(NULL, path) || has_its_name_under(COST_MATRIX_LEGEND, path);
}

bool failures_has_rows(const char *folder) {
    TableFile *table = allocate(1, sizeof *table);
    Error error;
    const bool empty = table_file_open(table, folder, FAILURES_FILE, "", &error) &&
                       lines_next_filled(&table->lines, &error) == READ_END;
    table_file_close(table);
    free(table);
    return !empty;
}

// The cells width, height, map and grid.
static bool put_board(Text *text, Text *legend, const char *folder, const Board *board,
                      bool among_boards, Error *error) {
    const Shape *shape = &board->shape;
    if (!shape->mapped) {
        text_format(text, shape_is_plane(shape) ? "inf,inf,," : "%d,%d,,", shape->width,
                    shape->height);
    } else if (shape_area(shape) <= MOST_INLINE_CELLS) {
        text_put(text, ",,,");
        const CostLetters letters = cost_letters_of(board);
        put_cells(text, board, &letters, "/");
        put_cost_legend(legend, &letters);
    } else {
        FilePath name;
        if (!board_file_save(folder, board, &name, error)) {
            return false;
        }
        text_format(text, ",,%s,", among_boards ? path_base(name.text) : name.text);
        text_put(legend, board->costs ? COST_MATRIX_LEGEND : "");
    }
    text_put(legend, shape->mapped && !board->costs ? PLAIN_LEGEND : "");
    return true;
}

bool put_failure(Text *text, const char *folder, const Failure *failure, bool among_boards,
                 Error *error) {
    put_csv(text, failure->id);
    text_format(text, ",%s,", failure->graph->rule.name.text);
    Text legend = {0};
    text_put(text, failure->keeps_board ? ",,," : "");
    if (!failure->keeps_board &&
        !put_board(text, &legend, folder, failure->graph->board, among_boards, error)) {
        return false;
    }
    text_format(text, ",%d,%d,%d,%d,", failure->start.x, failure->start.y, failure->goal.x,
                failure->goal.y);
    if (failure->expected < 0) {
        text_put(text, "none");
    } else if (!isnan(failure->expected)) {
        put_ticks(text, ticks_of_value(failure->expected));
    }
    text_format(text, ",%s,%" PRId64 ",",
                failure->follows       ? "1"
                : failure->starts_anew ? "0"
                                       : "",
                failure->number);
    put_csv(text, failure->solver);
    text_char(text, ',');
    Text reason = {0};
    put_terminal(&reason, failure->reason);
    put_csv(text, text_string(&reason));
    text_free(&reason);
    text_char(text, ',');
    put_csv(text, text_string(&legend));
    text_free(&legend);
    text_put(text, failure->changes.count > 0 ? ",\"" : ",");
    put_changes(text, failure->changes, 0);
    text_put(text, failure->changes.count > 0 ? "\"\n" : "\n");
    return true;
}

#include "support/grid_text.h"

void put_grid(Text *text, const Board *board, const char *between) {
    const size_t width = (size_t)board->shape.width;
    for (size_t y = 0; y < (size_t)board->shape.height; y++) {
        text_put(text, y > 0 ? between : "");
        char *row = text_room(text, width);
        for (size_t x = 0; x < width; x++) {
            row[x] = board->walls[y * width + x] ? '#' : '.';
        }
        text->length += width;
    }
}

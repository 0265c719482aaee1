#include "app/grid_text.h"

#include "app/memory.h"
#include "base/number.h"

#include <math.h>

static size_t place_of_cost(const CostLetters *letters, double cost) {
    size_t place = 0;
    while (place < letters->count && letters->costs[place] < cost) {
        place++;
    }
    return place;
}

CostLetters cost_letters_of(const Board *board) {
    CostLetters letters = {0};
    for (int64_t cell = 0; board->costs && cell < shape_area(&board->shape); cell++) {
        const double cost = board->costs[cell];
        const size_t place = place_of_cost(&letters, cost);
        if (cost == 0 || cost == 1 || (place < letters.count && letters.costs[place] == cost)) {
            continue;
        }
        if (letters.count == COST_LETTERS) {
            return (CostLetters){.has_too_many = true};
        }
        memmove(letters.costs + place + 1, letters.costs + place,
                (letters.count++ - place) * sizeof cost);
        letters.costs[place] = cost;
    }
    return letters;
}

char cost_letter(const CostLetters *letters, const Board *board, double cost) {
    const CostRange *range = &board->shape.costs;
    if (letters->has_too_many) {
        const double share = log(cost / range->cheapest) / log(range->dearest / range->cheapest);
        return (char)('a' + lround(share * (COST_LETTERS - 1)));
    }
    return (char)(cost == 1 ? '.' : 'a' + place_of_cost(letters, cost));
}

void put_cost_legend(Text *text, const CostLetters *letters) {
    text_put(text, letters->has_too_many ? COST_MATRIX_LEGEND : "");
    for (size_t i = 0; i < letters->count; i++) {
        char cost[DECIMAL_SIZE];
        format_decimal(letters->costs[i], cost);
        text_format(text, "%s%c=%s", i > 0 ? "," : "", (char)('a' + i), cost);
    }
}

// Without letters, the costs are left out.
static void put_characters(Text *text, const Board *board, const CostLetters *letters,
                           const char *between) {
    const size_t width = (size_t)board->shape.width;
    for (size_t y = 0; y < (size_t)board->shape.height; y++) {
        text_put(text, y > 0 ? between : "");
        char *row = text_room(text, width);
        for (size_t x = 0, cell = y * width; x < width; x++, cell++) {
            row[x] = (char)(board->walls[cell] ? '#'
                            : letters          ? cost_letter(letters, board, board->costs[cell])
                                               : '.');
        }
        text->length += width;
    }
}

void put_grid(Text *text, const Board *board, const char *between) {
    put_characters(text, board, NULL, between);
}

void put_cost_matrix(Text *text, const Board *board, const char *between) {
    char digits[DECIMAL_SIZE] = "";
    double written = NAN;
    for (int32_t y = 0; y < board->shape.height; y++) {
        text_put(text, y > 0 ? between : "");
        for (int32_t x = 0; x < board->shape.width; x++) {
            const double cost = board_is_free(board, x, y) ? board_cost(board, x, y) : 0;
            if (cost != written) {
                format_decimal(written = cost, digits);
            }
            text_put(text, x > 0 ? " " : "");
            text_put(text, digits);
            text_put(text, strchr(digits, '.') ? "" : ".0");
        }
    }
}

void put_cells(Text *text, const Board *board, const CostLetters *letters, const char *between) {
    if (letters->has_too_many) {
        put_cost_matrix(text, board, between);
    } else {
        put_characters(text, board, board->costs ? letters : NULL, between);
    }
}

#include "input/change_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "app/memory.h"
#include "base/number.h"
#include "board/changes.h"

enum { WORD_BYTES = 64 };

static const char SPACES[] = " \t\r\n";

void change_list_add(ChangeList *list, Change change) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 8;
        list->items = reallocate(list->items, list->capacity, sizeof change);
    }
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a capacity above 0 has its items
    list->items[list->count++] = change;
}

void change_list_add_cell(ChangeList *list, Point cell, double cost) {
    Change *last = list->count > 0 ? &list->items[list->count - 1] : NULL;
    if (last && last->cost == cost && last->low.y == cell.y &&
        point_equal(last->high, (Point){cell.x - 1, cell.y})) {
        last->high = cell;
    } else {
        change_list_add(list, (Change){cell, cell, cost});
    }
}

void change_list_add_difference(ChangeList *list, const Board *from, const Board *to) {
    for (int64_t cell = 0; cell < shape_area(&to->shape); cell++) {
        if (board_cell(from, cell) != board_cell(to, cell)) {
            change_list_add_cell(list, board_point(to, cell), board_cell(to, cell));
        }
    }
}

// One change, cut into its parts. A single coordinate stands for both ends of its range.
typedef struct {
    char ends[2][2][WORD_BYTES]; // of x, and of y
    char value[WORD_BYTES];
} Words;

static bool take_word(const char **text, size_t length, char word[WORD_BYTES]) {
    snprintf(word, WORD_BYTES, "%.*s", (int)LEAST(length, WORD_BYTES - 1), *text);
    *text += length;
    *text += strspn(*text, SPACES);
    return length > 0 && length < WORD_BYTES;
}

static bool take_mark(const char **text, const char *mark) {
    return strncmp(*text, mark, strlen(mark)) == 0 &&
           take_word(text, strlen(mark), (char[WORD_BYTES]){0});
}

static bool take_whole(const char **text, char word[WORD_BYTES]) {
    const size_t sign = **text == '-';
    const size_t digits = strspn(*text + sign, "0123456789");
    return digits > 0 && take_word(text, sign + digits, word);
}

static bool take_range(const char **text, char ends[2][WORD_BYTES]) {
    const bool good = take_whole(text, ends[0]);
    memcpy(ends[1], ends[0], WORD_BYTES);
    return good && (!take_mark(text, "..") || take_whole(text, ends[1]));
}

static bool take_place(const char **text, Words *words) {
    const bool has_brackets = take_mark(text, "(");
    return take_range(text, words->ends[0]) && take_mark(text, ",") &&
           take_range(text, words->ends[1]) && (!has_brackets || take_mark(text, ")")) &&
           take_mark(text, "=");
}

bool looks_like_changes(const char *text) {
    return take_place(&text, &(Words){0});
}

static bool read_range(char ends[2][WORD_BYTES], int32_t side, int32_t origin, int32_t *low,
                       int32_t *high, Error *error) {
    return read_coordinate(ends[0], side, origin, low, error) &&
           read_coordinate(ends[1], side, origin, high, error) &&
           (*low <= *high || FAIL_INPUT(error, "a block runs from the lower number to the higher"));
}

static bool read_cost(const char *value, DecimalMarks marks, double *cost, Error *error) {
    *cost = strcasecmp(value, "free") == 0;
    if (*cost > 0 || strcasecmp(value, "wall") == 0) {
        return true;
    }
    return (read_number(value, marks, cost, error) ||
            FAIL_INPUT(error, "'%s' is not wall, free or a cost; changes are parted by spaces",
                       value)) &&
           check_cell_cost(*cost, error);
}

bool read_changes(const char *text, const Shape *shape, int32_t origin, DecimalMarks marks,
                  ChangeList *list, Error *error) {
    if (!check_can_change(shape, error)) {
        return false;
    }
    while (*text) {
        const char *first = text;
        Words words = {0};
        Change change;
        if (!take_place(&text, &words) || !take_word(&text, strcspn(text, SPACES), words.value)) {
            return FAIL_INPUT(error, "'%.40s' is not a change such as 3,4=wall or 0..9,2=free",
                              first);
        }
        if (!read_range(words.ends[0], shape->width, origin, &change.low.x, &change.high.x,
                        error) ||
            !read_range(words.ends[1], shape->height, origin, &change.low.y, &change.high.y,
                        error) ||
            !read_cost(words.value, marks, &change.cost, error)) {
            return FAIL_WITHIN(error, "%.*s: ", (int)LEAST(strcspn(first, "="), 40), first);
        }
        change_list_add(list, change);
    }
    return true;
}

void put_changes(Text *text, Changes changes, int32_t origin) {
    for (size_t i = 0; i < changes.count; i++) {
        const Change *each = &changes.items[i];
        char digits[DECIMAL_SIZE];
        format_decimal(each->cost, digits);
        text_put(text, i > 0 ? " " : "");
        text_format(text, each->low.x == each->high.x ? "%d," : "%d..%d,", each->low.x + origin,
                    each->high.x + origin);
        text_format(text, each->low.y == each->high.y ? "%d=" : "%d..%d=", each->low.y + origin,
                    each->high.y + origin);
        text_put(text, each->cost == 0 ? "wall" : each->cost == 1 ? "free" : digits);
    }
}

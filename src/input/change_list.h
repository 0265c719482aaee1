// Changes as a case file writes them: "3,4=wall 5..7,1=free 2,2=2.5".
#ifndef PATHRACE_INPUT_CHANGE_LIST_H
#define PATHRACE_INPUT_CHANGE_LIST_H

#include "app/text.h"
#include "input/values.h"

// Start with zeroes, and free `items`.
typedef struct {
    Change *items;
    size_t count;
    size_t capacity;
} ChangeList;

static inline Changes changes_in(const ChangeList *list) {
    return (Changes){list->items, list->count};
}

void change_list_add(ChangeList *list, Change change);
// Adds one cell, as a part of the last change if it lies just to the right of that.
void change_list_add_cell(ChangeList *list, Point cell, double cost);
// Adds what turns a board into another of the same size.
void change_list_add_difference(ChangeList *list, const Board *from, const Board *to);

// Whether the text starts with a cell or a block, and then =.
bool looks_like_changes(const char *text);
// Adds the changes to the list. Coordinates count from `origin`.
bool read_changes(const char *text, const Shape *shape, int32_t origin, DecimalMarks marks,
                  ChangeList *list, Error *error);
void put_changes(Text *text, Changes changes, int32_t origin);

#endif

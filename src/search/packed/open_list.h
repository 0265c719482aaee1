// The open list for a board so small that a look at every entry costs less than keeping them in
// order. It gives the same order as the heap with `ties=lifo`.
#ifndef PATHRACE_SEARCH_PACKED_OPEN_LIST_H
#define PATHRACE_SEARCH_PACKED_OPEN_LIST_H

#include "search/packed/open_heap.h"

// Its entries stand in the order of their insertion. One that is taken keeps its place, with an f
// that no other can have. Start with zeroes and the memory.
typedef struct {
    Entry *entries;
    size_t count;
    size_t earlier; // the entries that were there at the last take
    uint64_t bound; // none of those has a lower f
    Buffer *memory;
} List;

ALWAYS_INLINE bool list_insert(List *list, Entry entry, Budget *budget) {
    if (!buffer_reserve(list->memory, (list->count + 1) * sizeof(Entry), budget)) {
        return false;
    }
    list->entries = list->memory->data;
    list->entries[list->count++] = entry;
    return true;
}

// The latest of those with the least f, from `first` on. Its f is UINT64_MAX if all are taken.
ALWAYS_INLINE size_t list_find_least(const List *list, size_t first, uint64_t *least) {
    size_t place = 0;
    *least = UINT64_MAX;
    for (size_t i = first; i < list->count; i++) {
        place = list->entries[i].f <= *least ? i : place;
        *least = LEAST(*least, list->entries[i].f);
    }
    return place;
}

// Under a heuristic that overestimates, the next is mostly a successor of the last.
ALWAYS_INLINE bool list_take(List *list, Entry *taken) {
    uint64_t least = 0;
    size_t place = list_find_least(list, list->earlier, &least);
    if (least > list->bound) {
        place = list_find_least(list, 0, &least);
    }
    if (least == UINT64_MAX) {
        return false;
    }
    *taken = list->entries[place];
    list->entries[place].f = UINT64_MAX;
    list->earlier = list->count;
    list->bound = least;
    return true;
}

#endif

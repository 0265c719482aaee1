// The memory that the kernels share.
#include "search/packed/packed.h"

void packed_trim(PackedMemory *memory, size_t most_kept) {
    for (size_t i = 0; i < LIST_COUNT; i++) {
        if (memory->lists[i].allocated > most_kept) {
            buffer_free(&memory->lists[i]);
        }
    }
    if (memory->nodes.slot_count * sizeof(NodeSlot) > most_kept) {
        nodes_free(&memory->nodes);
    }
}

void packed_free(PackedMemory *memory) {
    packed_trim(memory, 0);
    buffer_free(&memory->hub_notes);
    buffer_free(&memory->hub_slots);
    marked_cells_free(&memory->marked);
    nodes_free(&memory->nodes);
}

bool packed_order_is_plain(const Search *search) {
    const Ordering *ordering = &search->ordering;
    return search_is_unwatched(search) && search->soundness == SOUND_CONSISTENT &&
           ordering->weight == 1 && !ordering->greedy && ordering->ties == TIES_LIFO &&
           !ordering->force_heap;
}

bool packed_prepare(Search *search) {
    for (size_t i = 0; i < LIST_COUNT; i++) {
        search->packed->lists[i].size = 0;
    }
    return nodes_prepare(&search->packed->nodes, search->graph, &search->budget);
}

bool packed_begin(Search *search) {
    if (!nodes_reset(&search->packed->nodes, search->graph, &search->budget)) {
        search_stop(search, -1);
        return false;
    }
    return true;
}

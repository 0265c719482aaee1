#include "search/repair/kept_search.h"

static size_t bytes_held(const KeptSearch *kept) {
    return kept->nodes.size + kept->heap.size + kept->front.size;
}

static void clear(KeptSearch *kept) {
    for (uint32_t index = 1; index <= kept->node_count; index++) {
        kept->numbers[kept_node(kept, index)->cell] = 0;
    }
    kept->nodes.size = kept->heap.size = kept->front.size = 0;
    kept->node_count = kept->heap_count = kept->front_count = 0;
    kept->insertions = 0;
    kept->key_offset = 0;
    kept->is_whole = false;
}

bool kept_search_begin(KeptSearch *kept, Budget *budget) {
    budget->used -= bytes_held(kept);
    clear(kept);
    if (!kept_search_reserve(kept, 1, budget)) {
        return false;
    }
    *kept_node(kept, 0) = (KeptNode){.g = UNKNOWN_COST, .best = UNKNOWN_COST, .place = NOT_QUEUED};
    return true;
}

bool kept_search_prepare(KeptSearch *kept, const Graph *graph, Budget *budget) {
    const size_t bytes = graph->cell_count * sizeof *kept->numbers;
    if (!kept->is_whole || kept->graph != graph) {
        clear(kept);
        graph_release(kept->graph);
        kept->graph = graph_retain((Graph *)graph);
    }
    if (!budget_charge(budget, bytes + bytes_held(kept))) {
        kept->is_whole = false;
        return false;
    }
    if (bytes > kept->number_bytes) {
        pages_free(kept->numbers, kept->number_bytes);
        kept->numbers = pages_allocate(bytes);
        kept->number_bytes = kept->numbers ? bytes : 0;
    }
    return kept->numbers != NULL;
}

void kept_search_free(KeptSearch *kept) {
    pages_free(kept->numbers, kept->number_bytes);
    buffer_free(&kept->nodes);
    buffer_free(&kept->heap);
    buffer_free(&kept->front);
    graph_release(kept->graph);
}

ALWAYS_INLINE bool comes_first(const KeptEntry *entry, const KeptEntry *other) {
    return entry->key < other->key + (entry->tie < other->tie);
}

ALWAYS_INLINE void put_entry(KeptEntry *heap, KeptNode *nodes, uint32_t place,
                             const KeptEntry *entry) {
    heap[place] = *entry;
    nodes[entry->node].place = place;
}

// No higher than `top`.
ALWAYS_INLINE void raise_entry(const KeptSearch *kept, uint32_t place, uint32_t top,
                               const KeptEntry *entry) {
    KeptEntry *heap = kept->heap.data;
    KeptNode *nodes = kept->nodes.data;
    for (; place > top && comes_first(entry, &heap[(place - 1) / 2]); place = (place - 1) / 2) {
        put_entry(heap, nodes, place, &heap[(place - 1) / 2]);
    }
    put_entry(heap, nodes, place, entry);
}

// Moves the gap down to a leaf, which takes one comparison a level, and the entry up from there.
static void fill_gap(const KeptSearch *kept, uint32_t place, uint32_t top, KeptEntry entry) {
    KeptEntry *heap = kept->heap.data;
    KeptNode *nodes = kept->nodes.data;
    const uint32_t count = kept->heap_count;
    for (uint32_t child = 2 * place + 1; child < count; child = 2 * place + 1) {
        child += comes_first(&heap[LEAST(child + 1, count - 1)], &heap[child]);
        put_entry(heap, nodes, place, &heap[child]);
        place = child;
    }
    raise_entry(kept, place, top, &entry);
}

const KeptEntry *kept_queue_first(const KeptSearch *kept) {
    const KeptEntry *heap = kept->heap_count > 0 ? kept->heap.data : NULL;
    const KeptEntry *front =
        kept->front_count > 0 ? (KeptEntry *)kept->front.data + kept->front_count - 1 : NULL;
    return front && (!heap || comes_first(front, heap)) ? front : heap;
}

void kept_queue_remove(KeptSearch *kept, KeptNode *node) {
    const uint32_t place = node->place;
    KeptEntry *front = kept->front.data;
    node->place = NOT_QUEUED;
    if (place < IN_FRONT && place != --kept->heap_count) {
        fill_gap(kept, place, 0, ((KeptEntry *)kept->heap.data)[kept->heap_count]);
    } else if (place >= IN_FRONT && place != NOT_QUEUED) {
        front[place - IN_FRONT].node = 0;
        while (kept->front_count > 0 && front[kept->front_count - 1].node == 0) {
            kept->front_count--;
        }
    }
}

// The entries that were taken out of the stack would otherwise pile up along a chain.
static void move_front_to_heap(KeptSearch *kept) {
    while (kept->front_count > 0) {
        const KeptEntry *entry = (KeptEntry *)kept->front.data + --kept->front_count;
        if (entry->node != 0) {
            raise_entry(kept, kept->heap_count++, 0, entry);
        }
    }
}

void kept_queue_set(KeptSearch *kept, KeptNode *node, Cost key, uint64_t tie) {
    const KeptEntry entry = {key, tie, (uint32_t)(node - kept_node(kept, 0))};
    const KeptEntry *first = kept_queue_first(kept);
    const bool leads = !first || comes_first(&entry, first);
    if (!leads && node->place < IN_FRONT &&
        comes_first(&entry, (KeptEntry *)kept->heap.data + node->place)) {
        raise_entry(kept, node->place, 0, &entry);
        return;
    }
    kept_queue_remove(kept, node);
    if (kept->front_count > kept->node_count) {
        move_front_to_heap(kept);
    }
    if (leads) {
        node->place = IN_FRONT + kept->front_count;
        ((KeptEntry *)kept->front.data)[kept->front_count++] = entry;
    } else {
        raise_entry(kept, kept->heap_count++, 0, &entry);
    }
}

void kept_queue_renew_keys(KeptSearch *kept,
                           Cost (*key_of)(const void *context, const KeptNode *node),
                           const void *context) {
    move_front_to_heap(kept);
    KeptEntry *heap = kept->heap.data;
    for (uint32_t place = kept->heap_count; place-- > 0;) {
        heap[place].key = key_of(context, kept_node(kept, heap[place].node));
        fill_gap(kept, place, place, heap[place]);
    }
}

#include "search/repair/kept_search.h"

void kept_search_clear(KeptSearch *kept, Budget *budget) {
    for (uint32_t index = 0; index < kept->node_count; index++) {
        kept->numbers[kept_node(kept, index)->cell] = 0;
    }
    budget->used -= LEAST(budget->used, kept->nodes.size + kept->queue.size);
    kept->nodes.size = kept->queue.size = 0;
    kept->node_count = kept->queued = 0;
    kept->insertions = 0;
    kept->key_offset = 0;
    kept->is_whole = false;
}

bool kept_search_prepare(KeptSearch *kept, const Graph *graph, Budget *budget) {
    const size_t bytes = graph->cell_count * sizeof *kept->numbers;
    if (!kept->is_whole || kept->graph != graph) {
        kept_search_clear(kept, &(Budget){0});
        graph_release(kept->graph);
        kept->graph = graph_retain((Graph *)graph);
    }
    if (!budget_charge(budget, bytes + kept->nodes.size + kept->queue.size)) {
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
    buffer_free(&kept->queue);
    graph_release(kept->graph);
}

static inline bool comes_first(const KeptEntry *entry, const KeptEntry *other) {
    return entry->key != other->key ? entry->key < other->key : entry->tie < other->tie;
}

static inline void put_entry(const KeptSearch *kept, uint32_t place, KeptEntry entry) {
    kept_entries(kept)[place] = entry;
    kept_node(kept, entry.node)->place = place;
}

static void sink(const KeptSearch *kept, uint32_t place, KeptEntry entry) {
    const KeptEntry *entries = kept_entries(kept);
    for (uint32_t child = 2 * place + 1; child < kept->queued; child = 2 * place + 1) {
        child += child + 1 < kept->queued && comes_first(&entries[child + 1], &entries[child]);
        if (!comes_first(&entries[child], &entry)) {
            break;
        }
        put_entry(kept, place, entries[child]);
        place = child;
    }
    put_entry(kept, place, entry);
}

static void settle(const KeptSearch *kept, uint32_t place, KeptEntry entry) {
    const KeptEntry *entries = kept_entries(kept);
    const uint32_t first_place = place;
    for (; place > 0 && comes_first(&entry, &entries[(place - 1) / 2]); place = (place - 1) / 2) {
        put_entry(kept, place, entries[(place - 1) / 2]);
    }
    (place == first_place ? sink : put_entry)(kept, place, entry);
}

void kept_queue_set(KeptSearch *kept, KeptNode *node, Cost key, uint64_t tie) {
    const uint32_t place = node->place == NOT_QUEUED ? kept->queued++ : node->place;
    settle(kept, place, (KeptEntry){key, tie, (uint32_t)(node - kept_node(kept, 0))});
}

void kept_queue_remove(KeptSearch *kept, KeptNode *node) {
    const uint32_t place = node->place;
    node->place = NOT_QUEUED;
    if (place != NOT_QUEUED && place != --kept->queued) {
        settle(kept, place, kept_entries(kept)[kept->queued]);
    }
}

void kept_queue_reorder(KeptSearch *kept) {
    for (uint32_t place = kept->queued / 2; place-- > 0;) {
        sink(kept, place, kept_entries(kept)[place]);
    }
}

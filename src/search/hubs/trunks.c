// Where only the corners have labels, a query knows the corner at which each way to a hub begins.
// So the trees need no leaves, and what is left of them is stored in a third of the room.
#include "search/hubs/labels.h"

#include <stdlib.h>

enum { TREES_AT_ONCE = 16, HUBS_AT_ONCE = 1 << 16 };

typedef struct {
    HubLabels *labels;
    TreeNode *nodes;
    uint32_t node_count;
    uint32_t *old_starts;
} Trimmer;

// A node's largest branch comes straight after it.
static bool is_leaf(const TreeNode *tree, uint32_t size, uint32_t place) {
    return place > 0 && (place + 1 == size || tree[place + 1].back != 1);
}

static uint32_t count_words(const TreeNode *tree, uint32_t size) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < size; place++) {
        count += is_leaf(tree, size, place) ? 0U : 1U + (tree[place].back > 1);
    }
    return count;
}

// Leaves each tree's count of words in the place of its start.
static void measure_trees(void *context, size_t item, UNUSED size_t member) {
    const Trimmer *trimmer = context;
    const uint32_t *starts = trimmer->old_starts;
    for (size_t rank = item * TREES_AT_ONCE;
         rank < LEAST((item + 1) * TREES_AT_ONCE, trimmer->labels->hub_count); rank++) {
        trimmer->labels->tree_starts[rank] =
            count_words(trimmer->nodes + starts[rank], starts[rank + 1] - starts[rank]);
    }
}

static void set_word(TrunkWord word, uint32_t value) {
    for (size_t i = 0; i < sizeof(TrunkWord); i++) {
        word[i] = (uint8_t)(value >> 8 * i);
    }
}

// Leaves each node's `back` as the new place of its parent.
static void trim_tree(const Corners *corners, TreeNode *tree, uint32_t size, TrunkWord *trunk) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < size; place++) {
        TreeNode *node = &tree[place];
        const uint32_t parent = place == 0        ? 0
                                : node->back == 1 ? count - 1
                                                  : tree[place - node->back + 1].back;
        if (!is_leaf(tree, size, place)) {
            if (node->back > 1) {
                set_word(trunk[count++], TRUNK_LINK | parent);
            }
            const Cell cell = graph_cell(corners->graph, (Point){node->spot.x, node->spot.y});
            set_word(trunk[count++], corners->numbers[cell]);
        }
        node->back = parent;
    }
}

static void trim_trees(void *context, size_t item, UNUSED size_t member) {
    const Trimmer *trimmer = context;
    const HubLabels *labels = trimmer->labels;
    const uint32_t *starts = trimmer->old_starts;
    for (size_t rank = item * TREES_AT_ONCE;
         rank < LEAST((item + 1) * TREES_AT_ONCE, labels->hub_count); rank++) {
        trim_tree(&labels->corners, trimmer->nodes + starts[rank], starts[rank + 1] - starts[rank],
                  labels->trunks + labels->tree_starts[rank]);
    }
}

static void point_at_parents(void *context, size_t item, UNUSED size_t member) {
    const Trimmer *trimmer = context;
    const HubFields fields = trimmer->labels->fields;
    Hub *hubs = trimmer->labels->hubs;
    for (size_t i = item * HUBS_AT_ONCE; i < LEAST((item + 1) * HUBS_AT_ONCE, trimmer->node_count);
         i++) {
        const uint32_t rank = hub_rank(fields, hubs[i]);
        const TreeNode *node =
            trimmer->nodes + trimmer->old_starts[rank] + hub_place(fields, hubs[i]);
        hubs[i] = hub_of(fields, rank, node->back, hub_cost(fields, hubs[i]));
    }
}

bool keep_trunks(HubBuilder *builder) {
    HubLabels *labels = builder->labels;
    Trimmer trimmer = {labels, builder->nodes.data, builder->node_count, labels->tree_starts};
    trimmer.old_starts[labels->hub_count] = builder->node_count;
    labels->tree_starts = calloc(labels->hub_count + 1, sizeof(uint32_t));
    const size_t items = labels->hub_count / TREES_AT_ONCE + 1;
    if (labels->tree_starts) {
        crew_share(builder->table->crew, measure_trees, &trimmer, items);
    }
    uint32_t count = 0;
    for (uint32_t rank = 0; labels->tree_starts && rank < labels->hub_count; rank++) {
        const uint32_t words = labels->tree_starts[rank];
        labels->tree_starts[rank] = count;
        count += words;
    }
    labels->trunk_bytes = (count + 1) * sizeof(TrunkWord);
    labels->trunks = labels->tree_starts ? pages_allocate(labels->trunk_bytes) : NULL;
    if (labels->trunks) {
        crew_share(builder->table->crew, trim_trees, &trimmer, items);
        crew_share(builder->table->crew, point_at_parents, &trimmer,
                   builder->node_count / HUBS_AT_ONCE + 1);
        builder->used_bytes -= builder->node_count * sizeof(TreeNode) - count * sizeof(TrunkWord);
    }
    free(trimmer.old_starts);
    return labels->trunks != NULL;
}

// Ranks the corners and labels them. The next hub is the corner on most paths of a sample of trees,
// less the paths that earlier hubs cover. The sample is drawn again whenever most of it is covered.
#include "base/cost_heap.h"
#include "base/random.h"
#include "search/hubs/tree_grower.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLED_PER_CORNER = 24, SHARE_LEFT = 3 };

#define NO_PLACE UINT32_MAX

typedef struct {
    uint32_t corner;
    uint32_t parent; // NO_PLACE at a root
    uint32_t size;
    uint32_t paths; // through it, that are not covered
    uint32_t next;  // the same corner in another tree
} Sampled;

typedef struct {
    HubBuilder *builder;
    TreeGrower grower;
    Buffer nodes;
    uint32_t node_count;
    uint32_t ranks;  // given so far
    uint32_t *roots; // the corners, shuffled
    uint32_t next_root;
    bool *is_ranked;

    Sampled *sample;
    uint32_t sample_size;
    uint32_t paths_left;
    uint32_t *first_places; // for each corner
    uint64_t *scores;       // likewise: its paths, in the trees of other roots
    CostHeap candidates;
} Ranker;

static bool reserve(Buffer *buffer, size_t bytes) {
    return buffer_reserve(buffer, bytes, &(Budget){.limit = SIZE_MAX});
}

static bool make_hub(Ranker *ranker, uint32_t corner) {
    HubBuilder *builder = ranker->builder;
    HubLabels *labels = builder->labels;
    TreeGrower *grower = &ranker->grower;
    if (!grower_grow(grower, corner)) {
        return false;
    }
    builder->used_bytes += grower->tree_size * (sizeof(Hub) + sizeof(TreeNode));
    if (builder->used_bytes > builder->table->order.most_bytes || ranker->node_count > INT32_MAX ||
        !reserve(&ranker->nodes,
                 ((size_t)ranker->node_count + grower->tree_size) * sizeof(TreeNode))) {
        return false;
    }
    const Hub rank = (Hub)ranker->ranks << labels->fields.rank_shift;
    labels->tree_starts[ranker->ranks] = ranker->node_count;
    builder->ranked[ranker->ranks++] = corner;
    ranker->is_ranked[corner] = true;
    for (uint32_t place = 0; place < grower->tree_size; place++) {
        const Branch *branch = &grower->tree[place];
        GrowingLabel *label = &grower->growing[branch->corner];
        if (!reserve(&label->hubs, (label->count + 1) * sizeof(Hub))) {
            return false;
        }
        ((Hub *)label->hubs.data)[label->count++] =
            rank | (Hub)place << labels->fields.place_shift | branch->cost;
        ((TreeNode *)ranker->nodes.data)[ranker->node_count++] =
            (TreeNode){labels->corners.spots[branch->corner], place - branch->parent};
    }
    return true;
}

static void add_to_sample(Ranker *ranker) {
    const uint32_t start = ranker->sample_size;
    for (uint32_t place = 0; place < ranker->grower.tree_size; place++) {
        const Branch *branch = &ranker->grower.tree[place];
        ranker->sample[start + place] =
            (Sampled){branch->corner, place > 0 ? start + branch->parent : NO_PLACE, branch->size,
                      branch->size, ranker->first_places[branch->corner]};
        ranker->first_places[branch->corner] = start + place;
        ranker->scores[branch->corner] += place > 0 ? branch->size : 0;
    }
    ranker->paths_left = ranker->sample_size += ranker->grower.tree_size;
}

static bool offer(Ranker *ranker, uint32_t corner) {
    const HeapEntry entry = {
        .cost = ~ranker->scores[corner], .third = corner, .item = ranker->scores[corner]};
    return cost_heap_insert(&ranker->candidates, entry, &(Budget){.limit = SIZE_MAX});
}

static bool draw_sample(Ranker *ranker) {
    const uint32_t count = ranker->builder->labels->hub_count;
    memset(ranker->first_places, 0xff, count * sizeof(uint32_t));
    memset(ranker->scores, 0, count * sizeof(uint64_t));
    ranker->sample_size = 0;
    ranker->candidates.count = 0;
    bool good = true;
    for (uint32_t tried = 0;
         good && tried < count && ranker->sample_size < SAMPLED_PER_CORNER * count; tried++) {
        const uint32_t root = ranker->roots[ranker->next_root++ % count];
        good = ranker->is_ranked[root] || grower_grow(&ranker->grower, root);
        if (good && !ranker->is_ranked[root]) {
            add_to_sample(ranker);
        }
    }
    for (uint32_t corner = 0; good && corner < count; corner++) {
        good = ranker->is_ranked[corner] || offer(ranker, corner);
    }
    return good;
}

static void take_paths(Ranker *ranker, Sampled *node, uint32_t paths) {
    node->paths -= paths;
    ranker->scores[node->corner] -= node->parent == NO_PLACE ? 0 : paths;
}

static void cover_paths(Ranker *ranker, uint32_t corner) {
    Sampled *sample = ranker->sample;
    for (uint32_t place = ranker->first_places[corner]; place != NO_PLACE;
         place = sample[place].next) {
        const uint32_t paths = sample[place].paths;
        ranker->paths_left -= paths;
        for (uint32_t above = sample[place].parent; paths > 0 && above != NO_PLACE;
             above = sample[above].parent) {
            take_paths(ranker, &sample[above], paths);
        }
        for (uint32_t below = place; below < place + sample[place].size;) {
            Sampled *node = &sample[below];
            below += node->paths == 0 ? node->size : 1;
            take_paths(ranker, node, node->paths);
        }
    }
}

// Scores only fall, so a candidate whose score is out of date is put back.
static bool rank_some(Ranker *ranker) {
    bool good = draw_sample(ranker);
    for (HeapEntry best;
         good && ranker->paths_left >= (ranker->sample_size + SHARE_LEFT - 1) / SHARE_LEFT &&
         cost_heap_take(&ranker->candidates, &best);) {
        const uint32_t corner = (uint32_t)best.third;
        if (best.item != ranker->scores[corner]) {
            good = offer(ranker, corner);
        } else {
            cover_paths(ranker, corner);
            good = make_hub(ranker, corner);
        }
    }
    return good;
}

static bool pack_trees(Ranker *ranker) {
    HubLabels *labels = ranker->builder->labels;
    labels->node_bytes = (ranker->node_count + 1) * sizeof(TreeNode);
    labels->nodes = pages_allocate(labels->node_bytes);
    if (labels->nodes && ranker->node_count > 0) {
        memcpy(labels->nodes, ranker->nodes.data, ranker->node_count * sizeof(TreeNode));
    }
    buffer_free(&ranker->nodes);
    return labels->nodes != NULL;
}

static bool pack_labels(Ranker *ranker) {
    HubLabels *labels = ranker->builder->labels;
    labels->hub_bytes = (ranker->node_count + 1) * sizeof(Hub);
    labels->hubs = pages_allocate(labels->hub_bytes);
    labels->label_bytes = (labels->hub_count + 1) * sizeof(LabelPlace);
    labels->labels = pages_allocate(labels->label_bytes);
    for (uint32_t corner = 0; labels->hubs && labels->labels && corner < labels->hub_count;
         corner++) {
        GrowingLabel *label = &ranker->grower.growing[corner];
        memcpy(labels->hubs + labels->labels[corner].first, label->hubs.data,
               label->count * sizeof(Hub));
        labels->labels[corner + 1].first = labels->labels[corner].first + (uint32_t)label->count;
        buffer_free(&label->hubs);
    }
    return labels->hubs && labels->labels;
}

static void shuffle(uint32_t *roots, uint32_t count) {
    Random random = {.seed = 1};
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t other = random_below(&random, i + 1);
        roots[i] = roots[other];
        roots[other] = i;
    }
}

bool label_corners(HubBuilder *builder) {
    HubLabels *labels = builder->labels;
    const size_t count = labels->hub_count + 1;
    builder->ranked = malloc(count * sizeof(uint32_t));
    labels->tree_starts = malloc(count * sizeof(uint32_t));
    builder->used_bytes += count * (sizeof(uint32_t) + sizeof(LabelPlace));
    Ranker ranker = {.builder = builder,
                     .roots = calloc(count, sizeof(uint32_t)),
                     .is_ranked = calloc(count, sizeof(bool)),
                     .sample = malloc((SAMPLED_PER_CORNER + 1) * count * sizeof(Sampled)),
                     .first_places = malloc(count * sizeof(uint32_t)),
                     .scores = malloc(count * sizeof(uint64_t))};
    bool good = grower_init(&ranker.grower, labels) && builder->ranked && labels->tree_starts &&
                ranker.roots && ranker.is_ranked && ranker.sample && ranker.first_places &&
                ranker.scores;
    if (good) {
        shuffle(ranker.roots, labels->hub_count);
    }
    while (good && ranker.ranks < labels->hub_count) {
        // The first hubs take the longest by far.
        report_progress(builder, (32.0 - __builtin_clz(ranker.ranks + 1)) /
                                     (34.0 - __builtin_clz(labels->hub_count)));
        good = rank_some(&ranker);
    }
    good = good && pack_trees(&ranker) && pack_labels(&ranker);
    labels->refusal = ranker.grower.problem;
    buffer_free(&ranker.nodes);
    grower_free(&ranker.grower);
    buffer_free(&ranker.candidates.entries);
    void *const arrays[] = {ranker.roots, ranker.is_ranked, ranker.sample, ranker.first_places,
                            ranker.scores};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    return good;
}

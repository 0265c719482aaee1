// Ranks the corners and labels them. The next hub is the corner on most paths of a sample of trees,
// less the paths that earlier hubs cover. The sample is drawn again whenever most of it is covered.
#include "base/cost_heap.h"
#include "base/random.h"
#include "search/hubs/forest.h"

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
    Forest forest;
    uint32_t ranks; // given so far
    uint32_t batch_size;
    bool is_short;   // of memory
    uint32_t *roots; // the corners, shuffled
    uint32_t next_root;

    Sampled *sample;
    uint32_t sample_size;
    uint32_t paths_left;
    uint32_t *first_places; // for each corner
    uint64_t *scores;       // likewise: its paths, in the trees of other roots
    CostHeap candidates;
} Ranker;

static bool is_ranked(const Ranker *ranker, uint32_t corner) {
    return ranker->forest.graph.ranks[corner] != NO_RANK;
}

static void add_to_sample(Ranker *ranker, const Tree *tree) {
    const uint32_t start = ranker->sample_size;
    for (uint32_t place = 0; place < tree->size; place++) {
        const Branch *branch = (const Branch *)tree->branches.data + place;
        ranker->sample[start + place] =
            (Sampled){branch->corner, place > 0 ? start + branch->parent : NO_PLACE, branch->size,
                      branch->size, ranker->first_places[branch->corner]};
        ranker->first_places[branch->corner] = start + place;
        ranker->scores[branch->corner] += place > 0 ? branch->size : 0;
    }
    ranker->paths_left = ranker->sample_size += tree->size;
}

static bool offer(Ranker *ranker, uint32_t corner) {
    const HeapEntry entry = {
        .cost = ~ranker->scores[corner], .third = corner, .item = ranker->scores[corner]};
    return cost_heap_insert(&ranker->candidates, entry, &(Budget){.limit = SIZE_MAX});
}

// A tree that the sample has no room for is dropped, and its root waits for the next sample.
static bool fill_sample(Ranker *ranker) {
    Forest *forest = &ranker->forest;
    const uint32_t count = ranker->builder->labels->hub_count;
    const uint32_t last_root = ranker->next_root + count;
    while (ranker->next_root != last_root) {
        const uint32_t most = forest_batch_size(forest);
        uint32_t nexts[MOST_TREES] = {0}; // the root that comes after each tree's
        uint32_t next = ranker->next_root;
        for (forest->tree_count = 0; forest->tree_count < most && next != last_root;) {
            const uint32_t root = ranker->roots[next++ % count];
            if (!is_ranked(ranker, root)) {
                nexts[forest->tree_count] = next;
                forest->trees[forest->tree_count++].root = root;
            }
        }
        forest_grow(forest);
        for (uint32_t i = 0; i < forest->tree_count; i++) {
            forest->problem = forest->trees[i].problem;
            if (forest->problem) {
                return false;
            }
            add_to_sample(ranker, &forest->trees[i]);
            if (ranker->sample_size >= SAMPLED_PER_CORNER * count) {
                ranker->next_root = nexts[i];
                return true;
            }
        }
        ranker->next_root = next;
    }
    return true;
}

static bool draw_sample(Ranker *ranker) {
    const uint32_t count = ranker->builder->labels->hub_count;
    memset(ranker->first_places, 0xff, count * sizeof(uint32_t));
    memset(ranker->scores, 0, count * sizeof(uint64_t));
    ranker->sample_size = 0;
    ranker->candidates.count = 0;
    bool good = fill_sample(ranker);
    for (uint32_t corner = 0; good && corner < count; corner++) {
        good = is_ranked(ranker, corner) || offer(ranker, corner);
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

// Ranks the next batch, or fewer if the sample is spent. Scores only fall, so a candidate whose
// score is out of date is put back.
static void rank_batch(void *context) {
    Ranker *ranker = context;
    const uint32_t end = ranker->ranks + ranker->batch_size;
    for (HeapEntry best;
         !ranker->is_short && ranker->ranks < end &&
         ranker->paths_left >= (ranker->sample_size + SHARE_LEFT - 1) / SHARE_LEFT &&
         cost_heap_take(&ranker->candidates, &best);) {
        const uint32_t corner = (uint32_t)best.third;
        if (best.item != ranker->scores[corner]) {
            ranker->is_short = !offer(ranker, corner);
        } else {
            cover_paths(ranker, corner);
            ranker->builder->ranked[ranker->ranks++] = corner;
        }
    }
}

// Each batch is ranked while the one before it is labelled.
static bool rank_some(Ranker *ranker) {
    Forest *forest = &ranker->forest;
    bool good = draw_sample(ranker);
    ranker->batch_size = forest_batch_size(forest);
    if (good) {
        rank_batch(ranker);
    }
    while (good && forest->graph.labelled < ranker->ranks) {
        ranker->batch_size = forest_batch_size(forest);
        good = forest_label(forest, ranker->ranks);
    }
    return good && !ranker->is_short;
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
                     .forest = {.builder = builder, .meanwhile = rank_batch, .context = &ranker},
                     .sample = malloc((SAMPLED_PER_CORNER + 1) * count * sizeof(Sampled)),
                     .first_places = malloc(count * sizeof(uint32_t)),
                     .scores = malloc(count * sizeof(uint64_t))};
    bool good = labelling_init(&ranker.forest.graph, labels) && builder->ranked &&
                labels->tree_starts && ranker.roots && ranker.sample && ranker.first_places &&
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
    good = good && forest_pack(&ranker.forest);
    labels->refusal = ranker.forest.problem ? ranker.forest.problem : TOO_LARGE;
    forest_free(&ranker.forest);
    buffer_free(&ranker.candidates.entries);
    void *const arrays[] = {ranker.roots, ranker.sample, ranker.first_places, ranker.scores};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    return good;
}

#include "search/hubs/forest.h"

#include <stdlib.h>
#include <string.h>

enum {
    RANKS_PER_TREE = 32,
    CORNERS_IN_A_RUN = 256,
    BRANCHES_AT_ONCE = 32,
    CORNERS_IN_A_PACK = 4096
};

uint32_t forest_batch_size(const Forest *forest) {
    const uint32_t members = (uint32_t)crew_size(forest->builder->table->crew);
    const uint32_t rounds = 1 + forest->graph.labelled / RANKS_PER_TREE / members;
    return members == 1 ? 1 : LEAST(members * rounds, MOST_TREES);
}

static void grow_tree(void *context, size_t item, size_t member) {
    Forest *forest = context;
    // Neighbouring trees and growers share cache lines, so the thread works on copies.
    TreeGrower grower = forest->growers[member];
    Tree tree = forest->trees[item];
    grower_grow(&grower, &forest->graph, &tree);
    forest->growers[member] = grower;
    forest->trees[item] = tree;
}

void forest_grow(Forest *forest) {
    crew_share(forest->builder->table->crew, grow_tree, forest, forest->tree_count);
}

static size_t part_of(uint32_t corner, size_t parts) {
    const uint32_t scattered = corner / CORNERS_IN_A_RUN * UINT32_C(0x9e3779b9);
    return (size_t)((uint64_t)scattered * parts >> 32);
}

// The branches of the part are picked out first, so that the waits for their labels overlap.
static bool add_tree(Forest *forest, uint32_t number, size_t part) {
    const HubFields fields = forest->builder->labels->fields;
    const uint32_t rank = forest->graph.labelled + number;
    const uint32_t size = forest->trees[number].size;
    const Branch *branches = forest->trees[number].branches.data;
    GrowingLabel *growing = forest->graph.growing;
    const size_t parts = forest->parts;
    bool good = true;
    for (uint32_t place = 0; place < size;) {
        uint32_t places[BRANCHES_AT_ONCE];
        size_t count = 0;
        for (; place < size && count < BRANCHES_AT_ONCE; place++) {
            places[count] = place;
            count += part_of(branches[place].corner, parts) == part;
        }
        for (size_t i = 0; i < count; i++) {
            prefetch_nearest_hubs(&growing[branches[places[i]].corner]);
        }
        for (size_t i = 0; i < count; i++) {
            const Branch *branch = &branches[places[i]];
            good &= growing_label_add(&growing[branch->corner], fields,
                                      hub_of(fields, rank, places[i], branch->cost));
        }
    }
    return good;
}

static void keep_tree(const Forest *forest, uint32_t number) {
    const HubLabels *labels = forest->builder->labels;
    const Branch *branches = forest->trees[number].branches.data;
    TreeNode *nodes = (TreeNode *)forest->builder->nodes.data +
                      labels->tree_starts[forest->graph.labelled + number];
    for (uint32_t place = 0; place < forest->trees[number].size; place++) {
        nodes[place] = (TreeNode){labels->corners.spots[branches[place].corner],
                                  place - branches[place].parent};
    }
}

// Each label belongs to one part, and gets its hubs in the order of their ranks. The items after
// the parts are the trees, which fill the time of whoever finishes first.
static void add_hubs(void *context, size_t item, UNUSED size_t member) {
    Forest *forest = context;
    if (item >= forest->parts) {
        keep_tree(forest, (uint32_t)(item - forest->parts));
        return;
    }
    for (uint32_t number = 0; number < forest->tree_count; number++) {
        if (!add_tree(forest, number, item)) {
            atomic_store(&forest->is_short, true);
        }
    }
}

static bool make_room_for_trees(Forest *forest) {
    HubBuilder *builder = forest->builder;
    for (uint32_t i = 0; i < forest->tree_count; i++) {
        const Tree *tree = &forest->trees[i];
        forest->problem = tree->problem;
        builder->used_bytes += tree->size * (sizeof(Hub) + sizeof(TreeNode));
        if (tree->problem || builder->used_bytes > builder->table->order.most_bytes ||
            builder->node_count > INT32_MAX) {
            return false;
        }
        builder->labels->tree_starts[forest->graph.labelled + i] = builder->node_count;
        builder->node_count += tree->size;
    }
    return buffer_reserve_unbilled(&builder->nodes, builder->node_count * sizeof(TreeNode));
}

// The first item is the caller's.
static void grow_tree_or_go_on(void *context, size_t item, size_t member) {
    Forest *forest = context;
    if (item == 0) {
        forest->meanwhile(forest->context);
    } else {
        grow_tree(forest, item - 1, member);
    }
}

bool forest_label(Forest *forest, uint32_t ranks) {
    Crew *crew = forest->builder->table->crew;
    Labelling *graph = &forest->graph;
    forest->tree_count = ranks - graph->labelled;
    for (uint32_t i = 0; i < forest->tree_count; i++) {
        forest->trees[i].root = forest->builder->ranked[graph->labelled + i];
        graph->ranks[forest->trees[i].root] = graph->labelled + i;
    }
    crew_share(crew, grow_tree_or_go_on, forest, forest->tree_count + 1);
    if (!make_room_for_trees(forest)) {
        return false;
    }
    forest->parts = crew_size(crew);
    crew_share(crew, add_hubs, forest, forest->parts + forest->tree_count);
    graph->labelled = ranks;
    return !atomic_load(&forest->is_short);
}

static void pack_run(void *context, size_t run, UNUSED size_t member) {
    const Forest *forest = context;
    const HubLabels *labels = forest->builder->labels;
    for (size_t corner = run * CORNERS_IN_A_PACK;
         corner < LEAST((run + 1) * CORNERS_IN_A_PACK, labels->hub_count); corner++) {
        const GrowingLabel *label = &forest->graph.growing[corner];
        memcpy(labels->hubs + labels->labels[corner].first, label->hubs,
               label->count * sizeof(Hub));
    }
}

bool forest_pack(Forest *forest) {
    HubLabels *labels = forest->builder->labels;
    labels->hub_bytes = (forest->builder->node_count + 1) * sizeof(Hub);
    labels->hubs = pages_allocate(labels->hub_bytes);
    labels->label_bytes = (labels->hub_count + 1) * sizeof(LabelPlace);
    labels->labels = pages_allocate(labels->label_bytes);
    if (!labels->hubs || !labels->labels) {
        return false;
    }
    for (uint32_t corner = 0; corner < labels->hub_count; corner++) {
        labels->labels[corner + 1].first =
            labels->labels[corner].first + forest->graph.growing[corner].count;
    }
    crew_share(forest->builder->table->crew, pack_run, forest,
               labels->hub_count / CORNERS_IN_A_PACK + 1);
    return true;
}

void forest_free(Forest *forest) {
    for (size_t i = 0; i < MOST_CREW_MEMBERS; i++) {
        grower_free(&forest->growers[i]);
    }
    for (size_t i = 0; i < MOST_TREES; i++) {
        buffer_free(&forest->trees[i].branches);
    }
    labelling_free(&forest->graph);
}

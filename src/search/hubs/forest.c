#include "search/hubs/forest.h"

#include <stdlib.h>
#include <string.h>

enum { RANKS_PER_TREE = 32, CORNERS_IN_A_RUN = 256, LOOK_AHEAD = 8 };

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

static bool is_in_part(const Forest *forest, uint32_t corner, size_t part) {
    return corner / CORNERS_IN_A_RUN % (uint32_t)forest->parts == part;
}

// Each label belongs to one part, and gets its hubs in the order of their ranks.
static void add_hubs(void *context, size_t part, UNUSED size_t member) {
    Forest *forest = context;
    const HubLabels *labels = forest->builder->labels;
    GrowingLabel *growing = forest->graph.growing;
    bool good = true;
    for (uint32_t i = 0; i < forest->tree_count; i++) {
        const uint32_t rank = forest->graph.labelled + i;
        const uint32_t size = forest->trees[i].size;
        const Branch *branches = forest->trees[i].branches.data;
        TreeNode *nodes = (TreeNode *)forest->nodes.data + labels->tree_starts[rank];
        for (uint32_t place = 0; place < size; place++) {
            const Branch *branch = &branches[place];
            const uint32_t ahead = branches[LEAST(place + LOOK_AHEAD, size - 1)].corner;
            if (is_in_part(forest, ahead, part)) {
                prefetch_nearest_hubs(&growing[ahead]);
            }
            if (is_in_part(forest, branch->corner, part)) {
                good &= growing_label_add(&growing[branch->corner], labels->fields,
                                          hub_of(labels->fields, rank, place, branch->cost));
            }
        }
        for (uint32_t place = 0; i % forest->parts == part && place < size; place++) {
            nodes[place] = (TreeNode){labels->corners.spots[branches[place].corner],
                                      place - branches[place].parent};
        }
    }
    if (!good) {
        atomic_store(&forest->is_short, true);
    }
}

static bool make_room_for_trees(Forest *forest) {
    HubBuilder *builder = forest->builder;
    for (uint32_t i = 0; i < forest->tree_count; i++) {
        const Tree *tree = &forest->trees[i];
        forest->problem = tree->problem;
        builder->used_bytes += tree->size * (sizeof(Hub) + sizeof(TreeNode));
        if (tree->problem || builder->used_bytes > builder->table->order.most_bytes ||
            forest->node_count > INT32_MAX) {
            return false;
        }
        builder->labels->tree_starts[forest->graph.labelled + i] = forest->node_count;
        forest->node_count += tree->size;
    }
    return buffer_reserve_unbilled(&forest->nodes, forest->node_count * sizeof(TreeNode));
}

bool forest_label(Forest *forest, uint32_t ranks) {
    Crew *crew = forest->builder->table->crew;
    Labelling *graph = &forest->graph;
    while (graph->labelled < ranks) {
        const uint32_t most = forest_batch_size(forest);
        forest->tree_count = LEAST(most, ranks - graph->labelled);
        for (uint32_t i = 0; i < forest->tree_count; i++) {
            forest->trees[i].root = forest->builder->ranked[graph->labelled + i];
        }
        forest_grow(forest);
        if (!make_room_for_trees(forest)) {
            return false;
        }
        forest->parts = crew_size(crew);
        crew_share(crew, add_hubs, forest, forest->parts);
        graph->labelled += forest->tree_count;
        if (atomic_load(&forest->is_short)) {
            return false;
        }
    }
    return true;
}

bool forest_pack(Forest *forest) {
    HubLabels *labels = forest->builder->labels;
    labels->hub_bytes = (forest->node_count + 1) * sizeof(Hub);
    labels->hubs = pages_allocate(labels->hub_bytes);
    labels->label_bytes = (labels->hub_count + 1) * sizeof(LabelPlace);
    labels->labels = pages_allocate(labels->label_bytes);
    for (uint32_t corner = 0; labels->hubs && labels->labels && corner < labels->hub_count;
         corner++) {
        GrowingLabel *label = &forest->graph.growing[corner];
        memcpy(labels->hubs + labels->labels[corner].first, label->hubs,
               label->count * sizeof(Hub));
        labels->labels[corner + 1].first = labels->labels[corner].first + label->count;
        free(label->hubs);
        label->hubs = NULL;
    }
    forest->builder->nodes = forest->nodes;
    forest->builder->node_count = forest->node_count;
    forest->nodes = (Buffer){0};
    return labels->hubs && labels->labels;
}

void forest_free(Forest *forest) {
    for (size_t i = 0; i < MOST_CREW_MEMBERS; i++) {
        grower_free(&forest->growers[i]);
    }
    for (size_t i = 0; i < MOST_TREES; i++) {
        buffer_free(&forest->trees[i].branches);
    }
    buffer_free(&forest->nodes);
    labelling_free(&forest->graph);
}

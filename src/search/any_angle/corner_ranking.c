#include "search/any_angle/corner_ranking.h"

#include "base/hash.h"
#include "search/any_angle/corner_flood.h"

enum { MOST_TREES = 400, MOST_TREE_NODES = 4000000 };

// A sample of shortest-path trees stands for all paths. Each has a node for every corner.
typedef struct {
    uint32_t parent;
    uint32_t first_child;
    uint32_t sibling;
    uint32_t paths; // that run through it, and that no ranked corner lies on
} TreeNode;

typedef struct {
    TreeNode *nodes;
    size_t tree_count;
    uint32_t count;
    int64_t *paths; // over all trees
    int64_t *first_paths;
    uint32_t *stack;
} Forest;

static void grow_tree(const Forest *forest, TreeNode *tree, CornerFlood *flood, uint32_t root) {
    size_t reached = 0;
    flood_begin(flood, root);
    for (Settled settled; flood_next(flood, &settled); flood_expand(flood, &settled)) {
        const uint32_t corner = forest->stack[reached++] = corner_of_turn(settled.turn);
        tree[corner] = (TreeNode){
            settled.parent, NO_PARENT,
            settled.parent == NO_PARENT ? NO_PARENT : tree[settled.parent].first_child, 1};
        if (settled.parent != NO_PARENT) {
            tree[settled.parent].first_child = corner;
        }
    }
    // A root lies on all its tree's paths only because it was drawn.
    while (reached > 1) {
        const uint32_t corner = forest->stack[--reached];
        tree[tree[corner].parent].paths += tree[corner].paths;
        forest->first_paths[corner] = forest->paths[corner] += tree[corner].paths;
    }
}

static void cover(const Forest *forest, TreeNode *tree, uint32_t corner) {
    const uint32_t covered = tree[corner].paths;
    if (covered == 0) {
        return;
    }
    for (uint32_t above = tree[corner].parent; above != NO_PARENT; above = tree[above].parent) {
        tree[above].paths -= covered;
        forest->paths[above] -= tree[above].parent == NO_PARENT ? 0 : covered;
    }
    size_t height = 0;
    for (forest->stack[height++] = corner; height > 0;) {
        const uint32_t below = forest->stack[--height];
        forest->paths[below] -= tree[below].parent == NO_PARENT ? 0 : tree[below].paths;
        tree[below].paths = 0;
        for (uint32_t child = tree[below].first_child; child != NO_PARENT;
             child = tree[child].sibling) {
            forest->stack[height] = child;
            height += tree[child].paths > 0;
        }
    }
}

// Once few paths are left, those that a corner had at first say more than the rest of the sample
// does.
static double importance_of(const Forest *forest, uint32_t corner) {
    return (double)forest->paths[corner] + 1e-3 * (double)forest->first_paths[corner];
}

// Importance only falls, so one that has not fallen since it was queued is the greatest.
static bool take_in_order(const Forest *forest, uint32_t *order) {
    AngleMemory queue = {0};
    Budget budget = {.limit = SIZE_MAX};
    bool good = true;
    for (uint32_t corner = 0; good && corner < forest->count; corner++) {
        good = angle_open(&queue, (AngleEntry){-importance_of(forest, corner), corner, 0}, &budget);
    }
    while (good && queue.open_count > 0) {
        const AngleEntry entry = angle_take(&queue);
        if (entry.f < -importance_of(forest, entry.node)) {
            good = angle_open(
                &queue, (AngleEntry){-importance_of(forest, entry.node), entry.node, 0}, &budget);
            continue;
        }
        *order++ = entry.node;
        for (size_t tree = 0; tree < forest->tree_count; tree++) {
            cover(forest, forest->nodes + tree * forest->count, entry.node);
        }
    }
    angle_free(&queue);
    return good;
}

uint32_t *rank_corners(const CornerGraph *corners) {
    const size_t count = corners->sight.corner_count;
    const size_t trees = LEAST(LEAST(MOST_TREES, count / 4), MOST_TREE_NODES / GREATEST(count, 1));
    const Forest forest = {calloc(trees * count + 1, sizeof(TreeNode)),
                           trees,
                           (uint32_t)count,
                           calloc(count + 1, sizeof(int64_t)),
                           calloc(count + 1, sizeof(int64_t)),
                           calloc(count + 1, sizeof(uint32_t))};
    uint32_t *order = calloc(count + 1, sizeof *order);
    CornerFlood flood = {.corners = corners, .is_taut = true};
    bool good = forest.nodes && forest.paths && forest.first_paths && forest.stack && order;
    for (size_t tree = 0; good && count > 0 && tree < trees; tree++) {
        grow_tree(&forest, forest.nodes + tree * count, &flood,
                  (uint32_t)(hash_mix(1, tree) % count));
    }
    good = good && !flood.has_failed && take_in_order(&forest, order);
    angle_free(&flood.memory);
    free(forest.nodes);
    free(forest.paths);
    free(forest.first_paths);
    free(forest.stack);
    if (!good) {
        free(order);
    }
    return good ? order : NULL;
}

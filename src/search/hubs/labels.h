// Hub labels. A label lists hubs with the least cost to each, and any two labels share a hub that
// lies on a shortest path between their cells, if some corner does.
#ifndef PATHRACE_SEARCH_HUBS_LABELS_H
#define PATHRACE_SEARCH_HUBS_LABELS_H

#include "base/buffer.h"
#include "search/hubs/corners.h"

// From the top: the hub's rank, the place in its tree where the way to it begins, and the cost. A
// corner's label has the farthest hubs first.
typedef uint64_t Hub;

// The widths of those fields, which depend on how many corners there are.
typedef struct {
    uint32_t rank_shift;
    uint32_t place_shift;
} HubFields;

// Those of most maps, and of all whose cells have labels.
#define NARROW_FIELDS ((HubFields){48, 32})

static inline uint32_t hub_rank(HubFields fields, Hub hub) {
    return (uint32_t)(hub >> fields.rank_shift);
}

static inline uint32_t hub_place(HubFields fields, Hub hub) {
    return (uint32_t)((hub & ((UINT64_C(1) << fields.rank_shift) - 1)) >> fields.place_shift);
}

static inline uint32_t hub_cost(HubFields fields, Hub hub) {
    return (uint32_t)(hub & ((UINT64_C(1) << fields.place_shift) - 1));
}

static inline Hub hub_of(HubFields fields, uint32_t rank, uint32_t place, uint32_t cost) {
    return (Hub)rank << fields.rank_shift | (Hub)place << fields.place_shift | cost;
}

// A corner in a hub's tree of shortest paths. A tree is stored from its hub down, with each largest
// branch first, so the way to the hub mostly reads backwards through memory.
typedef struct {
    Spot spot;
    uint32_t back; // how many places before this one its parent is; 0 at the hub
} TreeNode;

// A tree without its leaves is a list of these, lowest byte first. Each is a corner, whose parent
// is the word before it. If that is a link instead, the rest of its bits are the parent's place.
typedef uint8_t TrunkWord[3];

enum { TRUNK_LINK = 1 << 23 };

// Where a label starts. It ends where the next does.
typedef struct {
    uint32_t first;
    int32_t reach; // of a cell; see Surroundings
} LabelPlace;

// A query guesses where a cell's label lies from its stretch of cells, and fetches so many hubs
// there. The hubs have that much room after the last.
enum { CELLS_IN_A_STRETCH = 32, GUESSED_HUBS = 64 };

// A query reads a few places in each of its three large arrays, so those lie in pages of their own.
typedef struct {
    const char *refusal; // NULL unless there are no labels
    HubFields fields;
    uint32_t hub_count;
    Hub *hubs;
    size_t hub_bytes;
    // One for each cell. If those would take too much, one for each corner. Then `corners` is kept,
    // `trunks` stands for `nodes`, and a way begins at the corner's parent.
    LabelPlace *labels;
    size_t label_bytes;
    bool for_cells;
    uint32_t *stretch_starts; // where the label of each stretch's first cell starts
    Corners corners;
    TreeNode *nodes;
    size_t node_bytes;
    TrunkWord *trunks;
    size_t trunk_bytes;
    uint32_t *tree_starts; // by rank
} HubLabels;

// Its data is a HubLabels.
extern const TableKind hub_table;

// For the steps of building it.

#define TOO_LARGE "its labels would not fit (--max-memory)"

typedef struct {
    HubLabels *labels;
    const Table *table;
    size_t used_bytes;
    uint32_t *ranked; // the corner of each rank
    Buffer nodes;     // of all the trees
    uint32_t node_count;
} HubBuilder;

// Either sets the refusal, or leaves labels for the corners.
bool label_corners(HubBuilder *builder);
// Replaces those with labels for the cells, if they fit and are quick to find.
void label_cells(HubBuilder *builder);
// For labels that stay with the corners. False when memory runs out.
bool keep_trunks(HubBuilder *builder);

static inline void report_progress(const HubBuilder *builder, double share) {
    enum { LEAST_CELLS = 100000 };
    if (builder->table->order.progress &&
        builder->labels->corners.graph->cell_count > LEAST_CELLS) {
        builder->table->order.progress(builder->table->kind->name, share);
    }
}

#endif

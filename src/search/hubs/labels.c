#include "search/hubs/labels.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

// More would leave a hub too few bits for its cost, and would take hours.
enum { MOST_CORNERS = 1 << 18 };

static size_t measure(UNUSED const Graph *graph) {
    return sizeof(HubLabels);
}

static void finish(Table *table) {
    HubLabels *labels = table->data;
    pages_free(labels->hubs, labels->hub_bytes);
    pages_free(labels->labels, labels->label_bytes);
    pages_free(labels->nodes, labels->node_bytes);
    pages_free(labels->trunks, labels->trunk_bytes);
    free(labels->stretch_starts);
    free(labels->tree_starts);
    corners_free(&labels->corners);
    *labels = (HubLabels){.refusal = labels->refusal};
}

static bool keep_trees(HubBuilder *builder) {
    HubLabels *labels = builder->labels;
    labels->node_bytes = (builder->node_count + 1) * sizeof(TreeNode);
    labels->nodes = pages_allocate(labels->node_bytes);
    if (labels->nodes) {
        memcpy(labels->nodes, builder->nodes.data, builder->node_count * sizeof(TreeNode));
    }
    builder->used_bytes -= corners_bytes(labels->corners.graph, labels->hub_count);
    corners_free(&labels->corners);
    return labels->nodes != NULL;
}

static bool note_stretches(HubBuilder *builder, size_t cells) {
    HubLabels *labels = builder->labels;
    const size_t count = cells / CELLS_IN_A_STRETCH + 2;
    labels->stretch_starts = malloc(count * sizeof(uint32_t));
    for (size_t i = 0; labels->stretch_starts && i < count; i++) {
        labels->stretch_starts[i] = labels->labels[LEAST(i * CELLS_IN_A_STRETCH, cells)].first;
    }
    builder->used_bytes += count * sizeof(uint32_t);
    return labels->stretch_starts != NULL;
}

// A refusal is kept like any table, so that each case does not try again.
static bool build(const Graph *graph, Table *table) {
    HubLabels *labels = table->data;
    const uint32_t count = corners_count(graph);
    const uint32_t bits = 32 - (uint32_t)__builtin_clz(GREATEST(count, UINT16_MAX) - 1);
    *labels =
        (HubLabels){.fields = {64 - bits, 64 - 2 * bits}, .hub_count = count, .refusal = TOO_LARGE};
    HubBuilder builder = {labels, table, .used_bytes = corners_bytes(graph, count)};
    if (count > MOST_CORNERS) {
        labels->refusal = "the map has more corners than the limit of 262,144 for hub labels";
    } else if (builder.used_bytes <= table->order.most_bytes &&
               corners_find(&labels->corners, graph, count)) {
        const bool good = label_corners(&builder);
        if (good) {
            label_cells(&builder);
        }
        report_progress(&builder, 1);
        if (good &&
            (labels->for_cells ? keep_trees(&builder) && note_stretches(&builder, graph->cell_count)
                               : keep_trunks(&builder))) {
            labels->refusal = NULL;
            table->held_bytes = builder.used_bytes;
        }
    }
    free(builder.ranked);
    buffer_free(&builder.nodes);
    if (labels->refusal) {
        finish(table);
    }
    return true;
}

const TableKind hub_table = {.name = "hubs", .measure = measure, .build = build, .finish = finish};

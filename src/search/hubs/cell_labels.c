// A cell's label is the merge of the labels of the corners that it reaches directly, less each hub
// that a hub of higher rank leads to as cheaply.
#include "base/buffer.h"
#include "base/random.h"
#include "search/hubs/labels.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 256 << 20, SAMPLED_CELLS = 2000, SAMPLED_SHARE = 8 };

static const double MOST_WORK = 4e9; // some ten seconds

#define FAR UINT32_MAX

typedef struct {
    const HubBuilder *builder;
    Leg *legs;
    Hub *merged;     // for each rank; 0 for none
    uint32_t *costs; // likewise, of the hubs that are kept; FAR for none
    uint64_t *marks; // a bit for each rank that is merged
    Hub *label;
    uint32_t count;
    Surroundings around;
} Merger;

static void merge_corner(Merger *merger, Leg leg) {
    const HubLabels *labels = merger->builder->labels;
    const HubFields fields = labels->fields;
    const LabelPlace *place = &labels->labels[leg.corner];
    merger->around.work += place[1].first - place->first;
    for (const Hub *hub = labels->hubs + place->first; hub < labels->hubs + place[1].first; hub++) {
        const uint32_t rank = hub_rank(fields, *hub);
        const Hub earlier = merger->merged[rank];
        const bool cheaper =
            earlier == 0 || hub_cost(fields, *hub) + leg.cost < hub_cost(fields, earlier);
        merger->merged[rank] = cheaper ? *hub + leg.cost : earlier;
        merger->marks[rank / 64] |= UINT64_C(1) << rank % 64;
    }
}

static bool is_covered(Merger *merger, Hub candidate) {
    const HubLabels *labels = merger->builder->labels;
    const HubFields fields = labels->fields;
    const LabelPlace *place = &labels->labels[merger->builder->ranked[hub_rank(fields, candidate)]];
    merger->around.work += place[1].first - place->first;
    for (uint32_t i = place[1].first; i-- > place->first;) {
        const Hub hub = labels->hubs[i];
        if ((uint64_t)merger->costs[hub_rank(fields, hub)] + hub_cost(fields, hub) <=
            hub_cost(fields, candidate)) {
            return true;
        }
    }
    return false;
}

static void merge_label(Merger *merger, Cell cell) {
    const HubLabels *labels = merger->builder->labels;
    const Graph *graph = labels->corners.graph;
    const HubFields fields = labels->fields;
    const uint32_t own = labels->corners.numbers[cell];
    merger->count = 0;
    merger->around = corners_around(&labels->corners, graph_point(graph, cell), merger->legs);
    if (own != NO_CORNER) {
        merger->count = labels->labels[own + 1].first - labels->labels[own].first;
        memcpy(merger->label, labels->hubs + labels->labels[own].first,
               merger->count * sizeof(Hub));
        return;
    }
    for (uint32_t i = 0; i < merger->around.count; i++) {
        merge_corner(merger, merger->legs[i]);
    }
    for (uint32_t word = 0; merger->around.count > 0 && word <= labels->hub_count / 64; word++) {
        for (; merger->marks[word] != 0; merger->marks[word] &= merger->marks[word] - 1) {
            const uint32_t rank = word * 64 + (uint32_t)__builtin_ctzll(merger->marks[word]);
            const Hub candidate = merger->merged[rank];
            merger->merged[rank] = 0;
            if (!is_covered(merger, candidate)) {
                merger->costs[rank] = hub_cost(fields, candidate);
                merger->label[merger->count++] = candidate;
            }
        }
    }
    for (uint32_t i = 0; i < merger->count; i++) {
        merger->costs[hub_rank(fields, merger->label[i])] = FAR;
    }
}

// By a seeded sample, so that the map alone decides.
static bool looks_worthwhile(Merger *merger, size_t most_hubs) {
    const size_t cells = merger->builder->labels->corners.graph->cell_count;
    const size_t sampled = LEAST(SAMPLED_CELLS, cells / SAMPLED_SHARE);
    Random random = {.seed = 1};
    double hubs = 0;
    double work = 0;
    for (size_t i = 0; i < sampled; i++) {
        merge_label(merger, (Cell)random_below(&random, cells));
        hubs += (double)merger->count * (double)cells / (double)sampled;
        work += (double)merger->around.work * (double)cells / (double)sampled;
    }
    return hubs <= (double)most_hubs && work <= MOST_WORK;
}

static bool fill_labels(Merger *merger, LabelPlace *places, Buffer *hubs, size_t most_hubs) {
    const size_t cells = merger->builder->labels->corners.graph->cell_count;
    for (size_t cell = 0; cell < cells; cell++) {
        merge_label(merger, (Cell)cell);
        const size_t end = (size_t)places[cell].first + merger->count;
        if (end > most_hubs ||
            !buffer_reserve(hubs, (end + 1) * sizeof(Hub), &(Budget){.limit = SIZE_MAX})) {
            return false;
        }
        // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): at least one hub was reserved
        memcpy((Hub *)hubs->data + places[cell].first, merger->label, merger->count * sizeof(Hub));
        places[cell].reach = merger->around.reach;
        places[cell + 1].first = (uint32_t)end;
        if (cell % (cells / 20 + 1) == 0) {
            report_progress(merger->builder, 0.9 + 0.1 * (double)cell / (double)cells);
        }
    }
    return true;
}

// Huge pages spare a query most of its address translations.
static bool adopt_labels(HubBuilder *builder, LabelPlace *places, const Buffer *hubs) {
    HubLabels *labels = builder->labels;
    const size_t cells = labels->corners.graph->cell_count;
    const size_t bytes = (places[cells].first + 1) * sizeof(Hub);
    Hub *packed = hubs->data ? pages_allocate(bytes) : NULL;
    if (!packed) {
        return false;
    }
    builder->used_bytes += bytes + cells * sizeof(LabelPlace) - labels->hub_bytes;
    pages_free(labels->hubs, labels->hub_bytes);
    pages_free(labels->labels, labels->label_bytes);
    labels->label_bytes = (cells + 1) * sizeof(LabelPlace);
    labels->hubs = memcpy(packed, hubs->data, bytes - sizeof(Hub));
    labels->hub_bytes = bytes;
    labels->labels = places;
    labels->for_cells = true;
    return true;
}

void label_cells(HubBuilder *builder) {
    const Graph *graph = builder->labels->corners.graph;
    const size_t count = builder->labels->hub_count + 1;
    // Half of what may be used is left to the searches.
    const size_t most_bytes = LEAST(builder->table->order.most_bytes / 2, MOST_BYTES);
    const size_t fixed_bytes = builder->used_bytes + graph->cell_count * sizeof(LabelPlace);
    if (fixed_bytes >= most_bytes || builder->labels->hub_count == 0) {
        return;
    }
    const size_t most_hubs = (most_bytes - fixed_bytes) / sizeof(Hub);
    Merger merger = {.builder = builder,
                     .legs = malloc(most_legs(graph) * sizeof(Leg)),
                     .merged = calloc(count, sizeof(Hub)),
                     .costs = malloc(count * sizeof(uint32_t)),
                     .marks = calloc(count / 64 + 1, sizeof(uint64_t)),
                     .label = malloc(count * sizeof(Hub))};
    const size_t place_bytes = (graph->cell_count + 1) * sizeof(LabelPlace);
    LabelPlace *places = pages_allocate(place_bytes);
    Buffer hubs = {0};
    if (merger.legs && merger.merged && merger.costs && merger.marks && merger.label && places) {
        memset(merger.costs, 0xff, count * sizeof(uint32_t));
        if (looks_worthwhile(&merger, most_hubs) &&
            fill_labels(&merger, places, &hubs, most_hubs) &&
            adopt_labels(builder, places, &hubs)) {
            places = NULL;
        }
    }
    pages_free(places, place_bytes);
    void *const arrays[] = {merger.legs,  merger.merged, merger.costs,
                            merger.marks, merger.label,  hubs.data};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
}

// A cell's label is the merge of the labels of the corners that it reaches directly, less each hub
// that a hub of higher rank leads to as cheaply.
#include "base/buffer.h"
#include "base/random.h"
#include "search/hubs/labels.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 256 << 20,
    SAMPLED_CELLS = 2000,
    SAMPLED_SHARE = 8,
    CELLS_IN_A_RUN = 512,
    RUNS = 64
};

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

// Runs of cells are labelled side by side, and then joined in order.
typedef struct {
    const HubBuilder *builder;
    Merger mergers[MOST_CREW_MEMBERS];
    LabelPlace
        *places; // until a run is joined, the place after each cell's has the count of its hubs
    size_t first_cell; // of the first run
    Buffer runs[RUNS];
    atomic_bool is_short; // of memory
} CellLabeller;

static bool make_ready(Merger *merger, const HubBuilder *builder) {
    const size_t count = builder->labels->hub_count + 1;
    if (!merger->builder) {
        *merger = (Merger){.builder = builder,
                           .legs = malloc(most_legs(builder->labels->corners.graph) * sizeof(Leg)),
                           .merged = calloc(count, sizeof(Hub)),
                           .costs = malloc(count * sizeof(uint32_t)),
                           .marks = calloc(count / 64 + 1, sizeof(uint64_t)),
                           .label = malloc(count * sizeof(Hub))};
        if (merger->costs) {
            memset(merger->costs, 0xff, count * sizeof(uint32_t));
        }
    }
    return merger->legs && merger->merged && merger->costs && merger->marks && merger->label;
}

static void merger_free(Merger *merger) {
    void *const arrays[] = {merger->legs, merger->merged, merger->costs, merger->marks,
                            merger->label};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
}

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
    for (uint32_t i = place[1].first;
         i-- > place->first && hub_cost(fields, labels->hubs[i]) <= hub_cost(fields, candidate);) {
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

static void label_run(void *context, size_t run, size_t member) {
    CellLabeller *labeller = context;
    const size_t cells = labeller->builder->labels->corners.graph->cell_count;
    const size_t first = labeller->first_cell + run * CELLS_IN_A_RUN;
    bool good = make_ready(&labeller->mergers[member], labeller->builder);
    // Copies, as neighbours share cache lines.
    Merger merger = labeller->mergers[member];
    Buffer hubs = labeller->runs[run];
    for (size_t cell = first, count = 0; good && cell < LEAST(first + CELLS_IN_A_RUN, cells);
         cell++) {
        merge_label(&merger, (Cell)cell);
        good = buffer_reserve_unbilled(&hubs, (count + merger.count + 1) * sizeof(Hub));
        for (size_t i = 0; good && i < merger.count; i++) {
            ((Hub *)hubs.data)[count++] = merger.label[i];
        }
        labeller->places[cell].reach = merger.around.reach;
        labeller->places[cell + 1].first = merger.count;
    }
    labeller->runs[run] = hubs;
    if (!good) {
        atomic_store(&labeller->is_short, true);
    }
}

static bool fill_labels(CellLabeller *labeller, Buffer *hubs, size_t most_hubs) {
    const HubBuilder *builder = labeller->builder;
    const size_t cells = builder->labels->corners.graph->cell_count;
    LabelPlace *places = labeller->places;
    for (size_t cell = 0; cell < cells;) {
        labeller->first_cell = cell;
        crew_share(builder->table->crew, label_run, labeller, RUNS);
        for (size_t run = 0; run < RUNS && cell < cells; run++) {
            const size_t first = places[cell].first;
            size_t end = first;
            for (const size_t last = LEAST(cell + CELLS_IN_A_RUN, cells); cell < last; cell++) {
                end += places[cell + 1].first;
                places[cell + 1].first = (uint32_t)end;
            }
            if (atomic_load(&labeller->is_short) || end > most_hubs ||
                !buffer_reserve_unbilled(hubs, (end + 1) * sizeof(Hub))) {
                return false;
            }
            // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): both hold at least one hub
            memcpy((Hub *)hubs->data + first, labeller->runs[run].data,
                   (end - first) * sizeof(Hub));
        }
        report_progress(builder, 0.9 + 0.09 * (double)cell / (double)cells);
    }
    return true;
}

// Huge pages spare a query most of its address translations.
static bool adopt_labels(HubBuilder *builder, LabelPlace *places, const Buffer *hubs) {
    HubLabels *labels = builder->labels;
    const size_t cells = labels->corners.graph->cell_count;
    const size_t bytes = (places[cells].first + GUESSED_HUBS) * sizeof(Hub);
    Hub *packed = hubs->data ? pages_allocate(bytes) : NULL;
    if (!packed) {
        return false;
    }
    builder->used_bytes += bytes + cells * sizeof(LabelPlace) - labels->hub_bytes;
    pages_free(labels->hubs, labels->hub_bytes);
    pages_free(labels->labels, labels->label_bytes);
    labels->label_bytes = (cells + 1) * sizeof(LabelPlace);
    labels->hubs = memcpy(packed, hubs->data, places[cells].first * sizeof(Hub));
    labels->hub_bytes = bytes;
    labels->labels = places;
    labels->for_cells = true;
    return true;
}

void label_cells(HubBuilder *builder) {
    const Graph *graph = builder->labels->corners.graph;
    // Half of what may be used is left to the searches.
    const size_t most_bytes = LEAST(builder->table->order.most_bytes / 2, MOST_BYTES);
    const size_t fixed_bytes = builder->used_bytes + graph->cell_count * sizeof(LabelPlace);
    if (fixed_bytes >= most_bytes || builder->labels->hub_count == 0 ||
        builder->labels->fields.rank_shift != NARROW_FIELDS.rank_shift) {
        return;
    }
    const size_t most_hubs = (most_bytes - fixed_bytes) / sizeof(Hub);
    const size_t place_bytes = (graph->cell_count + 1) * sizeof(LabelPlace);
    CellLabeller labeller = {.builder = builder, .places = pages_allocate(place_bytes)};
    Buffer hubs = {0};
    if (!labeller.places || !make_ready(&labeller.mergers[0], builder) ||
        !looks_worthwhile(&labeller.mergers[0], most_hubs) ||
        !fill_labels(&labeller, &hubs, most_hubs) ||
        !adopt_labels(builder, labeller.places, &hubs)) {
        pages_free(labeller.places, place_bytes);
    }
    for (size_t i = 0; i < MOST_CREW_MEMBERS; i++) {
        merger_free(&labeller.mergers[i]);
    }
    for (size_t i = 0; i < RUNS; i++) {
        buffer_free(&labeller.runs[i]);
    }
    buffer_free(&hubs);
}

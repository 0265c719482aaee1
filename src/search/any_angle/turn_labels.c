#include "search/any_angle/turn_labels.h"

#include "search/any_angle/corner_flood.h"
#include "search/any_angle/corner_ranking.h"

enum { MOST_CORNERS = 40000 };

// Sums along two equal paths differ by less, and no bend that is not taut costs as little.
static const double SAME_LENGTH = 1e-11;

// A label as it is found. A corner's are in the order of their hubs.
typedef struct {
    double distance;
    uint32_t hub;
    uint32_t parent; // with the side of the turn towards it in the lowest bit, as in a Turn
} Found;

typedef struct {
    Buffer found;
    size_t count;
    uint32_t *places; // of each among the finished labels
} FoundList;

typedef struct {
    const CornerGraph *corners;
    FoundList *lists;
    double *from_hub; // to each earlier hub
    size_t total;
    Budget scratch;
} Builder;

void turn_labels_free(TurnLabels *labels) {
    buffer_free(&labels->first);
    buffer_free(&labels->labels);
    buffer_free(&labels->steps);
}

static bool is_covered(const Builder *builder, const FoundList *list, double distance) {
    const Found *found = list->found.data;
    for (size_t i = 0; i < list->count; i++) {
        if (found[i].distance + builder->from_hub[found[i].hub] <= distance + SAME_LENGTH) {
            return true;
        }
    }
    return false;
}

// Pruned landmark labelling: the search from a hub stops wherever an earlier hub does as well.
static bool label_from(Builder *builder, CornerFlood *flood, uint32_t corner, uint32_t rank) {
    const FoundList *own = &builder->lists[corner];
    for (size_t i = 0; i < own->count; i++) {
        const Found *found = (const Found *)own->found.data + i;
        builder->from_hub[found->hub] = found->distance;
    }
    flood_begin(flood, corner);
    for (Settled settled; flood_next(flood, &settled);) {
        FoundList *list = &builder->lists[corner_of_turn(settled.turn)];
        if (list != own && is_covered(builder, list, settled.distance)) {
            continue;
        }
        if (!buffer_reserve(&list->found, (list->count + 1) * sizeof(Found), &builder->scratch)) {
            return false;
        }
        ((Found *)list->found.data)[list->count++] =
            (Found){settled.distance, rank,
                    list == own ? NO_PARENT : 2 * settled.parent + !(settled.turn & 1)};
        builder->total++;
        flood_expand(flood, &settled);
    }
    for (size_t i = 0; i < own->count; i++) {
        builder->from_hub[((const Found *)own->found.data)[i].hub] = INFINITY;
    }
    return !flood->has_failed;
}

static int order_labels(const void *first, const void *second) {
    const Label *a = first;
    const Label *b = second;
    return a->lean != b->lean ? (a->lean < b->lean) - (a->lean > b->lean)
                              : (a->hub > b->hub) - (a->hub < b->hub);
}

// Gives the place after the turn's last label. While they are sorted, a label's hub is its index
// among those found.
static uint32_t lay_out(const Builder *builder, const TurnLabels *labels, Turn turn,
                        uint32_t first) {
    const Sight *sight = &builder->corners->sight;
    const FoundList *list = &builder->lists[corner_of_turn(turn)];
    const Found *found = list->found.data;
    const HalfPoint at = point_of_turn(sight, turn);
    Label *own = (Label *)labels->labels.data + first;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (found[i].parent == NO_PARENT) {
            own[count++] = (Label){0, 2, i};
        } else if ((found[i].parent & 1) == (turn & 1)) {
            const HalfPoint to = point_of_turn(sight, found[i].parent);
            own[count++] = (Label){found[i].distance, lean_of(turn, to.x - at.x, to.y - at.y), i};
        }
    }
    qsort(own, count, sizeof *own, order_labels);
    for (uint32_t i = 0; i < count; i++) {
        const Found *each = &found[own[i].hub];
        list->places[own[i].hub] = first + i;
        own[i].hub = each->hub;
        ((LabelStep *)labels->steps.data)[first + i] =
            (LabelStep){corner_of_turn(turn), each->parent};
    }
    own[count] = (Label){0, -1, 0};
    ((LabelStep *)labels->steps.data)[first + count] = (LabelStep){0, NO_PARENT};
    return first + count + 1;
}

static uint32_t place_of_label(const FoundList *list, uint32_t hub) {
    size_t low = 0;
    for (size_t high = list->count; low + 1 < high;) {
        const size_t middle = (low + high) / 2;
        *(((const Found *)list->found.data)[middle].hub <= hub ? &low : &high) = middle;
    }
    return list->places[low];
}

static bool finish_labels(Builder *builder, TurnLabels *labels, Budget *budget) {
    const uint32_t corners = builder->corners->sight.corner_count;
    const size_t count = builder->total + 3 * (size_t)corners + 1;
    uint32_t *places = calloc(builder->total + 1, sizeof *places);
    const bool good =
        places &&
        buffer_reserve(&labels->first, (2 * (size_t)corners + 1) * sizeof(uint32_t), budget) &&
        buffer_reserve(&labels->labels, count * sizeof(Label), budget) &&
        buffer_reserve(&labels->steps, count * sizeof(LabelStep), budget);
    uint32_t end = 0;
    for (size_t turn = 0, placed = 0; good && turn < 2 * (size_t)corners; turn++) {
        builder->lists[turn / 2].places = places + placed;
        placed += turn % 2 * builder->lists[turn / 2].count;
        ((uint32_t *)labels->first.data)[turn] = end;
        end = lay_out(builder, labels, (Turn)turn, end);
    }
    for (uint32_t i = 0; i < end; i++) {
        LabelStep *step = (LabelStep *)labels->steps.data + i;
        step->next = step->next == NO_PARENT
                         ? NO_PARENT
                         : place_of_label(&builder->lists[corner_of_turn(step->next)],
                                          ((const Label *)labels->labels.data)[i].hub);
    }
    free(places);
    return good;
}

bool turn_labels_build(TurnLabels *labels, const CornerGraph *corners, Budget *budget) {
    const uint32_t count = corners->sight.corner_count;
    if (count > MOST_CORNERS) {
        return false;
    }
    const Budget before = *budget;
    Builder builder = {corners,
                       calloc(count + 1, sizeof(FoundList)),
                       calloc(count + 1, sizeof(double)),
                       0,
                       {.limit = budget->limit - budget->used}};
    CornerFlood flood = {.corners = corners, .is_taut = true};
    uint32_t *order = rank_corners(corners);
    bool good = builder.lists && builder.from_hub && order;
    for (uint32_t rank = 0; good && rank < count; rank++) {
        builder.from_hub[rank] = INFINITY;
        good = label_from(&builder, &flood, order[rank], rank);
    }
    good = good && finish_labels(&builder, labels, budget);
    for (uint32_t corner = 0; builder.lists && corner < count; corner++) {
        buffer_free(&builder.lists[corner].found);
    }
    free(builder.lists);
    free(builder.from_hub);
    free(order);
    angle_free(&flood.memory);
    if (!good) {
        turn_labels_free(labels);
        *budget = before;
    }
    return good;
}

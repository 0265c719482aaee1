#include "search/any_angle/hub_tables.h"

#include "search/any_angle/corner_flood.h"

enum { MOST_LABEL_BYTES = 96 << 20, MOST_SEEN_BYTES = 128 << 20 };

// So much more, or whatever is left.
static Budget share_of(const Budget *budget, size_t bytes) {
    return (Budget){.limit = LEAST(bytes, budget->limit - budget->used)};
}

static void list_seen_turns(HubTables *tables, const TableOrder *order) {
    const Sight *sight = &tables->corners.sight;
    Budget budget = share_of(&tables->corners.budget, MOST_SEEN_BYTES);
    Budget scratch = {.limit = SIZE_MAX};
    Scan scan = {0};
    size_t count = 0;
    bool good =
        buffer_reserve(&tables->first_seen,
                       ((size_t)sight->width * (size_t)sight->height + 1) * sizeof(uint32_t),
                       &budget) &&
        buffer_reserve(&tables->seen, sizeof(Turn), &budget);
    uint32_t *first = tables->first_seen.data;
    for (Point cell = {0, 0}; good && cell.y < sight->height; cell.y++) {
        for (cell.x = 0; good && cell.x < sight->width; cell.x++) {
            *first++ = (uint32_t)count;
            scan.count = 0;
            good = (!sight_is_free(sight, cell.x, cell.y) ||
                    scan_from_end(&scan, sight, sight_point_of(sight, cell), &scratch)) &&
                   buffer_reserve(&tables->seen, (count + scan.count) * sizeof(Turn), &budget);
            for (size_t i = 0; good && i < scan.count; i++) {
                ((Turn *)tables->seen.data)[count++] = ((const Turn *)scan.turns.data)[i];
            }
        }
        if (order->progress) {
            order->progress(angle_hub_table.name, good ? (double)(cell.y + 1) / sight->height : 1);
        }
    }
    scan_free(&scan);
    if (good) {
        *first = (uint32_t)count;
        tables->corners.budget.used += budget.used;
    } else {
        buffer_free(&tables->first_seen);
        buffer_free(&tables->seen);
    }
}

// They are spread round the board's edge. A corner with few links may be cut off from the rest.
static uint32_t outermost_corner(const CornerGraph *corners, size_t landmark) {
    const Sight *sight = &corners->sight;
    const int32_t along = (int32_t)(landmark % (LANDMARKS / 4));
    const Point sides[] = {{along, 0},
                           {LANDMARKS / 4, along},
                           {LANDMARKS / 4 - along, LANDMARKS / 4},
                           {0, LANDMARKS / 4 - along}};
    const Point side = sides[landmark / (LANDMARKS / 4)];
    const HalfPoint wanted = {side.x * 8 * sight->width / LANDMARKS,
                              side.y * 8 * sight->height / LANDMARKS};
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t corner = 0; corner < sight->corner_count; corner++) {
        const double distance = length_between(wanted, corner_point(sight_corner(sight, corner)));
        if (distance < least &&
            link_count(corners, 2 * corner) + link_count(corners, 2 * corner + 1) > 2) {
            least = distance;
            nearest = corner;
        }
    }
    return nearest;
}

static void measure_landmarks(HubTables *tables) {
    const size_t count = tables->corners.sight.corner_count;
    CornerFlood flood = {.corners = &tables->corners};
    const bool has_room =
        count > 0 && buffer_reserve(&tables->landmarks, LANDMARKS * count * sizeof(float),
                                    &tables->corners.budget);
    for (size_t landmark = 0; has_room && landmark < LANDMARKS; landmark++) {
        float *distances = (float *)tables->landmarks.data + landmark;
        for (size_t corner = 0; corner < count; corner++) {
            distances[corner * LANDMARKS] = INFINITY;
        }
        flood_begin(&flood, outermost_corner(&tables->corners, landmark));
        for (Settled settled; flood_next(&flood, &settled); flood_expand(&flood, &settled)) {
            distances[(size_t)corner_of_turn(settled.turn) * LANDMARKS] = (float)settled.distance;
        }
    }
    if (flood.has_failed) {
        buffer_free(&tables->landmarks);
    }
    angle_free(&flood.memory);
}

static size_t measure(UNUSED const Graph *graph) {
    return sizeof(HubTables);
}

static bool build(const Graph *graph, Table *table) {
    HubTables *tables = table->data;
    Budget *budget = &tables->corners.budget;
    // The other half of the memory is left to the searches.
    corner_graph_build(&tables->corners, graph, table->order.most_bytes / 2);
    if (graph->board->walls && tables->corners.is_whole) {
        Budget for_labels = share_of(budget, MOST_LABEL_BYTES);
        if (turn_labels_build(&tables->labels, &tables->corners, &for_labels)) {
            budget->used += for_labels.used;
        } else {
            measure_landmarks(tables);
        }
        list_seen_turns(tables, &table->order);
    }
    table->held_bytes = budget->used;
    return true;
}

static void finish(Table *table) {
    HubTables *tables = table->data;
    corner_graph_free(&tables->corners);
    turn_labels_free(&tables->labels);
    buffer_free(&tables->first_seen);
    buffer_free(&tables->seen);
    buffer_free(&tables->landmarks);
}

const TableKind angle_hub_table = {
    .name = "any-angle hubs", .measure = measure, .build = build, .finish = finish};

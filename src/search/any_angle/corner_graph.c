#include "search/any_angle/corner_graph.h"

// Two directions of a large map can be too close for a float to tell apart.
static int64_t order_of_leans(Turn turn, HalfPoint at, HalfPoint first, HalfPoint second) {
    const int64_t order = (int64_t)abs(first.y - at.y) * abs(second.x - at.x) -
                          (int64_t)abs(second.y - at.y) * abs(first.x - at.x);
    return turn & 1 ? order : -order;
}

uint32_t count_taut_links(const CornerGraph *corners, Turn turn, HalfPoint from) {
    const Link *links = links_of(corners, turn);
    const HalfPoint at = point_of_turn(&corners->sight, turn);
    uint32_t low = 0;
    for (uint32_t high = link_count(corners, turn); low < high;) {
        const uint32_t middle = (low + high) / 2;
        const bool is_taut =
            order_of_leans(turn, at, point_of_turn(&corners->sight, links[middle].to), from) >= 0;
        low = is_taut ? middle + 1 : low;
        high = is_taut ? high : middle;
    }
    return low;
}

// While it is being sorted, a link keeps its direction here.
static HalfPoint direction_of(const Link *link) {
    return (HalfPoint){(int32_t)(link->onward >> 16), (int32_t)(link->onward & UINT16_MAX)};
}

static int order_links(const void *first, const void *second) {
    const Link *a = first;
    const Link *b = second;
    const int64_t order = order_of_leans(1, (HalfPoint){0, 0}, direction_of(b), direction_of(a));
    return order != 0               ? (order > 0) - (order < 0)
           : a->length != b->length ? (a->length > b->length) - (a->length < b->length)
                                    : (a->to > b->to) - (a->to < b->to);
}

// Of the corners in one direction only the nearest is kept, since the way to the others passes it.
static bool add_links(CornerGraph *corners, const Scan *scan, Turn turn, uint32_t *count) {
    if (*count + scan->count >= UINT32_MAX ||
        !buffer_reserve(&corners->links, (*count + scan->count + 1) * sizeof(Link),
                        &corners->budget)) {
        return false;
    }
    const HalfPoint from = point_of_turn(&corners->sight, turn);
    Link *links = (Link *)corners->links.data + *count;
    for (size_t i = 0; i < scan->count; i++) {
        const Turn next = ((const Turn *)scan->turns.data)[i];
        const HalfPoint to = point_of_turn(&corners->sight, next);
        const uint32_t sides[] = {(uint32_t)abs(to.x - from.x), (uint32_t)abs(to.y - from.y)};
        links[i] =
            (Link){length_between(from, to), next, sides[!(turn & 1)] << 16 | sides[turn & 1]};
    }
    qsort(links, scan->count, sizeof *links, order_links);
    size_t kept = 0;
    for (size_t i = 0; i < scan->count; i++) {
        const bool is_hidden = kept > 0 && links[i].length > links[kept - 1].length &&
                               order_of_leans(1, (HalfPoint){0, 0}, direction_of(&links[i]),
                                              direction_of(&links[kept - 1])) == 0;
        links[kept] = links[i];
        kept += !is_hidden;
    }
    *count += (uint32_t)kept;
    return true;
}

static bool find_links(CornerGraph *corners) {
    const Turn turns = 2 * corners->sight.corner_count;
    Scan scan = {0};
    Budget scratch = {.limit = corners->budget.limit};
    uint32_t count = 0;
    bool good = buffer_reserve(&corners->first_link, ((size_t)turns + 1) * sizeof count,
                               &corners->budget) &&
                buffer_reserve(&corners->links, sizeof(Link), &corners->budget);
    for (Turn turn = 0; good && turn <= turns; turn++) {
        ((uint32_t *)corners->first_link.data)[turn] = count;
        good = turn == turns || (scan_from_turn(&scan, &corners->sight, turn, &scratch) &&
                                 add_links(corners, &scan, turn, &count));
    }
    scan_free(&scan);
    for (Turn turn = 0; good && turn < turns; turn++) {
        for (Link *link = (Link *)links_of(corners, turn); link < links_of(corners, turn + 1);
             link++) {
            link->onward =
                count_taut_links(corners, link->to, point_of_turn(&corners->sight, turn));
        }
    }
    return good;
}

void corner_graph_build(CornerGraph *corners, const Graph *graph, size_t most_bytes) {
    corners->budget.limit = most_bytes;
    corners->is_whole =
        !graph->board->walls ||
        (sight_build(&corners->sight, graph, &corners->budget) &&
         sight_find_corners(&corners->sight, &corners->budget) && find_links(corners));
    if (!corners->is_whole) {
        corner_graph_free(corners);
        *corners = (CornerGraph){0};
    }
}

void corner_graph_free(CornerGraph *corners) {
    sight_free(&corners->sight);
    buffer_free(&corners->first_link);
    buffer_free(&corners->links);
}

static size_t measure(UNUSED const Graph *graph) {
    return sizeof(CornerGraph);
}

static bool build(const Graph *graph, Table *table) {
    CornerGraph *corners = table->data;
    corner_graph_build(corners, graph, table->order.most_bytes);
    table->held_bytes = corners->budget.used;
    return true;
}

static void finish(Table *table) {
    corner_graph_free(table->data);
}

const TableKind corner_graph_table = {
    .name = "corner graph", .measure = measure, .build = build, .finish = finish};

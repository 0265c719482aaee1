/* The corners, joined wherever the line between two touches both their walls. A shortest path uses
   no other line, but for its first and its last. */
#ifndef PATHRACE_SEARCH_ANY_ANGLE_CORNER_GRAPH_H
#define PATHRACE_SEARCH_ANY_ANGLE_CORNER_GRAPH_H

#include "search/any_angle/sight.h"

// A line out of a turn. A turn's links come in the order of their lean, the greatest first.
typedef struct {
    double length;
    Turn to;
    uint32_t onward; // so many of that turn's links keep the path taut
} Link;

typedef struct {
    Sight sight;
    Buffer first_link; // uint32_t for each turn, and then the count
    Buffer links;
    Budget budget; // what it has taken
    bool is_whole; // or else it met the limit on memory
} CornerGraph;

// It leaves the graph of an open board empty.
void corner_graph_build(CornerGraph *corners, const Graph *graph, size_t most_bytes);
void corner_graph_free(CornerGraph *corners);
extern const TableKind corner_graph_table;

static inline const Link *links_of(const CornerGraph *corners, Turn turn) {
    return (const Link *)corners->links.data + ((const uint32_t *)corners->first_link.data)[turn];
}

static inline uint32_t link_count(const CornerGraph *corners, Turn turn) {
    return (uint32_t)(links_of(corners, turn + 1) - links_of(corners, turn));
}

static inline HalfPoint point_of_turn(const Sight *sight, Turn turn) {
    return corner_point(sight_corner(sight, corner_of_turn(turn)));
}

// How many of the turn's links keep a path taut that comes from there.
uint32_t count_taut_links(const CornerGraph *corners, Turn turn, HalfPoint from);

#endif

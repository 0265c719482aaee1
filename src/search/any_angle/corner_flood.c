#include "search/any_angle/corner_flood.h"

#include <string.h>

enum { SETTLED = 1 };

static void reach(CornerFlood *flood, Turn turn, double distance, uint32_t parent,
                  uint32_t onward) {
    AngleMemory *memory = &flood->memory;
    AngleNode *node = (AngleNode *)memory->nodes.data + corner_of_turn(turn);
    if (node->stamp < memory->stamp ||
        (node->stamp == memory->stamp && distance < node->g * (1 - 1e-14))) {
        *node = (AngleNode){distance, parent, memory->stamp};
        flood->has_failed |=
            !angle_open(memory, (AngleEntry){distance, turn, onward}, &flood->budget);
    }
}

void flood_begin(CornerFlood *flood, uint32_t corner) {
    AngleMemory *memory = &flood->memory;
    const size_t bytes = flood->corners->sight.corner_count * sizeof(AngleNode);
    memory->open_count = 0;
    if (memory->stamp == 0) {
        flood->budget.limit = SIZE_MAX;
        flood->has_failed = !buffer_reserve(&memory->nodes, bytes, &flood->budget);
        if (flood->has_failed) {
            return;
        }
        memset(memory->nodes.data, 0, bytes);
    }
    memory->stamp += 2;
    reach(flood, 2 * corner, 0, NO_PARENT, 0);
}

bool flood_next(CornerFlood *flood, Settled *settled) {
    AngleMemory *memory = &flood->memory;
    while (memory->open_count > 0 && !flood->has_failed) {
        const AngleEntry entry = angle_take(memory);
        AngleNode *node = (AngleNode *)memory->nodes.data + corner_of_turn(entry.node);
        if (node->stamp == memory->stamp) {
            node->stamp += SETTLED;
            *settled = (Settled){node->g, entry.node, node->parent, entry.detail};
            return true;
        }
    }
    return false;
}

void flood_expand(CornerFlood *flood, const Settled *settled) {
    const uint32_t corner = corner_of_turn(settled->turn);
    const bool takes_all = !flood->is_taut || settled->parent == NO_PARENT;
    const Link *link = links_of(flood->corners, takes_all ? 2 * corner : settled->turn);
    for (const Link *end = takes_all ? links_of(flood->corners, 2 * corner + 2)
                                     : link + settled->onward;
         link < end; link++) {
        reach(flood, link->to, settled->distance + link->length, corner, link->onward);
    }
}

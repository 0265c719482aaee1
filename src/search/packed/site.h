// A cell of a map with its y and x above its number, in 16, 16 and 32 bits. One addition moves all
// three.
#ifndef PATHRACE_SEARCH_PACKED_SITE_H
#define PATHRACE_SEARCH_PACKED_SITE_H

#include "base/compiler.h"
#include "board/graph.h"

typedef uint64_t Site;

// Of a cell, or of a step.
ALWAYS_INLINE Site site_of(int64_t stride, Point at) {
    return ((Site)at.y << 48) + ((Site)at.x << 32) + (Site)(at.y * stride + at.x);
}

ALWAYS_INLINE Point site_point(Site site) {
    return (Point){(uint16_t)(site >> 32), (uint16_t)(site >> 48)};
}

ALWAYS_INLINE uint32_t site_cell(Site site) {
    return (uint32_t)site;
}

// Once the cell's number is no longer needed, its bits can hold a link to another site.
ALWAYS_INLINE Site site_with_link(Site site, uint32_t link) {
    return site >> 32 << 32 | link;
}

ALWAYS_INLINE uint32_t site_link(Site site) {
    return (uint32_t)site;
}

#endif

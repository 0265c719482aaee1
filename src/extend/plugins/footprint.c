#include "extend/plugins/footprint.h"

#include "base/compiler.h"
#include "base/system.h"

// The stack and the allocator's own pages come and go by about this much.
enum { RESIDENT_NOISE = 256 << 10 };

Footprint footprint_now(void) {
    // This comes first, as it gives free pages back.
    const int64_t allocated = system_allocated_bytes();
    return (Footprint){allocated, system_resident_bytes()};
}

int64_t footprint_growth(Footprint before, Footprint after) {
    const int64_t allocated = GREATEST(after.allocated - before.allocated, 0);
    const int64_t resident = after.resident - before.resident;
    return resident > allocated + RESIDENT_NOISE ? resident : allocated;
}

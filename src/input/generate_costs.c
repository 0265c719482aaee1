// Seeded terrain.
#include "app/memory.h"
#include "base/lines.h"
#include "base/number.h"
#include "input/generate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CELLS_PER_ROAD = 12, MOST_SWAMP_RADIUS = 12, SWAMP_PERCENT = 30 };

bool cost_list_parse(const char *text, CostList *list, Error *error) {
    *list = (CostList){.usual = INFINITY};
    char *copy = copy_string(text);
    bool good = true;
    for (char *rest = copy; good && rest;) {
        const char *entry = trim_spaces(strsep(&rest, ","));
        double cost = 0;
        good = (list->count < MOST_LISTED_COSTS ||
                FAIL_INPUT(error, "more costs than the limit of %d", MOST_LISTED_COSTS)) &&
               (parse_decimal(entry, &cost) ||
                FAIL_INPUT(error, "'%.40s' is no cost; write a list such as 0.5,1,3", entry)) &&
               check_cell_cost(cost, error);
        if (good) {
            list->costs[list->count++] = cost;
            list->usual = fabs(cost - 1) < fabs(list->usual - 1) ? cost : list->usual;
        }
    }
    free(copy);
    return good;
}

typedef struct {
    double *costs;
    int32_t width;
    int32_t height;
    Random *random;
} Ground;

static void paint(const Ground *ground, int32_t x, int32_t y, double cost) {
    if (x >= 0 && y >= 0 && x < ground->width && y < ground->height) {
        ground->costs[(int64_t)y * ground->width + x] = cost;
    }
}

// Gives the number of cells that it covers, counting those beyond the edge.
static int64_t lay_swamp(const Ground *ground, double cost) {
    const int32_t most = LEAST(GREATEST(ground->width, ground->height) / 6, MOST_SWAMP_RADIUS);
    const int32_t radius = random_between(ground->random, 0, most);
    const int32_t x = random_between(ground->random, 0, ground->width - 1);
    const int32_t y = random_between(ground->random, 0, ground->height - 1);
    int64_t cells = 0;
    for (int32_t dy = -radius; dy <= radius; dy++) {
        for (int32_t dx = -radius; dx <= radius; dx++) {
            if (dx * dx + dy * dy <= radius * radius + radius) {
                paint(ground, x + dx, y + dy, cost);
                cells++;
            }
        }
    }
    return cells;
}

// From edge to edge, drifting sideways now and then.
static void lay_road(const Ground *ground, bool upright, double cost) {
    int32_t across =
        random_between(ground->random, 0, (upright ? ground->width : ground->height) - 1);
    for (int32_t along = 0; along < (upright ? ground->height : ground->width); along++) {
        paint(ground, upright ? across : along, upright ? along : across, cost);
        across += random_percent(ground->random, 25) ? random_between(ground->random, -1, 1) : 0;
        paint(ground, upright ? across : along, upright ? along : across, cost);
    }
}

void fill_terrain(double *costs, int32_t width, int32_t height, const CostList *list,
                  Random *random) {
    const Ground ground = {costs, width, height, random};
    const int64_t area = (int64_t)width * height;
    int32_t dearer = 0;
    int32_t cheaper = 0;
    for (size_t i = 0; i < list->count; i++) {
        dearer += list->costs[i] > list->usual;
        cheaper += list->costs[i] < list->usual;
    }
    for (int64_t cell = 0; cell < area; cell++) {
        costs[cell] = list->usual;
    }
    for (const double *cost = list->costs; cost < list->costs + list->count; cost++) {
        for (int64_t left =
                 *cost > list->usual ? area * SWAMP_PERCENT / 100 / GREATEST(dearer, 1) + 1 : 0;
             left > 0;) {
            left -= lay_swamp(&ground, *cost);
        }
    }
    const int32_t roads = (width + height) / 2 / CELLS_PER_ROAD / GREATEST(cheaper, 1) + 1;
    for (const double *cost = list->costs; cost < list->costs + list->count; cost++) {
        for (int32_t road = 0; *cost < list->usual && road < roads; road++) {
            lay_road(&ground, random_between(random, 1, width + height) <= width, *cost);
        }
    }
}

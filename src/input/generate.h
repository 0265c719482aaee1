// Seeded boards and points, the same on every machine.
#ifndef PATHRACE_INPUT_GENERATE_H
#define PATHRACE_INPUT_GENERATE_H

#include "base/random.h"
#include "board/board.h"

typedef struct {
    const char *name;
    // Gets a board without walls. `percent` says how dense to make them.
    void (*fill)(uint8_t *walls, int32_t width, int32_t height, int32_t percent, Random *random);
    bool takes_percent;
} MapKind;

enum { MOST_LISTED_COSTS = 64 };

// The costs that cells may be given. Zeroes for none.
typedef struct {
    double costs[MOST_LISTED_COSTS];
    size_t count;
    double usual; // the one nearest to 1
} CostList;

// Reads "0.5,1,3".
bool cost_list_parse(const char *text, CostList *list, Error *error);
// Lays the cheaper costs as roads and the dearer as swamps, on ground of the usual one.
void fill_terrain(double *costs, int32_t width, int32_t height, const CostList *list,
                  Random *random);

// Ended by a NULL name; the first is the default.
extern const MapKind map_kinds[];

const MapKind *map_kind_named(const char *name, Error *error);
Board *generate_board(const MapKind *kind, int32_t width, int32_t height, int32_t percent,
                      const CostList *list, Random *random);
bool board_has_free_cell(const Board *board);
// The board must have one. On the plane it lies within 1,000 of the origin.
Point random_free_point(const Board *board, Random *random);

#endif

/* Hub labels of the corner graph: any shortest path between two corners passes a hub that both
 * list. */
#ifndef PATHRACE_SEARCH_ANY_ANGLE_TURN_LABELS_H
#define PATHRACE_SEARCH_ANY_ANGLE_TURN_LABELS_H

#include "search/any_angle/corner_graph.h"

typedef struct {
    double distance;
    float lean;   // of the first link on the way there
    uint32_t hub; // by rank
} Label;

// What a label's path needs, apart, as a query reads only a few.
typedef struct {
    uint32_t corner;
    uint32_t next; // the next corner's label for the same hub; NO_PARENT at the hub
} LabelStep;

// A turn's labels start with its own corner, and the rest come in the order of their lean, the
// greatest first. One with a negative lean ends them.
typedef struct {
    Buffer first; // uint32_t for each turn
    Buffer labels;
    Buffer steps;
} TurnLabels;

// False, with nothing to free, past the budget or if the board needs far more labels than usual.
bool turn_labels_build(TurnLabels *labels, const CornerGraph *corners, Budget *budget);
void turn_labels_free(TurnLabels *labels);

#endif

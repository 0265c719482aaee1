// A rule as the user named it: its family and options, and nothing of what they mean. This is all
// that the judge is told of a rule.
#ifndef PATHRACE_BOARD_RULE_NAME_H
#define PATHRACE_BOARD_RULE_NAME_H

#include <stdbool.h>
#include <stdint.h>

enum { RULE_NAME_SIZE = 64, BILLION = 1000000000 };

// Which cells' costs a move pays.
typedef enum { CHARGE_ENTER, CHARGE_MEAN, CHARGE_MEAN4 } Charge;

typedef struct {
    char text[RULE_NAME_SIZE]; // with the options that differ from the defaults
    const char *family;        // "octile", or "leaper" for any legs
    int32_t legs[2];           // as they were given; 0 unless the family takes them
    Charge charge;
    uint64_t diagonal;    // in billionths; 0 unless it was given
    bool ends_on_corners; // these two are options of any-angle
    bool squeezes;
} RuleName;

#endif

// When to stop asking the user's code. It is decided from the rows in input order, so that it does
// not depend on how many workers there are. A crash costs only its own case.
#ifndef PATHRACE_EXTEND_GIVE_UP_H
#define PATHRACE_EXTEND_GIVE_UP_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { KIND_ORDINARY, KIND_UNREACHABLE, KIND_SAME_ENDS, KIND_COUNT } CaseKind;

extern const char *const kind_names[KIND_COUNT];

// One solver's record so far. Start with zeroes.
typedef struct {
    int32_t hangs[KIND_COUNT]; // in a row
    int32_t unanswered;        // before its first answer
    bool has_answered;
} GiveUp;

// Why a case of that kind is not to be asked, or NULL.
const char *give_up_reason(const GiveUp *record, CaseKind kind);
// For a case that was asked.
void give_up_count(GiveUp *record, CaseKind kind, bool answered, bool hung);

#endif

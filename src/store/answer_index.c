#include "store/answer_index.h"

#include "app/memory.h"
#include "base/hash.h"
#include "board/rule.h"

#include <stdlib.h>

static uint64_t key_of(const Record *record, const char *solver) {
    const uint64_t start = (uint64_t)(uint32_t)record->start.x << 32 | (uint32_t)record->start.y;
    const uint64_t goal = (uint64_t)(uint32_t)record->goal.x << 32 | (uint32_t)record->goal.y;
    return hash_mix(hash_mix(key_of_names(record->moves, record->board, solver), start), goal);
}

void answer_index_add(AnswerIndex *answers, const Record *record) {
    const size_t index = lookup_add(&answers->lookup, key_of(record, record->solver));
    if (index == answers->count) {
        APPEND(answers->records, answers->count, *record);
        return;
    }
    Record *first = &answers->records[index];
    const bool worse = record->verdict != first->verdict ? record->verdict > first->verdict
                       : record->cost != first->cost     ? record->cost > first->cost
                                                         : record->expanded > first->expanded;
    if (worse) {
        *first = *record;
    } else if (record->timed_by == first->timed_by) {
        first->copies++;
        first->time_ns += (record->time_ns - first->time_ns) / (double)first->copies;
    }
}

const char *canonical_moves(const char *moves) {
    Rule rule;
    Error error;
    char name[RULE_NAME_SIZE];
    if (!strchr(moves, ':') || !rule_parse(moves, &rule, &error)) {
        return moves;
    }
    rule_canonical_name(&rule, name);
    return intern(name);
}

void answer_index_take(void *context, const CaseFacts *facts, const Row *rows, size_t count) {
    const char *moves = canonical_moves(facts->moves);
    const char *board = intern(facts->board);
    for (const Row *row = rows; row < rows + count; row++) {
        answer_index_add(context, &(Record){moves, board, row->solver, facts->start, facts->goal,
                                            row->verdict, facts->truth == TRUTH_EXPECTED,
                                            row->metrics.timed_by, row->cost, facts->optimal,
                                            row->metrics.expanded,
                                            (double)metrics_whole_ns(&row->metrics), 1});
    }
}

const Record *answer_index_find(const AnswerIndex *answers, const Record *like,
                                const char *solver) {
    const size_t index = lookup_find(&answers->lookup, key_of(like, solver));
    return index == NOT_FOUND ? NULL : &answers->records[index];
}

void answer_index_free(AnswerIndex *answers) {
    free(answers->records);
    lookup_free(&answers->lookup);
}

bool record_is_of_jump_search(const Record *record) {
    const size_t length = strcspn(record->solver, ":");
    return length >= strlen("jps") && strncmp(record->solver, "jps+", length) == 0;
}

bool truths_differ(const Record *a, const Record *b) {
    Rule rule;
    Error error;
    if (a->optimal == b->optimal || !(a->rounded || b->rounded) || a->optimal == ABSENT ||
        b->optimal == ABSENT || !rule_parse(a->moves, &rule, &error)) {
        return a->optimal != b->optimal;
    }
    // A row does not say whether its map has costs, so it gets the widest tolerance that could
    // apply.
    Reading reading;
    reading_init(&reading, &(Board){0}, &rule.name);
    reading.priced |= strchr(a->board, ':') != NULL;
    return !cost_matches(&reading, ticks_value(a->optimal), ticks_value(b->optimal));
}

void put_record_name(Text *text, const Record *record) {
    text_format(text, "%s, %s on %s from (%d,%d) to (%d,%d)", record->solver, record->moves,
                record->board, record->start.x, record->start.y, record->goal.x, record->goal.y);
}

void put_record_answer(Text *text, const Record *record) {
    text_put(text, verdict_names[record->verdict]);
    if (record->cost != ABSENT) {
        text_put(text, " at cost ");
        put_ticks(text, record->cost);
    }
}

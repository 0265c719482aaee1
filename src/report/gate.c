#include "report/gate.h"

#include "support/console.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SENTENCES = 20 };

typedef struct {
    int64_t count;
    Names sentences;
} Changes;

// One solver under one rule.
typedef struct {
    const char *moves;
    const char *solver;
    double expanded_before;
    double expanded_now;
    int64_t vanished;
    int64_t uncounted; // cases that had a count of expansions and now have none
    int64_t added;
    const Record *first_vanished;
} Account;

typedef struct {
    Changes worse;
    Changes better;
    Account *accounts;
    size_t account_count;
    Lookup lookup;
} Gate;

static Account *account_of(Gate *gate, const Record *record) {
    const size_t index =
        lookup_add(&gate->lookup, key_of_names(NULL, record->moves, record->solver));
    if (index == gate->account_count) {
        APPEND(gate->accounts, gate->account_count,
               (Account){.moves = record->moves, .solver = record->solver});
    }
    return &gate->accounts[index];
}

// Takes over the sentence.
static void add_change(Changes *changes, int64_t count, char *sentence) {
    changes->count += count;
    names_take(&changes->sentences, sentence);
}

static void compare_answers(Gate *gate, const Record *before, const Record *now) {
    const bool new_truth = truths_differ(before, now);
    const int order = new_truth                            ? 1
                      : now->verdict != before->verdict    ? ORDER_OF(now->verdict, before->verdict)
                      : now->verdict == VERDICT_SUBOPTIMAL ? ORDER_OF(now->cost, before->cost)
                                                           : 0;
    Changes *changes = order > 0 ? &gate->worse : &gate->better;
    if (order == 0 || changes->count++ >= MOST_SENTENCES) {
        return;
    }
    Text sentence = {0};
    put_record_name(&sentence, now);
    const Record *const records[] = {before, now};
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        text_put(&sentence, i > 0       ? ", and is now "
                            : new_truth ? ": the ground truth changed; it was "
                                        : ": was ");
        if (new_truth) {
            text_put(&sentence, records[i]->optimal == ABSENT ? "no path" : "");
            put_ticks(&sentence, records[i]->optimal);
        } else {
            put_record_answer(&sentence, records[i]);
        }
    }
    add_change(changes, 0, text_string(&sentence));
}

static void close_account(Gate *gate, const Account *account, double tolerance_percent) {
    const double before = account->expanded_before;
    const double now = account->expanded_now;
    const bool grown = (now - before) * 100 > before * tolerance_percent;
    if (grown || now < before) {
        add_change(grown ? &gate->worse : &gate->better, 1,
                   format_string("%s under %s: expansions %s from %s to %s (%s)", account->solver,
                                 account->moves, grown ? "rose" : "fell",
                                 figure_count(llround(fmin(before, 9e18))).text,
                                 figure_count(llround(fmin(now, 9e18))).text,
                                 figure_percent(fabs(now - before) / fmax(before, 1)).text));
    }
    if (account->vanished > 0) {
        Text sentence = {0};
        put_record_name(&sentence, account->first_vanished);
        text_format(&sentence, ": vanished from the run; %s case%s in all for this solver and rule",
                    figure_count(account->vanished).text, plural(account->vanished));
        add_change(&gate->worse, account->vanished, text_string(&sentence));
    }
    if (account->uncounted > 0) {
        add_change(&gate->worse, 1,
                   format_string("%s under %s: its count of expansions has vanished from %s case%s",
                                 account->solver, account->moves,
                                 figure_count(account->uncounted).text,
                                 plural(account->uncounted)));
    }
    if (account->added > 0) {
        add_change(&gate->better, account->added,
                   format_string("%s under %s: %s new case%s", account->solver, account->moves,
                                 figure_count(account->added).text, plural(account->added)));
    }
}

BaselineCheck gate_check(const AnswerIndex *baseline, const AnswerIndex *run,
                         double tolerance_percent) {
    Gate gate = {0};
    for (size_t i = 0; i < baseline->count; i++) {
        const Record *before = &baseline->records[i];
        const Record *now = answer_index_find(run, before, before->solver);
        Account *account = account_of(&gate, before);
        if (!now) {
            account->first_vanished = account->vanished++ == 0 ? before : account->first_vanished;
            continue;
        }
        compare_answers(&gate, before, now);
        // A search that used to be cut short has every right to expand more.
        if (before->expanded != ABSENT && now->expanded != ABSENT &&
            (before->verdict != VERDICT_LIMIT || now->verdict == VERDICT_LIMIT)) {
            account->expanded_before += (double)before->expanded;
            account->expanded_now += (double)now->expanded;
        }
        account->uncounted += before->expanded != ABSENT && now->expanded == ABSENT &&
                              now->verdict <= before->verdict;
    }
    for (size_t i = 0; i < run->count; i++) {
        account_of(&gate, &run->records[i])->added +=
            !answer_index_find(baseline, &run->records[i], run->records[i].solver);
    }
    for (size_t i = 0; i < gate.account_count; i++) {
        close_account(&gate, &gate.accounts[i], tolerance_percent);
    }
    free(gate.accounts);
    lookup_free(&gate.lookup);
    return (BaselineCheck){NULL, gate.worse.count, gate.better.count, gate.worse.sentences,
                           gate.better.sentences};
}

#include "report/winners.h"

#include "support/console.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SET_AGAINST_REFERENCE = 5, LEAST_TIMED_CASES = 5 };

// A ratio of expansions under this is printed as 1.00.
static const double LEAST_LEAD = 1.005;

// The solvers that were always right.
typedef struct {
    const Report *report;
    const RuleGroups *rule;
    const Group **groups;
    size_t count;
} Field;

// The one whose narrowest lead is the widest, and the solver that it has that lead over.
typedef struct {
    const Group *group; // NULL if no two can be compared
    const Group *second;
    Lead lead;
} Winner;

static Lead lead_of(const Field *field, const Group *group, const Group *other) {
    return duels_lead(&field->report->duels, group->moves, group->solver, other->solver);
}

static bool is_timed_by(const Group *group, TimedBy timer) {
    return group->totals.timers & 1U << timer;
}

static double margin_of(const Lead *lead, bool by_time) {
    return by_time ? lead->faster.ratio : lead->fewer_expansions;
}

static Winner find_winner(const Field *field, bool by_time, bool round_trips) {
    Winner best = {0};
    for (size_t i = 0; i < field->count; i++) {
        Winner candidate = {0};
        for (size_t j = 0; j < field->count; j++) {
            const Lead lead = lead_of(field, field->groups[i], field->groups[j]);
            const double margin = margin_of(&lead, by_time);
            if (!isnan(margin) &&
                (!candidate.group || margin < margin_of(&candidate.lead, by_time))) {
                candidate = (Winner){field->groups[i], field->groups[j], lead};
            }
        }
        if (candidate.group &&
            (!by_time || is_timed_by(candidate.group, TIMED_BY_ROUND_TRIP) == round_trips) &&
            (!best.group || margin_of(&candidate.lead, by_time) > margin_of(&best.lead, by_time))) {
            best = candidate;
        }
    }
    return best;
}

// Whichever of two equal solvers runs second gains a little, and without repeats more.
static bool is_within_noise(const Field *field, const Lead *lead) {
    const double bias = field->report->manifest.settings.repeat > 1 ? 1.02 : 1.08;
    return lead->timed_cases < LEAST_TIMED_CASES ||
           (lead->faster.low <= bias && lead->faster.high >= 1 / bias);
}

static void put_coverage(Text *text, const Field *field, const Group *group) {
    const int64_t answered = totals_answered(&group->totals);
    if (answered < field->rule->cases) {
        text_format(text, " on its %s case%s", figure_count(answered).text, plural(answered));
    }
}

static void put_expansion_ratio(Text *text, double fewer, const char *other) {
    const double ratio = fmax(fewer, 1 / fewer);
    if (ratio < LEAST_LEAD) {
        text_format(text, "as many nodes as %s", other);
    } else {
        text_format(text, "%s times %s nodes than %s", figure_ratio(ratio).text,
                    fewer > 1 ? "fewer" : "more", other);
    }
}

static void put_timer(Text *text, const Group *group, const Group *other) {
    if (is_timed_by(group, TIMED_BY_PROGRAM) || is_timed_by(other, TIMED_BY_PROGRAM)) {
        text_put(text, ", by a program's own figures");
    } else if (is_timed_by(group, TIMED_BY_ROUND_TRIP)) {
        text_put(text, ", by the round trip");
    }
}

// The other solver may have skipped some of this one's cases.
static void put_shared_cases(Text *text, const Group *group, const Group *other, const Lead *lead) {
    if (totals_answered(&other->totals) < totals_answered(&group->totals)) {
        text_format(text, " on the %s case%s that both answered",
                    figure_count(lead->timed_cases).text, plural(lead->timed_cases));
    }
}

static char *describe_against(const Field *field, const Group *group, const Group *reference) {
    const Lead lead = lead_of(field, group, reference);
    const double faster = lead.faster.ratio;
    Text text = {0};
    text_format(&text, "%s was always right", group->solver);
    put_coverage(&text, field, group);
    if (!isnan(lead.fewer_expansions)) {
        text_put(&text, isnan(faster) ? ", and expanded " : ", expanded ");
        put_expansion_ratio(&text, lead.fewer_expansions, reference->solver);
    }
    if (!isnan(faster)) {
        text_format(&text,
                    faster >= 1 ? ", and ran %s times as fast" : ", and took %s times as long",
                    figure_ratio(fmax(faster, 1 / faster)).text);
        if (isnan(lead.fewer_expansions)) {
            text_format(&text, " as %s", reference->solver);
        }
        put_shared_cases(&text, group, reference, &lead);
        put_timer(&text, group, reference);
        text_put(&text, is_within_noise(field, &lead) ? " (within the noise)" : "");
    }
    text_char(&text, '.');
    return text_string(&text);
}

static void add_ratios_to_reference(Names *sentences, const Field *field) {
    const Group *reference = field->rule->groups[0];
    for (size_t i = 0; i < field->rule->count; i++) {
        const Group *group = field->rule->groups[i];
        reference = group->solver == field->report->manifest.reference ? group : reference;
    }
    for (size_t i = 0; i < LEAST(field->count, MOST_SET_AGAINST_REFERENCE); i++) {
        names_take(sentences, describe_against(field, field->groups[i], reference));
    }
    if (field->count > MOST_SET_AGAINST_REFERENCE) {
        names_take(sentences, format_string("Always right too: %zu more.",
                                            field->count - MOST_SET_AGAINST_REFERENCE));
    }
}

static void put_fewest(Text *text, const Field *field, const Winner *winner) {
    const double fewer = winner->lead.fewer_expansions;
    size_t ties = 0;
    for (size_t i = 0; i < field->count; i++) {
        ties += lead_of(field, winner->group, field->groups[i]).fewer_expansions < LEAST_LEAD;
    }
    text_put(text, winner->group->solver);
    if (ties > 0) {
        text_format(text, ties > 1 ? ", %s and %zu more" : " and %s", winner->second->solver,
                    ties - 1);
    }
    text_put(text, " expanded least");
    put_coverage(text, field, winner->group);
    if (ties == 0) {
        text_put(text, ": ");
        put_expansion_ratio(text, fewer, winner->second->solver);
    }
}

// For one board; NaN if the solver prepares nothing.
static double mean_preparation(const Statistics *statistics, const Group *group) {
    Spread all = {0};
    for (const Statistic *each = statistics->items; each < statistics->items + statistics->count;
         each++) {
        if (each->scope == SCOPE_SET && each->moves == group->moves &&
            each->solver == group->solver) {
            all.sum += each->prepare_times.sum;
            all.count += each->prepare_times.count;
        }
    }
    return spread_mean(&all);
}

static void put_fastest(Text *text, const Field *field, const Winner *winner, bool briefly) {
    const Interval faster = winner->lead.faster;
    text_format(text, "%s ran fastest", winner->group->solver);
    put_coverage(text, field, winner->group);
    put_timer(text, winner->group, winner->second);
    text_format(text, ": %s times as fast as %s", figure_ratio(faster.ratio).text,
                winner->second->solver);
    put_shared_cases(text, winner->group, winner->second, &winner->lead);
    text_format(text, ", %s the noise",
                is_within_noise(field, &winner->lead) ? "within" : "beyond");
    if (!briefly) {
        text_format(text, " (%s to %s), and faster than it on %s of the cases",
                    figure_ratio(faster.low).text, figure_ratio(faster.high).text,
                    figure_percent(winner->lead.share_faster).text);
    }
    const double preparation = mean_preparation(&field->report->statistics, winner->group);
    if (!isnan(preparation)) {
        text_format(text, ", after %s to prepare a board", figure_time(preparation).text);
    }
}

// The index of the map's solver in the field, or NOT_FOUND. Solvers are ranked by their speed-ups,
// and only those timed like the reference have one.
static size_t place_in_field(const Field *field, const Statistic *map, const Group *overall) {
    const bool counts =
        map->scope == SCOPE_MAP && map->moves == field->rule->moves && map->speedups.count > 0;
    for (size_t i = 0; counts && i < field->count; i++) {
        const Group *group = field->groups[i];
        if (group->solver == map->solver &&
            is_timed_by(group, TIMED_BY_ROUND_TRIP) == is_timed_by(overall, TIMED_BY_ROUND_TRIP)) {
            return i;
        }
    }
    return NOT_FOUND;
}

typedef struct {
    size_t place;
    double speedup;
    int64_t cases;
} MapLeader;

// The caller frees the array.
static MapLeader *find_map_leaders(const Field *field, const Group *overall, size_t *count) {
    const Statistics *statistics = &field->report->statistics;
    MapLeader *leaders = allocate(statistics->count, sizeof *leaders);
    Lookup maps = {0};
    for (size_t i = 0; i < statistics->count; i++) {
        const Statistic *each = &statistics->items[i];
        const size_t place = place_in_field(field, each, overall);
        if (place != NOT_FOUND) {
            MapLeader *leader =
                &leaders[lookup_add(&maps, key_of_names(each->source, each->board, NULL))];
            const double speedup = batches_interval(&each->speedups).ratio;
            *leader =
                speedup > leader->speedup ? (MapLeader){place, speedup, each->answered} : *leader;
        }
    }
    *count = maps.count;
    lookup_free(&maps);
    return leaders;
}

// Many short cases on one map can outvote all the other maps.
static void add_winners_by_map(Names *sentences, const Field *field, const Group *overall) {
    size_t count = 0;
    MapLeader *leaders = find_map_leaders(field, overall, &count);
    Text text = {0};
    bool differs = false;
    for (size_t place = 0; place < field->count; place++) {
        int64_t wins = 0;
        int64_t cases = 0;
        for (size_t map = 0; map < count; map++) {
            wins += leaders[map].place == place;
            cases += leaders[map].place == place ? leaders[map].cases : 0;
        }
        differs |= wins > 0 && field->groups[place] != overall;
        if (wins > 0) {
            text_format(&text, "%s%s on %s, with %s case%s", text.length > 0 ? "; " : "",
                        field->groups[place]->solver, figure_count(wins).text,
                        figure_count(cases).text, plural(cases));
        }
    }
    if (differs && count > 1) {
        names_take(sentences, format_string("That varies over the %zu maps. The fastest was %s.",
                                            count, text_string(&text)));
    }
    text_free(&text);
    free(leaders);
}

static void add_best(Names *sentences, const Field *field, bool briefly) {
    const Winner fewest = find_winner(field, false, false);
    Winner fastest = find_winner(field, true, false);
    fastest = fastest.group ? fastest : find_winner(field, true, true);
    // On different cases, each of three solvers may beat the next.
    const bool has_fewest = fewest.group && fewest.lead.fewer_expansions > 1 / LEAST_LEAD;
    const bool has_fastest = fastest.group && fastest.lead.faster.ratio >= 1;
    Text text = {0};
    text_put(&text, "Of those always right, ");
    if (has_fewest) {
        put_fewest(&text, field, &fewest);
        text_char(&text, '.');
        names_add(sentences, text_string(&text));
        text.length = 0;
    }
    if (has_fastest) {
        put_fastest(&text, field, &fastest, briefly);
        text_char(&text, '.');
        names_add(sentences, text_string(&text));
    }
    if (has_fastest && !briefly) {
        add_winners_by_map(sentences, field, fastest.group);
    }
    text_free(&text);
}

void add_winners(Names *sentences, const Report *report, const RuleGroups *rule, bool briefly) {
    Field field = {.report = report, .rule = rule};
    for (size_t i = 0; i < rule->count; i++) {
        if (totals_are_all_right(&rule->groups[i]->totals)) {
            APPEND(field.groups, field.count, rule->groups[i]);
        }
    }
    if (field.count > 0 && rule->count > 1 && (!briefly || field.count == 1)) {
        add_ratios_to_reference(sentences, &field);
    }
    if (report->duels.overflowed) {
        names_add(sentences, "There are too many solvers and rules to name a winner.");
    } else if (field.count > 1) {
        add_best(sentences, &field, briefly);
    }
    free(field.groups);
}

#include "probe/mistake.h"

#include "app/console.h"
#include "app/memory.h"
#include "base/hash.h"
#include "board/successors.h"

#include <stdlib.h>

// A cell of the best path, as the search from one end knew it. Costs are as users see them.
typedef struct {
    double least; // from that end
    double g;     // of its latest route
    double h;
    int64_t opened;            // the step that gave it that g
    int64_t expanded_at_least; // the first such step; 0 for none
    bool reached;
} Visit;

struct BestCell {
    Point at;
    Visit visits[2]; // from the start, and from the goal
};

static bool exceeds(double cost, double other) {
    return cost > other * (1 + 1e-9);
}

static uint64_t key_of(Point cell) {
    return hash_mix(0, (uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.y);
}

MistakeFinder mistake_finder_create(const Graph *graph, Path best) {
    MistakeFinder finder = {
        graph, allocate(best.length, sizeof(BestCell)), best.length, {0}, false};
    Cost *costs = allocate(best.length, sizeof *costs);
    for (size_t i = 1; i < best.length; i++) {
        const Point from = best.points[i - 1];
        const Point offset = {best.points[i].x - from.x, best.points[i].y - from.y};
        costs[i] = costs[i - 1] +
                   move_cost(graph, from, &graph->rule.moves[rule_find_move(&graph->rule, offset)]);
    }
    for (size_t i = 0; i < best.length; i++) {
        finder.cells[i] =
            (BestCell){best.points[i],
                       {{.least = graph_value(graph, costs[i])},
                        {.least = graph_value(graph, costs[best.length - 1] - costs[i])}}};
        lookup_add(&finder.places, key_of(best.points[i]));
    }
    free(costs);
    return finder;
}

void mistake_finder_notice(MistakeFinder *finder, const SearchEvent *event, int64_t step) {
    const size_t place = lookup_find(&finder->places, key_of(event->cell));
    finder->went_backwards |= event->from_goal;
    if (place == NOT_FOUND) {
        return;
    }
    Visit *visit = &finder->cells[place].visits[event->from_goal];
    const double g = graph_value(finder->graph, event->g);
    if (!visit->reached || g != visit->g) {
        visit->reached = true;
        visit->g = g;
        visit->h = graph_value(finder->graph, event->h);
        visit->opened = step;
    }
    if (event->kind == CELL_EXPANDED && visit->expanded_at_least == 0 &&
        !exceeds(g, visit->least)) {
        visit->expanded_at_least = step;
    }
}

// Where the search from one end left the best path.
typedef struct {
    const BestCell *cell;
    const Visit *visit;
    bool from_goal;
    double rest;     // the true distance that h estimates
    int64_t offered; // the step that expanded the cell before it
} Departure;

static Departure find_departure(const MistakeFinder *finder, bool from_goal) {
    Departure departure = {.from_goal = from_goal};
    for (size_t i = 0; i < finder->count && (i == 0 || departure.visit->expanded_at_least > 0);
         i++) {
        departure.offered = i == 0 ? 0 : departure.visit->expanded_at_least;
        departure.cell = &finder->cells[from_goal ? finder->count - 1 - i : i];
        departure.visit = &departure.cell->visits[from_goal];
        departure.rest = departure.cell->visits[!from_goal].least;
    }
    return departure;
}

static void explain_dearer_route(Text *text, const Departure *departure, const Solver *solver) {
    text_format(
        text, ", on which it is reached at cost %.8g, but the search kept a route that costs %.8g.",
        departure->visit->least, departure->visit->g);
    if (!solver->ordering.reopen) {
        text_format(
            text,
            " The cell was closed when the cheaper route came, and reopen=no left it so. It "
            "had been closed too early because %s.",
            solver->ordering.weight > 1 ? "of the weight on h" : "h is not consistent");
    }
}

// An iterative deepening search takes its bound from any cell's f.
static void explain_raised_bound(Text *text, const MistakeFinder *finder, Notation notation) {
    const BestCell *worst = NULL;
    double most = 0;
    for (const BestCell *cell = finder->cells; cell < finder->cells + finder->count; cell++) {
        if (exceeds(cell->visits[0].h, cell->visits[1].least + most)) {
            worst = cell;
            most = cell->visits[0].h - cell->visits[1].least;
        }
    }
    if (worst) {
        text_put(text, " h does not overestimate there, but it does at ");
        text_put(text, cell_name(worst->at, notation).text);
        text_format(text, ", by %.8g, and that let the bound on f pass the least cost.", most);
    }
}

// False if neither h nor its weight is to blame.
static bool explain_waiting(Text *text, const Departure *departure, const Solver *solver) {
    const Visit *visit = departure->visit;
    const double weight = solver->ordering.weight;
    const bool overestimates = exceeds(visit->h, departure->rest);
    text_format(text, ", and was left waiting%s.",
                departure->from_goal ? " by the search from the goal" : "");
    if (overestimates) {
        text_format(text,
                    " h is %.8g there, but the true distance is %.8g: h overestimates by %.8g.",
                    visit->h, departure->rest, visit->h - departure->rest);
    } else if (weight > 1) {
        text_format(text, " h is %.8g there, which is no more than the true distance, %.8g.",
                    visit->h, departure->rest);
    }
    if (weight > 1) {
        text_format(text, " The weight of %g makes h count as %.8g.", weight, weight * visit->h);
    }
    if ((overestimates || weight > 1) && !solver->ordering.greedy) {
        text_format(text, " So its f is %.8g, where the path through it costs %.8g.",
                    solver_f(solver, visit->g, visit->h), visit->least + departure->rest);
    }
    return overestimates || weight > 1;
}

static Mistake explain(const MistakeFinder *finder, const Solver *solver, Notation notation) {
    Departure departure = find_departure(finder, false);
    // Either side may have ended a search from both ends.
    if (finder->went_backwards && !exceeds(departure.visit->h, departure.rest)) {
        departure = find_departure(finder, true);
    }
    const char *blind_spot = solver->algorithm->why_too_long;
    if (!departure.visit->reached) {
        return (Mistake){0};
    }
    Text text = {0};
    text_put(&text, cell_name(departure.cell->at, notation).text);
    text_put(&text, " lies on a best path");
    if (exceeds(departure.visit->g, departure.visit->least)) {
        explain_dearer_route(&text, &departure, solver);
    } else if (!explain_waiting(&text, &departure, solver) && !blind_spot) {
        explain_raised_bound(&text, finder, notation);
    }
    if (blind_spot) {
        text_format(&text, " %s", blind_spot);
    }
    return (Mistake){text_string(&text), departure.cell->at,
                     GREATEST(departure.visit->opened, departure.offered)};
}

Mistake mistake_finder_finish(MistakeFinder *finder, const Solver *solver, Notation notation) {
    const Mistake mistake = finder->count > 0 ? explain(finder, solver, notation) : (Mistake){0};
    free(finder->cells);
    lookup_free(&finder->places);
    return mistake;
}

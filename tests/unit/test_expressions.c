// An expression is evaluated as it is written, one operation at a time.
#include <math.h>
#include <stdlib.h>

#include "app/text.h"
#include "extend/extensions.h"
#include "testing.h"

typedef struct {
    Random random;
    Text formula;
    Point cell; // the goal is (0,0)
} Writer;

static double write_sum(Writer *writer, int32_t depth);

static double write_leaf(Writer *writer) {
    static const char *const numbers[] = {"2",   "3",  "7",      "0.1", "0.5",
                                          "1.4", "10", "2.5e-1", "1E1"};
    const size_t roll = random_below(&writer->random, 2 * COUNT_OF(numbers));
    if (roll < COUNT_OF(numbers)) {
        text_put(&writer->formula, numbers[roll]);
        return strtod(numbers[roll], NULL);
    }
    text_put(&writer->formula, roll % 2 ? "dx" : "dy");
    return roll % 2 ? writer->cell.x : writer->cell.y;
}

// NOLINTNEXTLINE(misc-no-recursion)
static double write_factor(Writer *writer, int32_t depth) {
    enum { GROUP, FLOOR, NEGATE, SQUARE, LESS, BOTH, LEAF };
    const uint64_t form = depth == 0 ? LEAF : random_below(&writer->random, UINT64_C(2) * LEAF);
    if (form >= LEAF) {
        return write_leaf(writer);
    }
    text_put(&writer->formula, form == FLOOR ? "floor(" : form == NEGATE ? "(-(" : "(");
    const double first = write_sum(writer, depth - 1);
    text_put(&writer->formula, form == LESS ? " < " : form == BOTH ? " && " : "");
    const double second = form >= LESS ? write_sum(writer, depth - 1) : 0;
    text_put(&writer->formula, form == SQUARE ? ")^2" : form == NEGATE ? "))" : ")");
    const double values[] = {first,         floor(first),   -first,
                             pow(first, 2), first < second, first != 0 && second != 0};
    return values[form];
}

// NOLINTNEXTLINE(misc-no-recursion)
static double write_product(Writer *writer, int32_t depth) {
    double value = write_factor(writer, depth);
    while (random_percent(&writer->random, 45)) {
        const bool times = random_percent(&writer->random, 50);
        text_char(&writer->formula, times ? '*' : '/');
        const double factor = write_factor(writer, depth);
        value = times ? value * factor : value / factor;
    }
    return value;
}

// NOLINTNEXTLINE(misc-no-recursion)
static double write_sum(Writer *writer, int32_t depth) {
    double value = write_product(writer, depth);
    while (random_percent(&writer->random, 45)) {
        const bool plus = random_percent(&writer->random, 60);
        text_char(&writer->formula, plus ? '+' : '-');
        const double term = write_product(writer, depth);
        value = plus ? value + term : value - term;
    }
    return value;
}

// Extensions last until the program exits.
static Extensions extensions;

static Cost estimate_at(Graph *graph, const char *formula, Point cell) {
    char *definition = format_string("h%zu=%s", extensions.count, formula);
    Error error = {0};
    if (!extensions_add_expression(&extensions, definition, &error)) {
        fail_msg("%s", error.message);
    }
    Estimator estimator = {.fault = &error};
    assert_true(
        estimator_bind(&estimator, extensions.items[extensions.count - 1]->heuristic, graph, NULL));
    estimator_aim(&estimator, NULL, (Point){0, 0});
    const Cost estimate = estimate_cost(&estimator, cell);
    estimator_free(&estimator);
    return estimate;
}

static void random_formulas_give_the_very_same_double(UNUSED void **state) {
    Graph *graph = open_graph("grid4", 50, 50);
    Writer writer = {.random = {.seed = 11}};
    for (int32_t checked = 0; checked < 1500;) {
        writer.cell = random_point(graph, &writer.random);
        writer.formula.length = 0;
        const double value = write_sum(&writer, 2);
        if (!isfinite(value) || writer.formula.length > 300) {
            continue;
        }
        // An estimate is rounded to a unit, so the comparison is made inside the formula.
        text_format(&writer.formula, " == (%.17g)", value);
        if (estimate_at(graph, text_string(&writer.formula), writer.cell) != LENGTH_STEP) {
            fail_msg("at (%d,%d): not %s", writer.cell.x, writer.cell.y, writer.formula.data);
        }
        checked++;
    }
    text_free(&writer.formula);
    graph_release(graph);
}

static void operators_keep_their_meanings(UNUSED void **state) {
    static const struct {
        const char *formula;
        uint64_t value;
    } values[] = {{"floor((dx+2)/3)", 3}, {"50 + -dx^2", 1},     {"2^3^2", 512},
                  {"dx>3 ? 1 : 2+3", 1},  {"mod(-dx, 4)", 1},    {"round(_pi)", 3},
                  {"if(dy, 4, 5)", 4},    {"max(dx, dy, 9)", 9}, {"dx==7 || dy==0", 1}};
    Graph *graph = open_graph("grid4", 9, 9);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        assert_int_equal(estimate_at(graph, values[i].formula, (Point){7, 2}),
                         values[i].value * LENGTH_STEP);
    }
    graph_release(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_formulas_give_the_very_same_double),
                                       cmocka_unit_test(operators_keep_their_meanings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

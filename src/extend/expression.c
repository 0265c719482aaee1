// Heuristics typed as formulas, evaluated by muparser.
#include "extend/extensions.h"

#include "app/memory.h"
#include "app/text.h"

#include <ctype.h>
#include <math.h>
#include <muParserDLL.h>
#include <stdlib.h>
#include <string.h>

enum { DX, DY, X, Y, GOAL_X, GOAL_Y, WIDTH, HEIGHT, CHEAPEST, VARIABLE_COUNT };

static const char *const variable_names[] = {"dx",     "dy",    "x",      "y",       "goal_x",
                                             "goal_y", "width", "height", "cheapest"};

typedef struct {
    muParserHandle_t parser;
    double variables[VARIABLE_COUNT];
} Evaluator;

// With the sign of the divisor, as in mathematics and Python.
static double modulo(double value, double divisor) {
    return value - divisor * floor(value / divisor);
}

static double choose(double condition, double then, double otherwise) {
    return condition != 0 ? then : otherwise;
}

static double same(double value) {
    return value;
}

static size_t number_length(const char *text) {
    size_t length = strspn(text, "0123456789.");
    if (length > 0 && tolower((uint8_t)text[length]) == 'e') {
        length += text[length + 1] == '+' || text[length + 1] == '-' ? 2 : 1;
        length += strspn(text + length, "0123456789");
    }
    return length;
}

// muparser's optimiser rewrites (dx+2)/3 as dx*(1/3)+2/3, and its C interface cannot switch that
// off. It leaves alone the result of a call that is not marked as constant, so each number and
// variable is passed through one. The formula has been parsed as it stands, and is well formed.
static char *hide_from_optimiser(const char *formula) {
    Text hidden = {0};
    while (*formula) {
        size_t length = number_length(formula);
        const bool is_word = length == 0;
        while (is_word && (isalnum((uint8_t)formula[length]) || formula[length] == '_')) {
            length++;
        }
        const bool is_value =
            length > 0 && formula[length + strspn(formula + length, " \t")] != '(';
        length = GREATEST(length, 1);
        text_format(&hidden, is_value ? "_(%.*s)" : "%.*s", (int)length, formula);
        formula += length;
    }
    return text_string(&hidden);
}

static Evaluator *parse(const char *formula) {
    // Parsers share static state while they are made and first used.
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    Evaluator *evaluator = allocate(1, sizeof *evaluator);
    pthread_mutex_lock(&lock);
    muParserHandle_t parser = evaluator->parser = require_memory(mupCreate(muBASETYPE_FLOAT));
    for (size_t i = 0; i < VARIABLE_COUNT; i++) {
        mupDefineVar(parser, variable_names[i], &evaluator->variables[i]);
    }
    mupDefineFun1(parser, "floor", floor, 1);
    mupDefineFun1(parser, "ceil", ceil, 1);
    mupDefineFun1(parser, "round", round, 1);
    mupDefineFun2(parser, "mod", modulo, 1);
    mupDefineFun2(parser, "pow", pow, 1);
    mupDefineFun2(parser, "hypot", hypot, 1);
    mupDefineFun3(parser, "if", choose, 1);
    mupDefineFun1(parser, "_", same, 0);
    mupSetExpr(parser, formula);
    mupEval(parser);
    pthread_mutex_unlock(&lock);
    return evaluator;
}

static void *create(const Heuristic *heuristic) {
    char *hidden = hide_from_optimiser(heuristic->context);
    Evaluator *evaluator = parse(hidden);
    free(hidden);
    return evaluator;
}

static void destroy(void *state) {
    mupRelease(((Evaluator *)state)->parser);
    free(state);
}

static void aim(const Estimator *estimator, UNUSED const Point *start) {
    double *variables = ((Evaluator *)estimator->state)->variables;
    const Shape *shape = &estimator->graph->board->shape;
    variables[CHEAPEST] = shape_cheapest(shape);
    variables[GOAL_X] = estimator->goal.x;
    variables[GOAL_Y] = estimator->goal.y;
    variables[WIDTH] = shape_is_plane(shape) ? (double)INFINITY : shape->width;
    variables[HEIGHT] = shape_is_plane(shape) ? (double)INFINITY : shape->height;
}

static double evaluate_at(const Estimator *estimator, RealPoint from) {
    Evaluator *evaluator = estimator->state;
    double *variables = evaluator->variables;
    variables[X] = from.x;
    variables[Y] = from.y;
    variables[DX] = fabs(variables[X] - variables[GOAL_X]);
    variables[DY] = fabs(variables[Y] - variables[GOAL_Y]);
    return mupEval(evaluator->parser);
}

static Cost estimate(const Estimator *estimator, Point from) {
    return checked_estimate(estimator, from, evaluate_at(estimator, (RealPoint){from.x, from.y}));
}

static double estimate_real(const Estimator *estimator, RealPoint from) {
    const double value = evaluate_at(estimator, from);
    return checked_estimate(estimator, nearest_point(from), value) > 0 ? value : 0;
}

// `position` counts from 0.
static bool refuse(const char *formula, size_t position, const char *cause, Error *error) {
    position = LEAST(position, strlen(formula));
    const size_t from = position - LEAST(position, 60);
    return FAIL_INPUT(error, "position %zu: %s: %.*s>>>%.60s", position + 1, cause,
                      (int)(position - from), formula + from, formula + position);
}

// muparser takes both of these, and means by them something that nobody wants here.
static bool check_operators(const char *formula, Error *error) {
    int32_t depth = 0;
    for (size_t i = 0; formula[i]; i++) {
        depth += (formula[i] == '(') - (formula[i] == ')');
        if (formula[i] == ',' && depth == 0) {
            return refuse(formula, i,
                          "a comma outside a function; decimals take a point, as in 0.5", error);
        }
        if (formula[i] == '=' && formula[i + 1] != '=' &&
            (i == 0 || !strchr("=<>!", formula[i - 1]))) {
            return refuse(formula, i, "'=' would assign; compare with ==", error);
        }
    }
    return true;
}

static bool check_syntax(const Heuristic *heuristic, Error *error) {
    Evaluator *evaluator = parse(heuristic->context);
    bool good = !mupError(evaluator->parser);
    if (!good) {
        // The position in muparser's sentence counts from 0, so that part is cut.
        char *cause = copy_string(mupGetErrorMsg(evaluator->parser));
        static const char *const endings[] = {" found at ", " at position",
                                              " at expression position"};
        for (size_t i = 0; i < COUNT_OF(endings); i++) {
            char *ending = strstr(cause, endings[i]);
            cause[ending ? (size_t)(ending - cause) : strlen(cause)] = '\0';
        }
        good = refuse(heuristic->context, (size_t)mupGetErrorPos(evaluator->parser), cause, error);
        error_append(error, " (the variables are dx dy x y goal_x goal_y width height cheapest)");
        free(cause);
    }
    destroy(evaluator);
    evaluator = good ? create(heuristic) : NULL;
    if (evaluator) {
        good = !mupError(evaluator->parser) || FAIL_INPUT(error, "the expression is too long");
        destroy(evaluator);
    }
    return good;
}

bool extensions_add_expression(Extensions *extensions, const char *definition, Error *error) {
    const char *formula = NULL;
    const char *name =
        split_definition(definition, "--heuristic 'mine=max(dx,dy)'", &formula, error);
    if (!name) {
        return false;
    }
    Heuristic *heuristic = allocate(1, sizeof *heuristic);
    *heuristic = (Heuristic){.name = name,
                             .summary = formula,
                             .estimate = estimate,
                             .estimate_real = estimate_real,
                             .held_admissible = true,
                             .gives_costs = true,
                             .real_valued = true,
                             .create = create,
                             .destroy = destroy,
                             .aim = aim,
                             .context = formula};
    const bool sound = (check_operators(formula, error) && check_syntax(heuristic, error)) ||
                       FAIL_WITHIN(error, "--heuristic %s: ", name);
    if (sound && extensions_register(extensions,
                                     (Extension){.name = name,
                                                 .heuristic = heuristic,
                                                 .source = formula,
                                                 .interpreted = true},
                                     "--heuristic", definition, error)) {
        return true;
    }
    free(heuristic);
    return false;
}

#include "report/pictures/marks.h"

#include "report/pictures/colours.h"

void path_outline_add(PathOutline *outline, Position point, bool is_joined) {
    text_format(&outline->line, "%c%.6g %.6g", is_joined ? 'L' : 'M', point.x, point.y);
    text_format(&outline->landings, "M%.6g %.6gh0", point.x, point.y);
}

// `more` widens it, for a casing.
static void put_path(Text *text, PathOutline *outline, const char *name, const char *colour,
                     bool leaps, double width, double more) {
    if (outline->line.length == 0) {
        return;
    }
    text_format(text,
                "<g class=\"%s\" fill=\"none\" stroke=\"%s\" stroke-linejoin=\"round\" "
                "stroke-linecap=\"round\"><path stroke-width=\"%.3g\" d=\"%s\"",
                name, colour, (leaps ? 0.7 * width : width) + more, text_string(&outline->line));
    text_format(text,
                leaps ? " stroke-dasharray=\"%.3g\"/><path stroke-width=\"%.3g\" d=\"%s\"/></g>"
                      : "/></g>",
                1.5 * width, 2.4 * width + more, text_string(&outline->landings));
}

// A pale casing sets each off from the shades under it. The best path is the wider, so both show
// where they run together.
void put_paths(Text *text, PathOutline *own, PathOutline *best, bool leaps, MarkSize size) {
    put_path(text, best, "casing", COLOUR_CASING, leaps, 1.8 * size.pen, size.pen);
    put_path(text, own, "casing", COLOUR_CASING, leaps, size.pen, size.pen);
    put_path(text, best, "optimal_path", COLOUR_BEST_PATH, leaps, 1.8 * size.pen, 0);
    put_path(text, own, "path", COLOUR_PATH, leaps, size.pen, 0);
    text_free(&own->line);
    text_free(&own->landings);
    text_free(&best->line);
    text_free(&best->landings);
}

void put_start(Text *text, Position at, MarkSize size) {
    text_format(text,
                "<circle cx=\"%.6g\" cy=\"%.6g\" r=\"%.3g\" fill=\"" COLOUR_START
                "\" stroke=\"" COLOUR_OUTLINE "\" stroke-width=\"%.3g\"/>",
                at.x, at.y, size.radius, size.pen / 2);
}

void put_goal(Text *text, Position at, MarkSize size) {
    text_format(text,
                "<rect x=\"%.6g\" y=\"%.6g\" width=\"%.3g\" height=\"%.3g\" fill=\"" COLOUR_GOAL
                "\" stroke=\"" COLOUR_OUTLINE "\" stroke-width=\"%.3g\"/>",
                at.x - size.radius, at.y - size.radius, 2 * size.radius, 2 * size.radius,
                size.pen / 2);
}

void put_ring(Text *text, Position at, const char *colour, MarkSize size) {
    for (int32_t casing = 1; casing >= 0; casing--) {
        text_format(text,
                    "<circle class=\"ring\" cx=\"%.6g\" cy=\"%.6g\" r=\"%.3g\" fill=\"none\" "
                    "stroke=\"%s\" stroke-width=\"%.3g\"/>",
                    at.x, at.y, size.radius, casing ? COLOUR_CASING : colour,
                    (1 + casing) * size.pen);
    }
}

void put_fault(Text *text, Position from, Position to, Position cross, MarkSize size) {
    const double arm = size.radius;
    for (int32_t casing = 1; casing >= 0; casing--) {
        text_format(text,
                    "<path class=\"fault\" fill=\"none\" stroke=\"%s\" stroke-width=\"%.3g\" "
                    "stroke-linecap=\"round\" d=\"M%.6g %.6gL%.6g %.6gM%.6g %.6gl%.3g %.3gm0 "
                    "%.3gl%.3g %.3g\"/>",
                    casing ? COLOUR_CASING : COLOUR_FAULT, (1.4 + casing) * size.pen, from.x,
                    from.y, to.x, to.y, cross.x - arm, cross.y - arm, 2 * arm, 2 * arm, -2 * arm,
                    -2 * arm, 2 * arm);
    }
}

void put_window(Text *text, Position low, Position high, MarkSize size) {
    for (int32_t casing = 1; casing >= 0; casing--) {
        text_format(text,
                    "<path class=\"window\" fill=\"none\" stroke=\"%s\" stroke-width=\"%.3g\" "
                    "d=\"M%.6g %.6gH%.6gV%.6gH%.6gz\"/>",
                    casing ? COLOUR_CASING : COLOUR_OUTLINE, (1 + casing) * size.pen, low.x, low.y,
                    high.x, high.y, low.x);
    }
}

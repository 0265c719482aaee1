#include "report/pictures/key.h"

#include "app/memory.h"
#include "report/pictures/marks.h"

#include <stdlib.h>

// In pixels. LETTER is the mean width of one, or a little more.
enum { SWATCH = 18, LINE_SWATCH = 42, KEY_LINE = 24, LETTER = 7, SPACE = 6 };

static const char *const labels[MARK_COUNT] = {
    [MARK_START] = "start",
    [MARK_GOAL] = "goal",
    [MARK_PATH] = "the solver's path",
    [MARK_BEST_PATH] = "a best path",
    [MARK_LEAPS] = "the solver's leaps",
    [MARK_BEST_LEAPS] = "a best path's leaps",
    [MARK_FAULT] = "illegal move, or wrong end",
    [MARK_WINDOW] = "the part in the close-up",
    [MARK_WORST] = "where it overestimates most",
    [MARK_MISTAKE] = "where it went wrong",
    [MARK_CURRENT] = "being expanded",
    [MARK_CROSSED] = "a wall in the path's way",
    [MARK_CHANGED] = "a cell that has just changed",
    [MARK_WALL] = "wall",
    [MARK_MIXED] = "some walls among free cells",
    [MARK_UNKNOWN] = "left out, as the map is large",
};

static bool has_list(const cJSON *picture, const char *key) {
    return cJSON_GetArraySize(json_get(picture, key)) > 0;
}

Marks picture_marks(const cJSON *picture) {
    const char *squares = json_string(picture, "squares");
    const bool has_walls = strchr(squares, '#') != NULL;
    const bool leaps = picture_shows_leaps(picture);
    return mark_if(MARK_START, has_list(picture, "start")) |
           mark_if(MARK_GOAL, has_list(picture, "goal")) |
           mark_if(leaps ? MARK_LEAPS : MARK_PATH, has_list(picture, "path")) |
           mark_if(leaps ? MARK_BEST_LEAPS : MARK_BEST_PATH, has_list(picture, "optimal_path")) |
           mark_if(MARK_FAULT, has_list(picture, "fault")) |
           mark_if(MARK_WINDOW, has_list(picture, "window")) |
           mark_if(MARK_WORST, has_list(picture, "worst")) |
           mark_if(MARK_CROSSED, has_list(picture, "crossed_walls")) |
           mark_if(MARK_CHANGED, *json_string(picture, "changed")) | mark_if(MARK_WALL, has_walls) |
           mark_if(MARK_MIXED, json_number(picture, "scale") > 1 &&
                                   (has_walls || *json_string(picture, "mixed"))) |
           mark_if(MARK_FREE, !*json_string(picture, "costs") && strchr(squares, '.'));
}

static void put_cell(Text *text, const char *fill, const char *edge) {
    text_format(text,
                "<rect x=\"1\" y=\"1\" width=\"%d\" height=\"%d\" fill=\"%s\" stroke=\"%s\" "
                "stroke-width=\"%d\"/>",
                SWATCH - 2, SWATCH - 2, fill, edge ? edge : "#999", edge ? 2 : 1);
}

static void put_mixed_cells(Text *text) {
    const int32_t width = LINE_SWATCH / MIXED_SHADES;
    for (int32_t shade = 0; shade < MIXED_SHADES; shade++) {
        text_format(text,
                    "<rect x=\"%d\" y=\"1\" width=\"%d\" height=\"%d\" fill=\"" COLOUR_WALL
                    "\" opacity=\"%g\"/>",
                    1 + shade * width, width, SWATCH - 2, mixed_opacities[shade]);
    }
}

static bool has_wide_swatch(Mark mark) {
    return (mark >= MARK_PATH && mark <= MARK_FAULT) || mark == MARK_MIXED;
}

static void put_swatch(Text *text, Mark mark) {
    const double half = (double)SWATCH / 2;
    const MarkSize size = {2.5, 6};
    const Position left = {half, half};
    const Position right = {(double)LINE_SWATCH - half, half};
    PathOutline line = {0};
    PathOutline none = {0};
    switch (mark) {
    case MARK_START:
        put_start(text, left, size);
        break;
    case MARK_GOAL:
        put_goal(text, left, size);
        break;
    case MARK_PATH:
    case MARK_BEST_PATH:
    case MARK_LEAPS:
    case MARK_BEST_LEAPS: {
        const bool is_own = mark == MARK_PATH || mark == MARK_LEAPS;
        path_outline_add(&line, left, false);
        path_outline_add(&line, right, true);
        put_paths(text, is_own ? &line : &none, is_own ? &none : &line, mark >= MARK_LEAPS, size);
        break;
    }
    case MARK_FAULT:
        put_fault(text, left, right, (Position){(double)LINE_SWATCH / 2, half}, (MarkSize){2, 5});
        break;
    case MARK_WINDOW:
        put_window(text, (Position){3, 3}, (Position){SWATCH - 3, SWATCH - 3}, size);
        break;
    case MARK_WORST:
    case MARK_MISTAKE:
    case MARK_CURRENT:
        put_ring(text, left, mark == MARK_CURRENT ? COLOUR_OUTLINE : COLOUR_FAULT, size);
        break;
    case MARK_CROSSED:
        put_cell(text, COLOUR_WALL, COLOUR_FAULT);
        break;
    case MARK_CHANGED:
        put_cell(text, "none", COLOUR_CHANGED);
        break;
    case MARK_MIXED:
        put_mixed_cells(text);
        break;
    case MARK_WALL:
        put_cell(text, COLOUR_WALL, NULL);
        break;
    case MARK_UNKNOWN:
        put_cell(text, COLOUR_UNKNOWN, NULL);
        break;
    case MARK_FREE:
    case MARK_COUNT:
        put_cell(text, COLOUR_FREE, NULL);
        break;
    }
}

void key_add_marks(Key *key, Marks marks, const Palette *palette) {
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        if (marks >> mark & 1) {
            Text swatch = {0};
            put_swatch(&swatch, mark);
            APPEND(key->entries, key->count,
                   (KeyEntry){NULL, text_string(&swatch),
                              has_wide_swatch(mark) ? LINE_SWATCH : SWATCH,
                              copy_string(mark == MARK_FREE ? palette->unshaded : labels[mark])});
        }
    }
}

void key_add_cell(Key *key, const char *title, const char *colour, const char *label) {
    Text swatch = {0};
    put_cell(&swatch, colour, NULL);
    APPEND(key->entries, key->count,
           (KeyEntry){title, text_string(&swatch), SWATCH, copy_string(label)});
}

void key_add_shades(Key *key, const Palette *palette) {
    for (size_t shade = 0; palette->title && shade < PALETTE_SHADES; shade++) {
        key_add_cell(key, shade == 0 ? palette->title : NULL, palette->colours[shade],
                     palette->labels[shade]);
    }
}

void key_add_costs(Key *key, const cJSON *picture, const char *title, Hue hue) {
    for (const char *mark = COST_MARKS; *mark; mark++) {
        CostRange range;
        if (picture_cost_range(picture, *mark, &range)) {
            char *label = format_string(range.cheapest == range.dearest ? "%.7g" : "%.7g to %.7g",
                                        range.cheapest, range.dearest);
            key_add_cell(key, title, colour_of_cost(hue, *mark).text, label);
            title = NULL;
            free(label);
        }
    }
}

static void key_free(Key *key) {
    for (size_t i = 0; i < key->count; i++) {
        free(key->entries[i].swatch);
        free(key->entries[i].label);
    }
    free(key->entries);
    *key = (Key){0};
}

void put_key_html(Text *text, Key *key) {
    for (size_t i = 0; i < key->count; i++) {
        const KeyEntry *entry = &key->entries[i];
        if (i == 0 || entry->title) {
            text_format(text, "%s<ul>", i == 0 ? "<div class=\"key\">" : "</ul>");
        }
        if (entry->title) {
            text_format(text, "<li>%s:</li>", entry->title);
        }
        text_format(text,
                    "<li><svg width=\"%d\" height=\"%d\" aria-hidden=\"true\">%s</svg>%s</li>",
                    entry->width, SWATCH, entry->swatch, entry->label);
    }
    text_put(text, key->count > 0 ? "</ul></div>\n" : "");
    key_free(key);
}

int32_t put_key_svg(Text *text, Key *key, int32_t width) {
    Point at = {0, 0};
    for (const KeyEntry *entry = key->entries; entry < key->entries + key->count; entry++) {
        const int32_t length = entry->width + 3 * SPACE + LETTER * (int32_t)strlen(entry->label);
        if (entry->title) {
            text_format(text, "<text y=\"%d\">%s</text>\n", at.y + KEY_LINE + SWATCH, entry->title);
            at = (Point){0, at.y + 2 * KEY_LINE};
        } else if (at.x + length > width) {
            at = (Point){0, at.y + KEY_LINE};
        }
        text_format(text,
                    "<g transform=\"translate(%d %d)\">%s<text x=\"%d\" y=\"13\">%s</text></g>\n",
                    at.x, at.y, entry->swatch, entry->width + SPACE, entry->label);
        at.x += length;
    }
    key_free(key);
    return at.y + KEY_LINE;
}

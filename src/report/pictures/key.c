#include "report/pictures/key.h"

typedef enum {
    MARK_START,
    MARK_GOAL,
    MARK_PATH,
    MARK_BEST_PATH,
    MARK_LANDINGS,
    MARK_FAULT,
    MARK_CROSSED,
    MARK_CHANGED,
    MARK_WINDOW,
    MARK_WALL,
    MARK_MIXED,
    MARK_FREE,
    MARK_CHEAPER,
    MARK_DEARER,
    MARK_COUNT
} Mark;

#define LINE(colour, more) "<path d=\"M2 7h26\" stroke-width=\"3\" stroke=\"" colour "\"" more "/>"
#define CELL(attributes) "<rect x=\"8\" y=\".5\" width=\"13\" height=\"13\" " attributes "/>"

static const struct {
    const char *swatch; // NULL for a row of shades
    const char *label;  // NULL for the palette's
} entries[MARK_COUNT] = {
    [MARK_START] = {"<circle cx=\"15\" cy=\"7\" r=\"6\" stroke=\"#000\" fill=\"" COLOUR_START
                    "\"/>",
                    NULL},
    [MARK_GOAL] = {CELL("stroke=\"#000\" fill=\"" COLOUR_GOAL "\""), "goal"},
    [MARK_PATH] = {LINE(COLOUR_PATH, ""), "the solver's path"},
    [MARK_BEST_PATH] = {LINE(COLOUR_BEST_PATH, ""), "a best path"},
    [MARK_LANDINGS] = {LINE(COLOUR_PATH, " stroke-dasharray=\"3\"") "<circle cx=\"24\" cy=\"7\" "
                                                                    "r=\"5\" fill=\"" COLOUR_PATH
                                                                    "\"/>",
                       "a leap, and where it lands"},
    [MARK_FAULT] = {"<path d=\"M10 2l10 10m0-10l-10 10\" stroke-width=\"3\" stroke=\"" COLOUR_FAULT
                    "\"/>",
                    "illegal move, or wrong end"},
    [MARK_CROSSED] = {CELL("stroke-width=\"2\" stroke=\"" COLOUR_FAULT "\" fill=\"" COLOUR_WALL
                           "\""),
                      "a wall in the path's way"},
    [MARK_CHANGED] = {CELL("fill=\"none\" stroke-width=\"2\" stroke=\"" COLOUR_CHANGED "\""),
                      "a cell that has just changed"},
    [MARK_WINDOW] = {CELL("fill=\"none\" stroke-width=\"2\" stroke=\"" COLOUR_WINDOW "\""),
                     "the part in the close-up"},
    [MARK_WALL] = {CELL("stroke=\"#999\" fill=\"" COLOUR_WALL "\""), "wall"},
    [MARK_MIXED] = {NULL, "some walls among free cells"},
    [MARK_FREE] = {CELL("stroke=\"#999\" fill=\"#fff\""), NULL},
    [MARK_CHEAPER] = {NULL, "ever cheaper cells"},
    [MARK_DEARER] = {NULL, "ever dearer cells"},
};

static bool has_list(const cJSON *picture, const char *key) {
    return cJSON_GetArraySize(json_get(picture, key)) > 0;
}

uint32_t picture_marks(const cJSON *picture) {
    const bool has_walls = strchr(json_string(picture, "squares"), '#') != NULL;
    const bool is_scaled = json_number(picture, "scale") > 1;
    const char *costs = json_string(picture, "costs");
    const bool present[MARK_COUNT] = {
        [MARK_START] = true,
        [MARK_GOAL] = true,
        [MARK_PATH] = has_list(picture, "path"),
        [MARK_BEST_PATH] = has_list(picture, "optimal_path"),
        [MARK_LANDINGS] = json_flag(picture, "leaps") && has_list(picture, "path") && !is_scaled,
        [MARK_FAULT] = has_list(picture, "fault"),
        [MARK_CROSSED] = has_list(picture, "crossed_walls"),
        [MARK_CHANGED] = *json_string(picture, "changed"),
        [MARK_WINDOW] = has_list(picture, "window"),
        [MARK_WALL] = has_walls,
        [MARK_MIXED] = is_scaled && (has_walls || *json_string(picture, "mixed")),
        [MARK_FREE] = true,
        [MARK_CHEAPER] = strpbrk(costs, "abcdef") != NULL,
        [MARK_DEARER] = strpbrk(costs, "ABCDEF") != NULL};
    uint32_t marks = 0;
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        marks |= (uint32_t)present[mark] << mark;
    }
    return marks;
}

static void put_shades(Text *text, Mark mark) {
    const size_t count = mark == MARK_MIXED ? MIXED_SHADES : COST_SHADES;
    const double width = (double)SWATCH_WIDTH / (double)count;
    text_format(text, "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>", SWATCH_WIDTH,
                SWATCH_HEIGHT);
    for (size_t shade = 0; shade < count; shade++) {
        text_format(text, "<rect x=\"%g\" width=\"%g\" height=\"%d\" fill=\"%s\" opacity=\"%g\"/>",
                    (double)shade * width, width, SWATCH_HEIGHT,
                    mark == MARK_MIXED
                        ? COLOUR_WALL
                        : (mark == MARK_CHEAPER ? cheaper_colours : dearer_colours)[shade],
                    mark == MARK_MIXED ? mixed_opacities[shade] : 1);
    }
}

void put_key_entries(Text *text, uint32_t marks, const Palette *palette,
                     void (*put)(Text *text, size_t index, const char *swatch, const char *label)) {
    size_t index = 0;
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        if (!(marks >> mark & 1)) {
            continue;
        }
        Text swatch = {0};
        if (entries[mark].swatch) {
            text_put(&swatch, entries[mark].swatch);
        } else {
            put_shades(&swatch, mark);
        }
        const char *from_palette = mark == MARK_START ? palette->start : palette->unshaded;
        put(text, index++, text_string(&swatch),
            entries[mark].label ? entries[mark].label : from_palette);
        text_free(&swatch);
    }
}

size_t count_key_entries(uint32_t marks) {
    return (size_t)__builtin_popcount(marks);
}

void put_cost_key(Text *text, const cJSON *picture) {
    const double cheapest = json_number(picture, "cheapest");
    const double dearest = json_number(picture, "dearest");
    if (dearest > 0) {
        text_put(text, "White cells cost 1");
        if (cheapest < 1) {
            text_format(text, "; green ones less, down to %g", cheapest);
        }
        if (dearest > 1) {
            text_format(text, "; brown ones more, up to %g", dearest);
        }
        text_char(text, '.');
    }
}

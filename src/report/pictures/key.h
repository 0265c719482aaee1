// The key to pictures of boards: an entry for each colour and mark that they have. The sheets, the
// report and the trace page all build theirs here.
#ifndef PATHRACE_REPORT_PICTURES_KEY_H
#define PATHRACE_REPORT_PICTURES_KEY_H

#include "report/pictures/colours.h"

typedef enum {
    MARK_START,
    MARK_GOAL,
    MARK_PATH,
    MARK_BEST_PATH,
    MARK_LEAPS,
    MARK_BEST_LEAPS,
    MARK_FAULT,
    MARK_WINDOW,
    MARK_WORST,
    MARK_MISTAKE,
    MARK_CURRENT,
    MARK_CROSSED,
    MARK_CHANGED,
    MARK_WALL,
    MARK_MIXED,
    MARK_UNKNOWN,
    MARK_FREE,
    MARK_COUNT
} Mark;

// One bit for each Mark.
typedef uint32_t Marks;

typedef struct {
    const char *title; // of the scale that starts here, or NULL
    char *swatch;      // SVG
    int32_t width;     // of that
    char *label;       // needs no escaping
} KeyEntry;

// Start with zeroes.
typedef struct {
    KeyEntry *entries;
    size_t count;
} Key;

static inline Marks mark_if(Mark mark, bool is_present) {
    return (Marks)is_present << mark;
}

Marks picture_marks(const cJSON *picture);
void key_add_marks(Key *key, Marks marks, const Palette *palette);
void key_add_cell(Key *key, const char *title, const char *colour, const char *label);
// These two add a scale, or nothing where there are no shades.
void key_add_shades(Key *key, const Palette *palette);
void key_add_costs(Key *key, const cJSON *picture, const char *title, Hue hue);

// Both free the key. The second lays it out from (0,0), and gives its height.
void put_key_html(Text *text, Key *key);
int32_t put_key_svg(Text *text, Key *key, int32_t width);

#endif

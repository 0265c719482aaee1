#include "report/pictures/colours.h"

#include "probe/audit.h"

#include <math.h>

const Palette plain_palette = {.unshaded = "free"};

const Palette order_palette = {
    "Expanded cells, by how much of the search was done",
    {"#1766bd", "#2b76c5", "#4086cc", "#5596d3", "#6aa5da", "#7fb3e1", "#94c1e7", "#a9ceed",
     "#bedbf2", "#d3e7f7"},
    (const char *const[]){"0 to 10%", "10 to 20%", "20 to 30%", "30 to 40%", "40 to 50%",
                          "50 to 60%", "60 to 70%", "70 to 80%", "80 to 90%", "90 to 100%"},
    "free, and not expanded"};

const Palette heat_palette = {"The estimate over the true distance to the goal; red overestimates",
                              {"#2b76c5", "#5596d3", "#7fb3e1", "#b4d5f0", "#d9ccf2", "#ff9494",
                               "#fb5a5a", "#e31a1c", "#b00016", "#7d0012"},
                              heat_labels,
                              "free, with no path to the goal"};

const double mixed_opacities[] = {0.1, 0.2, 0.3, 0.4};

Colour colour_of_cost(Hue hue, char mark) {
    const double lightness = mark == '.'   ? 0.75
                             : mark >= 'a' ? 0.80 + 0.022 * (mark - 'a')
                                           : 0.68 - 0.056 * (mark - 'A');
    const double reach = 0.62 * fmin(lightness, 1 - lightness);
    static const double turns[] = {0, 8, 4}; // of red, green and blue, in twelfths
    uint32_t channels = 0;
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        const double place = fmod(turns[i] + (double)hue / 30, 12);
        const double value = lightness - reach * fmax(-1, fmin(fmin(place - 3, 9 - place), 1));
        channels = channels << 8 | (uint32_t)lround(255 * value);
    }
    Colour colour;
    snprintf(colour.text, sizeof colour.text, "#%06x", channels & 0xffffff);
    return colour;
}

#include "report/pictures/colours.h"

#include "probe/audit.h"

const Palette plain_palette = {.unshaded = "free", .start = "start"};

const Palette order_palette = {
    "Expanded cells, in order",
    {"#08519c", "#2171b5", "#3182bd", "#4292c6", "#6baed6", "#86bcdc", "#9ecae1", "#b3d3e8",
     "#c6dbef", "#deebf7"},
    (const char *const[]){"first", "", "", "", "", "", "", "", "", "last"},
    "free, and not expanded",
    "start"};

const Palette heat_palette = {"Estimate over true distance to the goal; red overestimates",
                              {"#2166ac", "#4393c3", "#92c5de", "#d1e5f0", "#e4e4e4", "#fddbc7",
                               "#f4a582", "#d6604d", "#b2182b", "#67001f"},
                              heat_labels,
                              "free, with no path to the goal",
                              "where it overestimates most, if it does"};

const char *const cheaper_colours[] = {"#f0f9e8", "#e0f3d0", "#cdebb5",
                                       "#b8e39a", "#a1d97f", "#88cf63"};
const char *const dearer_colours[] = {"#f6ecd9", "#ecd9b5", "#dfc28f",
                                      "#cfa86b", "#ba8b4a", "#a06d2e"};
const double mixed_opacities[] = {0.1, 0.2, 0.3, 0.4};

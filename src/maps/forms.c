#include "maps/forms.h"

const MapForm program_map_forms[] = {
    {starts_png, read_png}, {starts_pgm, read_pgm}, {starts_tiled, read_tiled}, {0}};

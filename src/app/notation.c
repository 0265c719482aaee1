#include "app/notation.h"

#include <math.h>

Figure point_name(RealPoint point, Notation notation) {
    Figure name;
    if (notation.chess && point.x == floor(point.x) && point.y == floor(point.y) && point.x >= 0 &&
        point.x <= 'z' - 'a' && point.y >= 0) {
        snprintf(name.text, sizeof name.text, "%c%.0f", 'a' + (int)point.x, point.y + 1);
    } else {
        snprintf(name.text, sizeof name.text, "(%.12g,%.12g)", point.x + notation.origin,
                 point.y + notation.origin);
    }
    return name;
}

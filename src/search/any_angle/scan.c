/* Finds the corners in view by following cones of directions from row to row, as Anya does. */
#include "search/any_angle/sight.h"

// The directions from `left / left_rise` to `right / right_rise`, in half cells across for each
// half cell on. They enter `row` across its near side.
typedef struct {
    int32_t left;
    int32_t left_rise;
    int32_t right;
    int32_t right_rise;
    int32_t row;
    int32_t first_cell; // that they enter, and the last
    int32_t last_cell;
} Cone;

typedef struct {
    Scan *scan;
    const Sight *sight;
    HalfPoint from;
    Budget *budget;
} Scanner;

// The corners on a line's vertices from `first` to `last`, where a line from the scanner only
// touches their walls.
static inline bool add_turns(const Scanner *scanner, int32_t line, int32_t first, int32_t last) {
    const Sight *sight = scanner->sight;
    Scan *scan = scanner->scan;
    const uint32_t *numbers =
        (const uint32_t *)sight->first_corner.data + (ptrdiff_t)line * (sight->width + 1);
    const uint32_t end = numbers[last + 1];
    uint32_t number = numbers[first];
    if (number < end && !buffer_reserve(&scan->turns, (scan->count + end - number) * sizeof(Turn),
                                        scanner->budget)) {
        return false;
    }
    for (; number < end; number++) {
        const OuterCorner *corner = sight_corner(sight, number);
        const int32_t across = (scanner->from.x - corner->x) * corner->wall_x;
        const int32_t along = (scanner->from.y - corner->y) * corner->wall_y;
        ((Turn *)scan->turns.data)[scan->count] = 2 * number + (across > along);
        scan->count += across * along <= 0;
    }
    return true;
}

// To the first vertex at which the walls beside the line change.
static bool scan_along_line(const Scanner *scanner, int32_t step) {
    const Sight *sight = scanner->sight;
    const int32_t y = scanner->from.y / 2;
    int32_t cell = scanner->from.x / 2 - (step < 0);
    const bool above = sight_is_free(sight, cell, y - 1);
    const bool below = sight_is_free(sight, cell, y);
    while ((above || below) && sight_is_free(sight, cell + step, y - 1) == above &&
           sight_is_free(sight, cell + step, y) == below) {
        cell += step;
    }
    return !(above || below) || add_turns(scanner, y, cell + (step > 0), cell + (step > 0));
}

// Narrows the cone to what stays within the cells from `first` up to `end` all across its row.
// False if that has no width.
static inline bool narrow(Cone *cone, int32_t from_x, int32_t first, int32_t end, int32_t near,
                          int32_t far) {
    const int32_t left = 2 * first - from_x;
    const int32_t right = 2 * end - from_x;
    const int32_t left_rise = left > 0 ? near : far;
    const int32_t right_rise = right < 0 ? near : far;
    if (left * cone->left_rise > cone->left * left_rise) {
        cone->left = left;
        cone->left_rise = left_rise;
    }
    if (right * cone->right_rise < cone->right * right_rise) {
        cone->right = right;
        cone->right_rise = right_rise;
    }
    return cone->left * cone->right_rise < cone->right * cone->left_rise;
}

// In doubles, which divide faster. A quotient that is not whole is too far from one to be rounded
// to it.
static inline double vertex_at(int32_t from_x, int32_t across, int32_t rise, int32_t far) {
    return 0.5 * (from_x + (double)(across * far) / rise);
}

// Takes the cone to the far side of its row, and adds the corners that it meets there.
static inline bool leave_row(const Scanner *scanner, Cone *cone, int32_t step, int32_t far) {
    const double left = vertex_at(scanner->from.x, cone->left, cone->left_rise, far);
    const double right = vertex_at(scanner->from.x, cone->right, cone->right_rise, far);
    const int32_t last_vertex = (int32_t)right;
    cone->first_cell = (int32_t)left;
    cone->last_cell = last_vertex - (last_vertex == right);
    const int32_t line = cone->row + (step > 0);
    cone->row += step;
    return add_turns(scanner, line, cone->first_cell + (cone->first_cell != left), last_vertex);
}

// `side` keeps to the right of the scanner with 1, to the left with -1, and to neither with 0.
static bool scan_rows(const Scanner *scanner, int32_t step, int32_t side) {
    const Sight *sight = scanner->sight;
    const HalfPoint from = scanner->from;
    Cone cone = {.row = (from.y - (step < 0)) >> 1};
    const int16_t *runs = sight_row(sight, cone.row);
    int32_t first = from.x / 2;
    const int32_t end = side < 0 || runs[first] <= 0 ? first : runs[first];
    while (side <= 0 && runs[first - 1] > 0) {
        first--;
    }
    if (first == end) {
        return true;
    }
    const int32_t first_rise = 2 - from.y % 2;
    cone = (Cone){2 * first - from.x, first_rise, 2 * end - from.x, first_rise, .row = cone.row};
    Buffer *stack = &scanner->scan->cones;
    size_t height = 0;
    for (bool good = leave_row(scanner, &cone, step, first_rise); good;) {
        const int32_t far = abs(2 * cone.row + 1 + step - from.y);
        const Cone whole = cone;
        bool has_cone = false;
        runs = sight_row(sight, cone.row);
        // A run may reach further back than the cone enters it, which matters only if the cone
        // leans that way.
        int32_t x = whole.first_cell;
        const int32_t furthest =
            (int32_t)GREATEST(vertex_at(from.x, whole.left, whole.left_rise, far), 0);
        while (x > furthest && runs[x] > 0 && runs[x - 1] > 0) {
            x = runs[furthest] == runs[x] ? furthest : x - 1;
        }
        for (x = runs[x] > 0 ? x : -runs[x]; good && x <= whole.last_cell; x = -runs[runs[x]]) {
            Cone part = whole;
            if (!narrow(&part, from.x, x, runs[x], far - 2, far)) {
                continue;
            }
            good =
                leave_row(scanner, &part, step, far) &&
                (!has_cone || buffer_reserve(stack, (height + 1) * sizeof cone, scanner->budget));
            if (good && has_cone) {
                ((Cone *)stack->data)[height++] = cone;
            }
            cone = part;
            has_cone = true;
        }
        if (!has_cone && height == 0) {
            return good;
        }
        cone = has_cone ? cone : ((const Cone *)stack->data)[--height];
    }
    return false;
}

bool scan_from_end(Scan *scan, const Sight *sight, HalfPoint end, Budget *budget) {
    const Scanner scanner = {scan, sight, end, budget};
    const Point cell = {end.x / 2, end.y / 2};
    const bool on_line = sight->ends_on_corners;
    const bool is_shut_in = on_line && !sight->squeezes &&
                            !sight_is_free(sight, cell.x - 1, cell.y) &&
                            !sight_is_free(sight, cell.x, cell.y - 1);
    scan->count = 0;
    return scan_rows(&scanner, 1, 0) && (!on_line || scan_along_line(&scanner, 1)) &&
           (is_shut_in ||
            (scan_rows(&scanner, -1, 0) && (!on_line || scan_along_line(&scanner, -1))));
}

bool scan_from_turn(Scan *scan, const Sight *sight, Turn turn, Budget *budget) {
    const OuterCorner *corner = sight_corner(sight, corner_of_turn(turn));
    const Scanner scanner = {scan, sight, corner_point(corner), budget};
    const int32_t side = turn & 1 ? -corner->wall_x : corner->wall_x;
    scan->count = 0;
    return scan_along_line(&scanner, side) &&
           scan_rows(&scanner, turn & 1 ? corner->wall_y : -corner->wall_y, side);
}

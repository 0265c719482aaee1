// Makes the solver `gppc` of an unchanged entry to the dynamic track of the Grid-based Path
// Planning Competition.
//
//   c++ -O3 -DNDEBUG -std=c++17 -shared -fPIC -Iinclude -IENTRY examples/gppc/dynamic.cpp
//       ENTRY/Entry.cpp -o entry.so
//
// Each chain of changes gets a new process, as each scenario does in the competition.
#include "entry_process.h"

#include <algorithm>

#include "Entry.h"

namespace {

constexpr const char *index_name = "index_data/map";
// Changed cells go into one patch for as long as it has at most this many others for each of them.
constexpr std::size_t spare_cells = 8;

const pr_plugin_board *board;
std::vector<std::uint8_t> free_bits; // the entry reads these until it is done
std::vector<pr_plugin_point> points;
void *entry_data;

struct Box {
    int left, top, right, bottom;

    std::size_t area() const {
        return static_cast<std::size_t>(right - left + 1) * (bottom - top + 1);
    }
};

void copy_bit(std::vector<std::uint8_t> &bits, std::size_t index, int x, int y) {
    const bool is_free =
        !board->walls || !board->walls[static_cast<std::size_t>(y) * board->width + x];
    bits[index / 8] = (bits[index / 8] & ~(1 << index % 8)) | is_free << index % 8;
}

gppc_point point_of(int x, int y) {
    return {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)};
}

gppc_patch patch_of(Box box, std::vector<std::uint8_t> &bits) {
    // Entries may read whole words.
    bits.assign(box.area() / 8 + 8, 0);
    std::size_t index = 0;
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            copy_bit(bits, index++, x, y);
        }
    }
    const gppc_point size = point_of(box.right - box.left + 1, box.bottom - box.top + 1);
    return {bits.data(), size.x, size.y, point_of(box.left, box.top)};
}

void *prepare(const pr_plugin_board *given) {
    if (std::string(given->moves) != "octile" || !suits_an_entry(given)) {
        return nullptr;
    }
    board = given;
    const gppc_patch map = patch_of({0, 0, board->width - 1, board->height - 1}, free_bits);
    make_index([map] { gppc_preprocess_init_map(map, index_name); });
    entry_data = gppc_search_init(map, index_name);
    return &entry_data;
}

void change(void *, const pr_plugin_point *cells, std::size_t count) {
    std::vector<Box> boxes;
    for (std::size_t i = 0, held = 0; i < count; i++) {
        const auto [x, y] = cells[i];
        copy_bit(free_bits, static_cast<std::size_t>(y) * board->width + x, x, y);
        const Box last = boxes.empty() ? Box{x, y, x, y} : boxes.back();
        const Box wider = {std::min(last.left, x), std::min(last.top, y), std::max(last.right, x),
                           std::max(last.bottom, y)};
        if (!boxes.empty() && wider.area() <= spare_cells * ++held) {
            boxes.back() = wider;
        } else {
            boxes.push_back({x, y, x, y});
            held = 1;
        }
    }
    std::vector<std::vector<std::uint8_t>> bits(boxes.size());
    std::vector<gppc_patch> patches;
    for (std::size_t i = 0; i < boxes.size(); i++) {
        patches.push_back(patch_of(boxes[i], bits[i]));
    }
    gppc_map_change(entry_data, patches.data(), static_cast<std::uint32_t>(patches.size()));
}

// A path may come in parts, and an empty part takes back those before it.
void solve(void *, pr_plugin_point start, pr_plugin_point goal, pr_plugin_answer *answer) {
    points.clear();
    for (bool more = true; more && points.size() < most_points;) {
        const gppc_path part =
            gppc_get_path(entry_data, point_of(start.x, start.y), point_of(goal.x, goal.y));
        points.resize(part.length > 0 ? points.size() : 0);
        for (std::uint32_t i = 0; i < part.length; i++) {
            points.push_back({part.path[i].x, part.path[i].y});
        }
        more = part.incomplete && part.length > 0;
    }
    answer->points = points.data();
    answer->length = points.size();
}

void free_entry(void *state) {
    gppc_free_data(entry_data);
    release(state);
}

const pr_plugin_solver solvers[] = {{"gppc", prepare, solve, free_entry, change}};

} // namespace

const pr_plugin_solvers pathrace_solvers = {PR_SOLVERS_VERSION, 1, solvers};

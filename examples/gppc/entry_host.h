// What the classic and any-angle adapters share: it gives an entry its map, and asks it for a path,
// as the competition's driver does.
#pragma once

#include "entry_process.h"

#include "Entry.h"

namespace {

// Entries may keep a reference to the map, so it lasts as long as the process.
std::vector<bool> free_cells;
std::vector<xyLoc> path;
void *entry_data;

// Over the years, entries have taken the file's name as each of these.
struct IndexName {
    std::string text = "index_data/map";
    operator std::string &() {
        return text;
    }
    operator const char *() {
        return text.c_str();
    }
} index_name;

// False if the board is not one that an entry can take.
bool load_map(const pr_plugin_board *board) {
    if (!suits_an_entry(board)) {
        return false;
    }
    free_cells.resize(static_cast<std::size_t>(board->width) * board->height);
    for (std::size_t cell = 0; cell < free_cells.size(); cell++) {
        free_cells[cell] = !board->walls || !board->walls[cell];
    }
    make_index([board] { PreprocessMap(free_cells, board->width, board->height, index_name); });
    entry_data = PrepareForSearch(free_cells, board->width, board->height, index_name);
    return true;
}

xyLoc location_of(pr_plugin_point point) {
    xyLoc location;
    location.x = static_cast<std::int16_t>(point.x);
    location.y = static_cast<std::int16_t>(point.y);
    return location;
}

// Fills `points`, and gives their number.
template <typename Point>
std::size_t ask_entry(pr_plugin_point start, pr_plugin_point goal, std::vector<Point> &points) {
    path.clear();
    // The kit's driver passes the same start each time, whatever its header says.
    while (!GetPath(entry_data, location_of(start), location_of(goal), path) &&
           path.size() < most_points) {
    }
    points.resize(path.size());
    for (std::size_t i = 0; i < path.size(); i++) {
        points[i].x = path[i].x;
        points[i].y = path[i].y;
    }
    // Some entries give the start alone where there is no path.
    const bool only_start = path.size() == 1 && path[0].x == start.x && path[0].y == start.y;
    return only_start ? 0 : points.size();
}

} // namespace

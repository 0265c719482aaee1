// It prints, reads the map from its index file during its first query, serves one map in a
// process, gives one turning point a call, and gives the start alone where there is no path.
#include "Entry.h"

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <unistd.h>

namespace {

std::vector<std::string> rows;
std::string index_name;

bool is_free(int x, int y) {
    return y >= 0 && y < int(rows.size()) && x >= 0 && x < int(rows[y].size()) && rows[y][x] == '.';
}

// For each cell, the direction of its next step to the goal, or -1.
std::vector<int> directions_to(xyLoc goal) {
    const int width = int(rows[0].size());
    std::vector<double> costs(rows.size() * width, INFINITY);
    std::vector<int> directions(costs.size(), -1);
    std::vector<int> work = {goal.y * width + goal.x};
    costs[work[0]] = 0;
    for (std::size_t next = 0; next < work.size(); next++) {
        const int x = work[next] % width, y = work[next] / width;
        for (int move = 0; move < 9; move++) {
            const int dx = move % 3 - 1, dy = move / 3 - 1, from = work[next] - dy * width - dx;
            const double cost = costs[work[next]] + std::hypot(dx, dy);
            if (is_free(x - dx, y - dy) && is_free(x - dx, y) && is_free(x, y - dy) &&
                cost < costs[from] - 1e-9) {
                costs[from] = cost;
                directions[from] = move;
                work.push_back(from);
            }
        }
    }
    return directions;
}

} // namespace

void PreprocessMap(const std::vector<bool> &bits, int width, int, const std::string &filename) {
    std::cout << "preprocessing" << std::endl;
    std::ofstream index(filename);
    for (std::size_t cell = 0; cell < bits.size(); cell++) {
        index << (bits[cell] ? "." : "#") << ((cell + 1) % width == 0 ? "\n" : "");
    }
    index.flush();
    while (std::getenv("ENTRY_STALLS")) {
        sleep(1);
    }
}

void *PrepareForSearch(const std::vector<bool> &, int, int, const std::string &filename) {
    index_name = filename;
    return nullptr;
}

bool GetPath(void *, xyLoc start, xyLoc goal, std::vector<xyLoc> &path) {
    std::cout << "searching" << std::endl;
    if (rows.empty()) {
        std::ifstream index(index_name);
        for (std::string row; index >> row;) {
            rows.push_back(row);
        }
    }
    if (!path.empty()) {
        if (start.x != path[0].x || start.y != path[0].y) {
            std::abort();
        }
        start = path.back();
    }
    const std::vector<int> directions = directions_to(goal);
    const auto direction_at = [&](xyLoc at) { return directions[at.y * rows[0].size() + at.x]; };
    const int move = direction_at(start);
    if (path.empty()) {
        path.push_back(start);
    }
    while (move >= 0 && direction_at(start) == move) {
        start = {std::int16_t(start.x + move % 3 - 1), std::int16_t(start.y + move / 3 - 1)};
    }
    if (move >= 0) {
        path.push_back(start);
    }
    return direction_at(start) < 0;
}

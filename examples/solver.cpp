// A* as a pathrace solver. Put your own search in the place of find_path.
//
//   c++ -O2 -std=c++17 examples/solver.cpp -lcjson -o solver
//   pathrace hunt --moves octile --costs 0.5,1,3 --program mine=./solver
#include <cjson/cJSON.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <map>
#include <queue>
#include <string>
#include <tuple>
#include <vector>

namespace {

using Point = std::pair<std::int32_t, std::int32_t>;

class Board {
  public:
    Board() = default;

    explicit Board(const cJSON *line) : moves(cJSON_GetObjectItem(line, "moves")->valuestring) {
        width = cJSON_GetObjectItem(line, "width")->valueint; // 0 on the plane
        height = cJSON_GetObjectItem(line, "height")->valueint;
        const cJSON *row = nullptr;
        const cJSON *cost = nullptr;
        cJSON_ArrayForEach(row, cJSON_GetObjectItem(line, "rows")) {
            rows.emplace_back(row->valuestring);
        }
        cJSON_ArrayForEach(row, cJSON_GetObjectItem(line, "costs")) {
            cJSON_ArrayForEach(cost, row) {
                costs.push_back(cost->valuedouble);
                cheapest = costs.back() > 0 ? std::min(cheapest, costs.back()) : cheapest;
            }
            charge = cJSON_GetObjectItem(line, "charge")->valuestring;
        }
        if (const cJSON *given = cJSON_GetObjectItem(line, "diagonal")) {
            diagonal = given->valuedouble;
        }
    }

    bool has_known_rule() const {
        return moves == "grid4" || moves == "octile" || moves.rfind("hex", 0) == 0;
    }

    bool is_free(std::int32_t x, std::int32_t y) const {
        return width == 0 ||
               (x >= 0 && y >= 0 && x < width && y < height && (rows.empty() || rows[y][x] == '.'));
    }

    // 0 if the step to that neighbour is not allowed.
    double price(std::int32_t x, std::int32_t y, std::int32_t dx, std::int32_t dy) const {
        const bool slants = dx != 0 && dy != 0;
        if ((dx == 0 && dy == 0) || !is_free(x + dx, y + dy) ||
            (slants && !may_slant(x, y, dx, dy))) {
            return 0;
        }
        const double ends = cost_at(x, y) + cost_at(x + dx, y + dy);
        const double paid = charge == "enter" ? cost_at(x + dx, y + dy)
                            : charge == "mean"
                                ? ends / 2
                                : (ends + cost_at(x + dx, y) + cost_at(x, y + dy)) / 4;
        return paid * (slants && moves == "octile" ? diagonal : 1);
    }

    // No step gains more than one row and one column.
    double estimate(Point from, Point to) const {
        return cheapest *
               std::max(std::abs(from.first - to.first), std::abs(from.second - to.second));
    }

  private:
    bool may_slant(std::int32_t x, std::int32_t y, std::int32_t dx, std::int32_t dy) const {
        if (moves == "grid4" || moves == "octile") {
            return moves == "octile" && is_free(x + dx, y) && is_free(x, y + dy);
        }
        const bool in_rows = moves.back() == 'r';
        const bool shifted = ((in_rows ? y : x) % 2 != 0) == (moves.find("odd") != moves.npos);
        return moves == "hex" ? dx == -dy : (in_rows ? dx : dy) == (shifted ? 1 : -1);
    }

    double cost_at(std::int32_t x, std::int32_t y) const {
        return costs.empty() ? 1 : costs[static_cast<std::size_t>(y) * width + x];
    }

    std::string moves;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::vector<std::string> rows;
    std::vector<double> costs;
    std::string charge = "enter";
    double diagonal = std::sqrt(2);
    double cheapest = 1;
};

// Empty if there is none.
std::vector<Point> find_path(const Board &board, Point start, Point goal) {
    struct Node {
        double cost;
        Point parent;
    };
    using Entry = std::tuple<double, double, Point>;
    std::map<Point, Node> nodes = {{start, {0, start}}};
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    if (board.is_free(start.first, start.second)) {
        open.emplace(0, 0, start);
    }
    while (!open.empty()) {
        const auto [bound, cost, cell] = open.top();
        open.pop();
        if (cell == goal) {
            std::vector<Point> path = {goal};
            while (path.back() != start) {
                path.push_back(nodes[path.back()].parent);
            }
            return {path.rbegin(), path.rend()};
        }
        for (std::int32_t move = 0; move < 9 && cost == nodes[cell].cost; move++) {
            const Point to = {cell.first + move % 3 - 1, cell.second + move / 3 - 1};
            const double step = board.price(cell.first, cell.second, move % 3 - 1, move / 3 - 1);
            if (step > 0 && (nodes.count(to) == 0 || cost + step < nodes[to].cost)) {
                nodes[to] = {cost + step, cell};
                open.emplace(cost + step + board.estimate(to, goal), cost + step, to);
            }
        }
    }
    return {};
}

Point point_at(const cJSON *line, const char *key) {
    const cJSON *x = cJSON_GetObjectItem(line, key)->child;
    return {x->valueint, x->next->valueint};
}

} // namespace

int main() {
    Board board;
    for (std::string text; std::getline(std::cin, text);) {
        cJSON *line = cJSON_Parse(text.c_str());
        if (std::string(cJSON_GetObjectItem(line, "type")->valuestring) == "board") {
            board = Board(line);
        } else if (!board.has_known_rule()) {
            std::cout << "{\"skip\":true}" << std::endl;
        } else {
            const char *comma = "";
            std::cout << "{\"path\":[";
            for (const auto &[x, y] :
                 find_path(board, point_at(line, "start"), point_at(line, "goal"))) {
                std::cout << comma << '[' << x << ',' << y << ']';
                comma = ",";
            }
            std::cout << "]}" << std::endl; // endl flushes; without that, pathrace waits
        }
        cJSON_Delete(line);
    }
}

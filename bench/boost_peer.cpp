// Boost Graph as a solver program: boost-peer astar|dijkstra|bfs, under octile (with costs, as
// charge=mean4 counts them), knight, hex or hex-odd-r.
// The graph is a compressed sparse row graph of the free cells. Building it, and allocating the
// searches' maps, is outside the time; tracing the path is inside, as it is for pathrace.
#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <cjson/cJSON.h>

#include <chrono>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

namespace {

struct Move {
    double cost;
};
struct Point {
    int x;
    int y;
};
struct Found {};

using Vertex = std::uint32_t;
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Move,
                                                 boost::no_property, Vertex, std::uint32_t>;
constexpr Vertex wall = UINT32_MAX;

// Throwing is the way that Boost documents to end a search early.
template <class Base> struct StopAt : Base {
    Vertex goal = wall;
    void examine_vertex(Vertex vertex, const Graph &) const {
        if (vertex == goal) {
            throw Found{};
        }
    }
};

template <class Value> auto by_vertex(std::vector<Value> &values) {
    return boost::make_iterator_property_map(values.data(),
                                             boost::typed_identity_property_map<Vertex>());
}

double octile(Point from, Point to) {
    const int dx = std::abs(from.x - to.x);
    const int dy = std::abs(from.y - to.y);
    return std::max(dx, dy) + (M_SQRT2 - 1) * std::min(dx, dy);
}

double axial(Point from, Point to) {
    const int dq = to.x - from.x;
    const int dr = to.y - from.y;
    return (std::abs(dq) + std::abs(dr) + std::abs(dq + dr)) / 2;
}

double odd_rows(Point from, Point to) {
    return axial({from.x - from.y / 2, from.y}, {to.x - to.y / 2, to.y});
}

double knight(Point from, Point to) {
    const int longer = std::max(std::abs(from.x - to.x), std::abs(from.y - to.y));
    const int shorter = std::min(std::abs(from.x - to.x), std::abs(from.y - to.y));
    const int sum = longer + shorter;
    if (sum == 1 || (longer == 2 && shorter == 2)) {
        return sum == 1 ? 3 : 4;
    }
    const int moves = std::max((longer + 1) / 2, (sum + 2) / 3);
    return moves + (moves + sum) % 2;
}

class Peer {
  public:
    void load(const cJSON *board) {
        width = cJSON_GetObjectItem(board, "width")->valueint;
        height = cJSON_GetObjectItem(board, "height")->valueint;
        rule = cJSON_GetObjectItem(board, "moves")->valuestring;
        costs.clear();
        const cJSON *line = nullptr;
        const cJSON *cost = nullptr;
        cJSON_ArrayForEach(line, cJSON_GetObjectItem(board, "costs")) {
            cJSON_ArrayForEach(cost, line) {
                costs.push_back(cost->valuedouble);
            }
        }
        vertices.assign(static_cast<std::size_t>(width) * height, wall);
        points.clear();
        const cJSON *row = cJSON_GetObjectItem(board, "rows")->child;
        for (int y = 0; y < height; y++, row = row ? row->next : nullptr) {
            for (int x = 0; x < width; x++) {
                if (!row || row->valuestring[x] == '.') {
                    vertices[y * width + x] = static_cast<Vertex>(points.size());
                    points.push_back({x, y});
                }
            }
        }
        connect();
    }

    Vertex vertex_at(int x, int y) const {
        return x < 0 || y < 0 || x >= width || y >= height ? wall : vertices[y * width + x];
    }

    void answer(const std::string &algorithm, Vertex start, Vertex goal) {
        const auto began = std::chrono::steady_clock::now();
        path.clear();
        try {
            search(algorithm, start, goal);
        } catch (const Found &) {
            for (Vertex at = goal; at != start; at = parents[at]) {
                path.push_back(at);
            }
            path.push_back(start);
        }
        const std::chrono::nanoseconds took = std::chrono::steady_clock::now() - began;
        std::cout << "{\"time_ns\":" << took.count() << ",\"path\":[";
        for (auto at = path.rbegin(); at != path.rend(); ++at) {
            std::cout << (at == path.rbegin() ? "[" : ",[") << points[*at].x << ',' << points[*at].y
                      << ']';
        }
        std::cout << "]}" << std::endl;
    }

  private:
    bool can_move(Point from, Point to) const {
        const int square = (to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y);
        if (rule == "octile") {
            return (square == 1 || square == 2) && vertex_at(to.x, from.y) != wall &&
                   vertex_at(from.x, to.y) != wall;
        }
        return rule == "knight" ? square == 5 : (rule == "hex" ? axial : odd_rows)(from, to) == 1;
    }

    // For a straight step, the four cells are its two ends twice.
    double price(Point from, Point to) const {
        const double length = rule == "octile" ? octile(from, to) : 1;
        const auto at = [this](int x, int y) { return costs.empty() ? 1 : costs[y * width + x]; };
        return length *
               (at(from.x, from.y) + at(to.x, to.y) + at(from.x, to.y) + at(to.x, from.y)) / 4;
    }

    void connect() {
        std::vector<std::pair<Vertex, Vertex>> edges;
        std::vector<Move> moves;
        for (const Point from : points) {
            for (int index = 0; index < 25; index++) {
                const Point to = {from.x + index % 5 - 2, from.y + index / 5 - 2};
                if (vertex_at(to.x, to.y) != wall && can_move(from, to)) {
                    edges.emplace_back(vertex_at(from.x, from.y), vertex_at(to.x, to.y));
                    moves.push_back({price(from, to)});
                }
            }
        }
        graph = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), moves.begin(),
                      static_cast<Vertex>(points.size()));
        parents.resize(points.size());
        distances.resize(points.size());
        ranks.resize(points.size());
        colours.resize(points.size());
    }

    template <double (*Formula)(Point, Point)> void astar(Vertex start, Vertex goal) {
        const auto estimate = [this, to = points[goal]](Vertex vertex) {
            return Formula(points[vertex], to);
        };
        boost::astar_search(graph, start, estimate,
                            boost::weight_map(get(&Move::cost, graph))
                                .predecessor_map(by_vertex(parents))
                                .distance_map(by_vertex(distances))
                                .rank_map(by_vertex(ranks))
                                .color_map(by_vertex(colours))
                                .visitor(StopAt<boost::default_astar_visitor>{{}, goal}));
    }

    void search(const std::string &algorithm, Vertex start, Vertex goal) {
        if (algorithm == "astar") {
            rule == "octile"   ? astar<octile>(start, goal)
            : rule == "knight" ? astar<knight>(start, goal)
            : rule == "hex"    ? astar<axial>(start, goal)
                               : astar<odd_rows>(start, goal);
        } else if (algorithm == "dijkstra") {
            boost::dijkstra_shortest_paths(
                graph, start,
                boost::weight_map(get(&Move::cost, graph))
                    .predecessor_map(by_vertex(parents))
                    .distance_map(by_vertex(distances))
                    .visitor(StopAt<boost::default_dijkstra_visitor>{{}, goal}));
        } else {
            const auto recorder = boost::make_bfs_visitor(
                boost::record_predecessors(by_vertex(parents), boost::on_tree_edge()));
            boost::breadth_first_search(
                graph, start,
                boost::color_map(by_vertex(colours))
                    .visitor(StopAt<std::decay_t<decltype(recorder)>>{recorder, goal}));
        }
    }

    int width = 0;
    int height = 0;
    std::string rule;
    std::vector<double> costs; // none on a plain board; the cheapest is 1
    Graph graph;
    std::vector<Point> points;
    std::vector<Vertex> vertices, parents, path;
    std::vector<double> distances, ranks;
    std::vector<boost::default_color_type> colours;
};

} // namespace

int main(int count, char **words) {
    Peer peer;
    for (std::string line; count == 2 && std::getline(std::cin, line);) {
        cJSON *message = cJSON_Parse(line.c_str());
        const auto end = [&](const char *key) {
            const cJSON *x = cJSON_GetObjectItem(message, key)->child;
            return peer.vertex_at(x->valueint, x->next->valueint);
        };
        if (cJSON_HasObjectItem(message, "moves")) {
            peer.load(message);
        } else {
            peer.answer(words[1], end("start"), end("goal"));
        }
        cJSON_Delete(message);
    }
    return count == 2 ? 0 : 2;
}

// Makes the solver `gppc` of an unchanged entry to the Grid-based Path Planning Competition.
//
//   c++ -O3 -DNDEBUG -std=c++17 -shared -fPIC -Iinclude -IENTRY examples/gppc/adapter.cpp
//       ENTRY/*.cpp -o entry.so
//
// Leave out the entry's main.cpp. Each map gets a new process, as it does in the competition.
#include "entry_host.h"

namespace {

std::vector<pr_plugin_point> points;

// The entry's own data may well be null.
void *prepare(const pr_plugin_board *board) {
    const bool is_its_rule = std::string(board->moves) == "octile";
    return is_its_rule && load_map(board) ? &entry_data : nullptr;
}

void solve(void *, pr_plugin_point start, pr_plugin_point goal, pr_plugin_answer *answer) {
    answer->length = ask_entry(start, goal, points);
    answer->points = points.data();
}

const pr_plugin_solver solvers[] = {{"gppc", prepare, solve, release, nullptr}};

} // namespace

const pr_plugin_solvers pathrace_solvers = {PR_SOLVERS_VERSION, 1, solvers};

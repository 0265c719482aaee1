"""The slips that `make mutants` plants. Each replaces a piece of text that its file has once."""

from typing import NamedTuple


class Slip(NamedTuple):
    name: str
    file: str
    right: str
    wrong: str
    # For a slip that makes the judge lenient: a case, and a wrong reply that then passes.
    lets_pass: tuple = ()
    # It makes the judge's truth too dear, so a legal path beats it.
    own_fault: bool = False
    # No run can notice it. These tests of tests/cli must, as pytest's -k picks them.
    tests: str = ""


MOVES, PACKED = "board/move_table.c", "search/packed/"
DEFINITION, SIGHT = "judge/definition.c", "search/any_angle/sight.c"

# fmt: off
# These show only on maps that change.
CHANGING = [
    Slip("a patch leaves the moves that pass a cell", "board/move_table.c", "is_long ? 0 : rule->reach", "0"),
    Slip("a patch leaves the long leaps onto a cell", "board/move_table.c", "is_long && move <", "false && move <"),
    Slip("a new cell is cheaper, and the heuristic is not told", "board/changes.c", "range = {all.cheapest, all.dearest,", "range = {GREATEST(all.cheapest, 1), all.dearest,"),
    Slip("the weights keep their old unit", "board/graph.c", "(kind->holds_weights && !weights_hold)", "(!weights_hold && false)"),
    Slip("a new wall's corners are not marked", PACKED + "jump_tables.c", "part, (Point){0, 0}, 1);", "part, (Point){0, 0}, 0);"),
    Slip("a jump is repaired only near the change", PACKED + "jump_tables.c", "if (jump == cells[cell].jumps[direction]) {", "if (count > 0 || jump == cells[cell].jumps[direction]) {"),
    Slip("the diagonals miss a repaired run", PACKED + "jump_tables.c", "depends && i < count", "depends && i < count * 0"),
    Slip("the solvers' board loses a block's last row", "board/changes.c", "y <= each->high.y", "y < each->high.y + (each->low.y == each->high.y)"),
    Slip("the judge remembers the moves beside a change", "judge/reference.c", "(Place){low.x - 1, low.y - 1}", "(Place){low.x, low.y}"),
    Slip("D* Lite has no key offset", "search/repair/dstar_lite.c", "kept->key_offset += estimate(repair, kept->start);", "kept->key_offset += 0;"),
    Slip("D* Lite misses the moves into a change", "search/repair/dstar_lite.c", "changed.count > 0 && move <", "changed.count > 0 && move + 2 <"),
]
SLIPS = [
    # Rules and move masks
    Slip("the last column is never entered", MOVES, "part.high.x + 1, width - offset.x)", "part.high.x + 1, width - offset.x - 1)"),
    Slip("one row has no walls", MOVES, "if (!board->walls) {", "if (!board->walls || y == 5) {"),
    Slip("one wall of two bars a move", MOVES, "walls[first + x] & walls[second + x]", "walls[first + x] | walls[second + x]"),
    Slip("the horse's way back is its way there", MOVES, "const Point from = backward ?", "backward = false;\nconst Point from = backward ?"),
    Slip("the horse has no leg", "board/rule_families.c", "{LEAPS(LEAP_BY_LEG)}", "{LEAPS(STEP)}"),
    Slip("the root of two is 1.41", "board/rule.h", "UINT64_C(768398401)", "UINT64_C(766109005)"),
    Slip("a hexagon has a seventh neighbour", "board/rule_families.c", "STEP(1, -1), STEP(-1, 1)}", "STEP(1, -1), STEP(-1, 1), STEP(1, 1)}"),
    Slip("a diagonal's four cells are two", PACKED + "best_first.c", "shares += move < 4 ?", "shares += move < 8 ?"),
    # Node words
    Slip("old words are not outranked", PACKED + "nodes.c", "nodes->top = nodes->highest + span;", "nodes->top = nodes->highest + span / 512 * 16;"),
    Slip("a neighbour is compared with the wrong bound", PACKED + "graph_view.h", "(word[step] < (move < 4 ? first_four : last_four))", "(move != 6 && word[step] < (move < 4 ? first_four : last_four))"),
    Slip("a hashed node is never cheaper", PACKED + "graph_view.h", "(uint32_t)(word < (move < 4 ? first_four : last_four)) << move;", "(uint32_t)(move > 0 && word < (move < 4 ? first_four : last_four)) << move;"),
    # Open lists
    Slip("the heap takes the worse child", PACKED + "open_heap.h", "2 * hole + entry_precedes(&entries[2 * hole + 1], &entries[2 * hole], deep);", "2 * hole;"),
    Slip("the ring skips buckets", PACKED + "open_ring.h", "word = (word + 1) % RING_WORDS;", "word = (word + 3) % RING_WORDS;"),
    Slip("the band after next is dropped", PACKED + "dijkstra.c", "far += reached <= edge;", "far += 0;"),
    Slip("bfs drops the last of a level", PACKED + "bfs.c", "count = next_count;", "count = next_count - (next_count > 2);"),
    Slip("a batch of bfs marks a cell again", PACKED + "bfs_batches.c", "count += if_new & 1;", "count += if_new && cell % 16 != 0;"),
    Slip("the knight's stacks are swapped", PACKED + "knight_astar.c", "site_point(to), goal, fewer_moves)", "site_point(to), goal, fewer_moves + 2)"),
    Slip("a diagonal ends at any cell that was seen", PACKED + "jps.c", "return node_rank(before) <= rank;", "return before <= rank - 64 * LENGTH_STEP;"),
    # The tracer
    Slip("every move is priced as a step", PACKED + "path_trace.c", "cost += move->length;", "cost += graph->rule.step;"),
    Slip("the path is not turned round", PACKED + "path_trace.c", "search_reverse_path(search);", ""),
    Slip("the halves are joined for free", PACKED + "bibfs.c", "search->cost += graph->rule.shortest;", ""),
    # Shortcuts
    Slip("a goal that can be reached is ruled out", "board/traits.c", "? dy % down != 0 :", "? dy % (2 * down) != 0 :"),
    Slip("the first row is taken for a wall", "solver/searcher.c", "? board_ends_are_free(", "? search->goal.y > 0 && board_ends_are_free("),
    # Any-angle paths
    Slip("a line of sight clips a corner", SIGHT, "<= (dx < 0 ? before : next_before) ||", "< (dx < 0 ? before : next_before) ||"),
    Slip("a line of sight squeezes", SIGHT, "is_shut(sight, next_after, row + 1)", "false"),
    Slip("the solvers miss a corner", SIGHT, "for (int32_t quarter = 0; quarter < 4; quarter++)", "for (int32_t quarter = x % 3 == 0; quarter < 4; quarter++)"),
    Slip("the judge misses a corner", "judge/corner_sight.c", "if (!is_corner(sight, walls)) {", "if (!is_corner(sight, walls) || x == 7) {"),
    Slip("the judge lets a path clip a corner", "judge/segments.c", "is_exact(to) ? 0 : SLACK;", "is_exact(to) ? CELL / 3 : SLACK;", ("any-angle,.../.#.,a1,c2", '{"path":[[0,0],[2,1]]}')),
    Slip("the judge lets a path squeeze", "judge/segments.c", "1 + reading->name.squeezes", "2", ("any-angle,.#./#../...,b2,a3", '{"path":[[1,1],[0,0],[1,1],[0,2]]}')),
    *CHANGING,
    # Jump tables
    Slip("a corner on one side is missed", PACKED + "jump_tables.c", "wall_ends(walls + byte - line / 8) |", ""),
    Slip("a diagonal ignores its vertical runs", PACKED + "jump_tables.c", "jumps[vertical_part(direction)] > 0", "jumps[vertical_part(direction)] > 9999"),
    Slip("a turn goes the wrong way", PACKED + "jps.c", "TURN(NORTH, NORTH_WEST)", "TURN(NORTH, NORTH_EAST)"),
    # Hub labels and the textbook searches
    Slip("a scan looks past a wall", "search/hubs/corners.c", "return LEAST(most, steps - sees_corner);", "return most;"),
    Slip("a hub that is nearly covered is left out", "search/hubs/tree_grower.c", "hubs[i]) <= cost)", "hubs[i]) <= cost + HUB_STEP)"),
    Slip("a cell keeps the dearer way to a hub", "search/hubs/cell_labels.c", "cheaper ? *hub + leg.cost : earlier", "cheaper && earlier ? earlier : *hub + leg.cost"),
    Slip("biastar stops at the first meeting", "search/general/biastar.c", "least.cost >= meeting.best", "meeting.best != UNKNOWN_COST"),
    Slip("idastar doubles its bound", "search/general/idastar.c", "0, pass.next_bound,", "0, 2 * pass.next_bound,"),
    Slip("dfs never tries its first move", "search/general/dfs.c", "count-- > 0", "count-- > 1"),
    Slip("the window of buckets never moves back", PACKED + "open_mixed.h", "    window->lowest = lowest;\n", "    window->lowest = highest;\n"),
    # Heuristics
    Slip("the knight's formula is too large", "heuristic/leaper.h", "(sum + 2) / 3", "(sum + 2) / 3 + sum / 8"),
    Slip("hexagons lean the wrong way", "heuristic/hexagon.h", "llabs(q + r)) / 2", "llabs(q + r)) / 2 + (uint64_t)llabs(q) / 3"),
    Slip("an estimate is not scaled down to the roads", "heuristic/heuristic.c", "(Cost)graph->least_weight * graph->shares;", "(Cost)graph->most_weight * graph->shares;"),
    Slip("landmarks work both ways for the horse", "heuristic/landmarks.c", "choice->symmetric = graph->traits & TRAIT_SYMMETRIC;", "choice->symmetric = true;"),
    Slip("the lanes take another lane's delta", PACKED + "open_lanes.h", "+ deltas[lane] - *f", "+ deltas[MOST_DELTAS - lane] - *f"),
    Slip("the lanes drop fresh entries", PACKED + "open_lanes.h", "top += !(words[cell] & NODE_FLAG);", "top += !(words[cell] & (NODE_FLAG | 4));"),
    Slip("the deltas of f are for another region", PACKED + "f_deltas.h", "LEAST(abs(dx) - abs(dy), 2)", "LEAST(abs(dx) - abs(dy), 1)"),
    Slip("an unsound heuristic is trusted", "heuristic/heuristic.c", "return SOUND_UNPROVEN;", "return SOUND_CONSISTENT;"),
    # The judge's truth
    Slip("the reference lacks a move", "judge/reference.c", "if (length == 0 || reference->offset_count == MOST_OFFSETS)", "if (length == 0 || reference->offset_count == MOST_OFFSETS - 1)", own_fault=True),
    Slip("the reference passes over some routes", "judge/reference_dense.c", "if (distance >= before) {", "if (distance >= before || distance % 7 == 1) {"),
    Slip("the judge charges the cell that is left", DEFINITION, "QUARTERS * entered * length", "QUARTERS * cell_cost(reading, from.x, from.y) * length"),
    Slip("the judge's horse has the wrong leg", DEFINITION, "(Place){offset.x / 2, 0}", "(Place){offset.x / 2, offset.y}"),
    Slip("the knight's closed form is off", "judge/formula.c", "off - 2 * ((off - near) / 4)", "off + 2 - 2 * ((off - near) / 4)"),
    # The judge's verdicts
    Slip("corners may be cut", DEFINITION, "free_sides(reading, from, offset) == 2", "free_sides(reading, from, offset) >= 1", ("octile,.#/..,a1,b2", '{"path":[[0,0],[1,1]]}')),
    Slip("a path may end anywhere", "judge/walk.c", "(is.x == due.x && is.y == due.y)", "(is.x == due.x || is.y == due.y)", ("king,../..,a1,b2", '{"path":[[0,0],[1,0]]}')),
    Slip("a stated cost is not checked", "judge/verdict.c", "SLACK_OF_PROGRAMS = 1e-4", "SLACK_OF_PROGRAMS = 1e4", ("grid4,..,a1,b1", '{"path":[[0,0],[1,0]],"cost":2}')),
    Slip("a longer path is as good", "judge/verdict.c", "return (first > second) - (first < second);", "return -(first < second);", ("king,../..,a1,b2", '{"path":[[0,0],[1,0],[1,1]]}')),
    Slip("a missed path is forgiven", "judge/verdict.c", "blame_solver(judgement, VERDICT_MISSED);", "judgement->verdict = VERDICT_NO_PATH;", ("grid4,..,a1,b1", '{"path":null}')),
    # What the judge shares with the solvers
    Slip("odd and even hexagons are swapped", "maps/tiled.c", '[!says(map, "staggerindex", "even")]', '[says(map, "staggerindex", "even")]', tests="tileds_hexagons"),
    Slip("rows and columns of hexagons are swapped", "maps/tiled.c", '"staggeraxis", "x"', '"staggeraxis", "y"', tests="tileds_hexagons"),
    Slip("a range lacks its last number", "maps/text/legend.c", "piece <= last;", "(piece < last || piece == first);", tests="a_map_has_its_cost"),
    Slip("a middle grey is a wall", "maps/image.c", "LEAST_LIGHT = 128", "LEAST_LIGHT = 129", tests="a_map_has_its_cost"),
    Slip("cells before the first cost cost 2", "maps/text/builder.c", "costs[i] = 1;", "costs[i] = 2;", tests="a_map_has_its_cost"),
    Slip("@ is free", "maps/text/grid.c", "['@'] = MEANS_WALL", "['@'] = MEANS_FREE", tests="a_map_has_its_cost"),
    Slip("a diagonal is cut to a tenth", "board/rule.c", "llround(length * (double)BILLION);", "(int64_t)(length * 10) * (BILLION / 10);", tests="a_rules_name"),
    Slip("the charges are swapped", "board/rule.c", '{"enter", "mean",', '{"mean", "enter",', tests="a_rules_name"),
    Slip("a leaper's second leg is too long", "board/rule.c", "(int32_t)strtol(digits, NULL, 10);", "(int32_t)strtol(digits, NULL, 10) + 2 * (int32_t)i;", tests="a_rules_name"),
    Slip("a tile's bytes come highest first", "maps/tiled.c", "tiles->tile >> 8 | (uint32_t)bytes[i] << 24", "tiles->tile << 8 | bytes[i]", tests="level_files and same_board"),
    Slip("negate is not heeded", "maps/ros_map.c", "map->negate = negate % 2;", "", tests="follows_its_settings"),
    # The store
    Slip("an excess is the whole ratio", "store/summary.c", "row_ratio(facts, row) - 1", "row_ratio(facts, row)", tests="the_summary_adds_up"),
    Slip("the mean excess is of the long paths alone", "store/summary.c", "totals->verdicts[VERDICT_OPTIMAL] + totals", "totals", tests="the_summary_adds_up"),
    Slip("a baseline's goal is read as its start", "store/baseline.c", "&record->start.y, &record->goal.x,", "&record->goal.x, &record->start.y,", tests="the_run_and_its_baseline"),
    Slip("edited rows are not noticed", "store/summary_file.c", "return item->string;", "return NULL;", tests="a_lost_row"),
    # The statistics
    Slip("the interval's bracket is misplaced", "analysis/pair.c", "(count * (count - 1))", "(count * count - 1)", tests="a_textbook"),
    Slip("the machine's change widens the wrong side", "analysis/pair.c", "-half - fmax(drift.moved, 0)", "-half - fmin(drift.moved, 0)", tests="the_machines_speed"),
    Slip("the total is upside down", "analysis/pair.c", "pair->sums[measure].own += own->amounts[measure];", "pair->sums[measure].own += other->amounts[measure];", tests="a_textbook"),
    Slip("an inverse interval keeps its ends", "analysis/pair.c", ".time_low = 1 / ratios.time_high", ".time_low = 1 / ratios.time_low", tests="the_figures_of_the_rows"),
    Slip("the typical winner is taken for the winner", "analysis/winners.c", "find_leader(&contest, true)", "find_leader(&contest, false)", tests="no_winner_is_named"),
    Slip("a percentile is one place early", "analysis/spread.c", "if (left <= 0) {", "if (left <= 1) {", tests="the_statistics_are_those"),
    Slip("growth is set against today's count", "analysis/gate.c", "> sums[0] * tolerance_percent", "> sums[1] * tolerance_percent", tests="the_tolerance_is_a_share"),
]
# fmt: on

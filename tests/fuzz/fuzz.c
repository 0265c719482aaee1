// One libFuzzer target for each parser that we wrote; FUZZ_TARGET names it when this is compiled.
// Beyond not crashing, what a parser accepts must hold what its callers rely on.
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/files.h"
#include "app/grid_text.h"
#include "app/json.h"
#include "app/memory.h"
#include "extend/programs/protocol.h"
#include "input/case_set.h"
#include "judge/judge.h"
#include "maps/forms.h"
#include "maps/text/map_file.h"
#include "solver/solver.h"
#include "store/baseline.h"

#ifndef FUZZ_TARGET
#define FUZZ_TARGET "cases"
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char folder[] = P_tmpdir "/pathrace-fuzz-XXXXXX";

static void remove_folder(void) {
    tree_remove(folder);
}

static FILE *as_file(Text *input) {
    return require_memory(fmemopen(input->data, input->length, "r"));
}

static void read_case_file(const char *name, Text *input) {
    // Without separators of folders, a row can name no map but the one made here.
    for (char *each = input->data; (each = strpbrk(each, "/\\")) != NULL;) {
        *each = '_';
    }
    FilePath path = path_join(folder, name);
    CaseSet set;
    Error error;
    assert(file_save(path.text, input, &error));
    if (case_set_read(&set, (char *[]){path.text}, 1, &(InputOptions){.shard = {1, 1}}, &error)) {
        Text strings = {0};
        ChangeList changes = {0};
        for (int64_t i = 0; i < set.kept; i++) {
            Case each;
            assert(case_read(set.spool, &each, &strings, &changes));
            const Shape shape = {.width = each.width, .height = each.height};
            assert(shape_admits(&shape, each.start.x, each.start.y) &&
                   shape_admits(&shape, each.goal.x, each.goal.y));
            for (size_t k = 0; k < each.changes.count; k++) {
                const Change *change = &each.changes.items[k];
                assert(shape_contains(&shape, change->low.x, change->low.y) &&
                       shape_contains(&shape, change->high.x, change->high.y));
            }
        }
        free(changes.items);
        text_free(&strings);
    }
    case_set_free(&set);
}

static void fuzz_cases(Text *input) {
    read_case_file("cases.csv", input);
}

// What follows a form feed is a dynamic scenario's patch file.
static void fuzz_scenario(Text *input) {
    char *rest = strchr(input->data, '\f');
    Text patches = {0};
    if (rest) {
        text_put(&patches, rest + 1);
        input->length = (size_t)(rest - input->data);
    }
    assert(file_save(path_join(folder, "small.patch").text, &patches, &(Error){0}));
    text_free(&patches);
    read_case_file("cases.scen", input);
}

// Whatever is read must read as the same board when pathrace writes it out.
static void check_map(const Map *map) {
    assert(!map->has_start || board_is_free(map->board, map->start.x, map->start.y));
    const CostLetters letters = cost_letters_of(map->board);
    Text cells = {0};
    Text legend = {0};
    Map again;
    put_cells(&cells, map->board, &letters, "/");
    put_cost_legend(&legend, &letters);
    assert(map_parse_inline(text_string(&cells), &(MapOptions){.legend = text_string(&legend)},
                            &again, &(Error){0}) &&
           shape_equal(&again.board->shape, &map->board->shape));
    board_release(again.board);
    board_release(map->board);
    text_free(&cells);
    text_free(&legend);
}

static void read_map(Text *input, const char *legend) {
    FILE *file = as_file(input);
    Map map;
    if (map_read(file, "map", &(MapOptions){.legend = legend}, program_map_forms, &map,
                 &(Error){0})) {
        check_map(&map);
    }
    if (map_parse_inline(input->data, &(MapOptions){.legend = legend}, &map, &(Error){0})) {
        check_map(&map);
    }
    fclose(file);
}

// The corpus has a file of every form.
static void fuzz_map(Text *input) {
    read_map(input, NULL);
    read_map(input, "0=wall,space=2,#ff0000=start,other=value");
    read_map(input, "Walls=wall,unknown=free,other=free");
}

static void fuzz_legend(Text *input) {
    char cells[] = "S.# a\n01G,5\n";
    char numbers[] = "1.5 -1 12\n0 inf 7\n";
    read_map(&(Text){cells, strlen(cells), sizeof cells}, input->data);
    read_map(&(Text){numbers, strlen(numbers), sizeof numbers}, input->data);
}

static void fuzz_solver(Text *input) {
    Solver solver;
    Rule rule;
    if (solver_parse(&(Catalog){0}, input->data, &solver, &(Error){0})) {
        assert(solver.ordering.weight >= 0 &&
               (solver.promise == PROMISE_NONE || solver.promise >= 1));
    }
    assert(!rule_parse(input->data, &rule, &(Error){0}) || rule.move_count >= 4);
}

// What is read must be written so that it reads as the same again.
static void fuzz_baseline(Text *input) {
    Text written[2] = {{0}};
    for (size_t i = 0; i < 2 && (i == 0 || written[0].length > 0); i++) {
        FILE *file = as_file(i == 0 ? input : &written[0]);
        AnswerIndex answers = {0};
        if (baseline_read(file, "baseline", &answers, &(Error){0})) {
            put_baseline(&written[i], &answers);
        }
        answer_index_free(&answers);
        fclose(file);
    }
    assert(strcmp(text_string(&written[0]), text_string(&written[1])) == 0);
    text_free(&written[0]);
    text_free(&written[1]);
}

// The judge must take any reply, and call none optimal that costs less than the truth.
static void fuzz_reply(Text *input) {
    Map map;
    Rule rule;
    Error error;
    assert(map_parse_inline("..#./....", &(MapOptions){0}, &map, &error) &&
           rule_parse("octile", &rule, &error));
    const Query query = {map.board, &rule.name, {0, 0}, {3, 0}};
    Judge judge = {.limits = {.expansions = 1000, .memory = 1 << 20}, .origin = 1};
    Truth truth;
    Reply reply = {0};
    assert(judge_find_truth(&judge, &query, &truth, NULL, &error) == BLAME_NOBODY);
    if (read_reply(input->data, &query, &reply, &error)) {
        Judgement judgement;
        judge_answer(&judge, &query, &truth, &reply.answer, PROMISE_OPTIMAL, &judgement);
        assert(judgement.blame <= BLAME_SOLVER);
    }
    path_store_free(&reply.points);
    judge_free(&judge);
    board_release(map.board);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct {
        const char *name;
        void (*run)(Text *input);
    } targets[] = {{"cases", fuzz_cases},   {"scenario", fuzz_scenario}, {"map", fuzz_map},
                   {"solver", fuzz_solver}, {"baseline", fuzz_baseline}, {"reply", fuzz_reply},
                   {"legend", fuzz_legend}};
    static bool ready;
    if (!ready) {
        char grid[] = "..#.\n....\n";
        ready = mkdtemp(folder) && file_save(path_join(folder, "small.map").text,
                                             &(Text){grid, strlen(grid), sizeof grid}, &(Error){0});
        assert(ready);
        atexit(remove_folder);
        json_init();
    }
    Text input = {0};
    text_add(&input, (const char *)data, size);
    text_string(&input);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (strcmp(targets[i].name, FUZZ_TARGET) == 0) {
            targets[i].run(&input);
        }
    }
    text_free(&input);
    return 0;
}

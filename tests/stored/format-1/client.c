// A program that calls every function of libpathrace.so.1. It takes a map's file.
#include <pathrace.h>
#include <stdio.h>

static int solve(pr_board *board, const char *solver, pr_point goal) {
    pr_searcher *searcher = NULL;
    pr_result result;
    pr_error error;
    double walked = 0;
    if (pr_searcher_create(board, solver, &searcher, &error) != PR_OK ||
        pr_solve(searcher, (pr_point){0, 0}, goal, &result, &error) != PR_OK ||
        pr_check_path(board, result.points, result.length, &walked, &error) != PR_OK) {
        puts(error.message);
        return 1;
    }
    printf("%dx%d %.6f %.6f %zu %lld\n", pr_board_width(board), pr_board_height(board), result.cost,
           walked, result.length, (long long)result.expanded);
    pr_searcher_destroy(searcher);
    pr_board_destroy(board);
    return 0;
}

int main(int count, char **words) {
    const uint8_t walls[] = {0, 0, 1, 0, 0, 0, 0, 0};
    pr_board *made = NULL;
    pr_board *loaded = NULL;
    return count != 2 || !*pr_version() ||
           pr_board_create(4, 2, walls, "octile", &made, NULL) != PR_OK ||
           pr_board_load(words[1], NULL, &loaded, NULL) != PR_OK ||
           solve(made, NULL, (pr_point){3, 0}) || solve(loaded, "bfs", (pr_point){7, 0});
}

// Solves a few knight cases with one searcher, and checks each path.
//
//   cc examples/library.c $(pkg-config --cflags --libs pathrace) -o library
#include <pathrace.h>
#include <stdio.h>

int main(void) {
    const pr_point goals[] = {{7, 7}, {1, 1}, {2, 1}};
    const pr_point corner = {0, 0};
    pr_board *board = NULL;
    pr_searcher *searcher = NULL;
    pr_error error;
    pr_status status = pr_board_create(8, 8, NULL, "knight", &board, &error);
    if (status == PR_OK) {
        status = pr_searcher_create(board, "astar:knight-admissible", &searcher, &error);
    }
    for (size_t i = 0; status == PR_OK && i < sizeof goals / sizeof *goals; i++) {
        pr_result result;
        double walked = 0;
        status = pr_solve(searcher, corner, goals[i], &result, &error);
        if (status == PR_OK) {
            status = pr_check_path(board, result.points, result.length, &walked, &error);
            printf("(%d,%d): cost %g, walked %g\n", goals[i].x, goals[i].y, result.cost, walked);
        }
    }
    if (status != PR_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    pr_searcher_destroy(searcher);
    pr_board_destroy(board);
    return status != PR_OK;
}

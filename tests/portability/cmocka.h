// As much of cmocka's interface as the unit tests use, for a system for which it is not built.
// The first failure ends the program.
#ifndef PATHRACE_TESTS_PORTABILITY_CMOCKA_H
#define PATHRACE_TESTS_PORTABILITY_CMOCKA_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define fail_msg(...) \
    (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__), \
     fputc('\n', stderr), exit(EXIT_FAILURE))

#define assert_true(condition) ((condition) ? (void)0 : fail_msg("%s is false", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_not_equal(a, b) assert_true((a) != (b))
#define assert_float_equal(a, b, slack) assert_true(fabs((a) - (b)) <= (slack))
#define assert_memory_equal(a, b, size) assert_true((size) == 0 || memcmp(a, b, size) == 0)
#define assert_int_equal(first, second) assert_true((uintmax_t)(first) == (uintmax_t)(second))
#define assert_string_equal(first, second) assert_true(strcmp((first), (second)) == 0)
#define assert_in_range(value, least, most) \
    assert_true((uintmax_t)(value) - (uintmax_t)(least) <= (uintmax_t)(most) - (uintmax_t)(least))

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

#define cmocka_unit_test(function) \
    { #function, function }
#define cmocka_run_group_tests(tests, set_up, tear_down) \
    run_tests((tests), sizeof(tests) / sizeof *(tests), (set_up), (tear_down))

static inline int run_tests(const struct CMUnitTest *tests, size_t count,
                            int (*set_up)(void **state), int (*tear_down)(void **state)) {
    void *state = NULL;
    assert_true(!set_up || set_up(&state) == 0);
    for (size_t i = 0; i < count; i++) {
        tests[i].run(&state);
        printf("passed: %s\n", tests[i].name);
    }
    return tear_down ? tear_down(&state) : EXIT_SUCCESS;
}

#endif

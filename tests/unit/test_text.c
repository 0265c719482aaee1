// Numbers in, and numbers and users' text out.
#include <math.h>

#include "app/escape.h"
#include "input/values.h"
#include "store/fields.h"
#include "testing.h"

static void whole_numbers_as_people_write_them(UNUSED void **state) {
    static const struct {
        const char *text;
        int64_t value;
    } good[] = {{"8", 8},
                {"8.0", 8},
                {"8,00", 8},
                {"1e3", 1000},
                {"1E+03", 1000},
                {"+7", 7},
                {"-3", -3},
                {"1,000,000", 1000000},
                {"1.000.000", 1000000},
                {"1 000", 1000},
                {"1,000.00", 1000},
                {"007", 7}};
    static const char *const bad[] = {"",
                                      "1,234",
                                      "1.234",
                                      "8.000",
                                      "8.5",
                                      "0x10",
                                      "nan",
                                      "inf",
                                      "1e999",
                                      "8 8",
                                      "--1",
                                      "1e",
                                      "99999999999999999999"};
    int64_t value = 0;
    Error error;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(read_whole(good[i].text, -10, 1000000, &value, &error));
        assert_int_equal(value, good[i].value);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(read_whole(bad[i], -10, 1000000, &value, &error));
    }
}

static void costs_come_back_from_their_text(UNUSED void **state) {
    Random random = {.seed = 9};
    char text[NUMBER_BYTES];
    for (int32_t turn = 0; turn < 6200; turn++) {
        const int64_t ticks =
            (int64_t)random_below(&random, UINT64_C(2) << turn % 62) * (turn % 5 ? 1 : -1);
        Ticks back = 0;
        *format_ticks(text, ticks) = '\0';
        assert_true(parse_ticks(text, &back));
        assert_int_equal(back, ticks);
    }
    const Rule octile = rule_named("octile");
    *format_ticks(text, ticks_of_cost(LENGTH_ROOT_TWO + LENGTH_STEP, octile.unit)) = '\0';
    assert_string_equal(text, "2.41421356");
}

static void text_stays_text(UNUSED void **state) {
    static const struct {
        void (*put)(Text *text, const char *string);
        const char *given;
        const char *written;
    } forms[] = {{put_csv, "=1+1", "'=1+1"},
                 {put_csv, "-a,\"b\"", "\"'-a,\"\"b\"\"\""},
                 {put_csv, "'@x", "''@x"},
                 {put_csv, "it's", "it's"},
                 {put_markup, "<a href='x'>&", "&lt;a href=&#39;x&#39;&gt;&amp;"},
                 {put_markdown, "a|*b*<", "a\\|\\*b\\*&lt;"},
                 {put_shell, "it's $x", "'it'\\''s $x'"},
                 {put_shell, "", "''"},
                 {put_terminal, "\033[2J\n", "\\x1b[2J\\n"},
                 {put_valid, "é\xff", "é\xef\xbf\xbd"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Text text = {0};
        forms[i].put(&text, forms[i].given);
        assert_string_equal(text_string(&text), forms[i].written);
        text_free(&text);
    }
    assert_string_equal(csv_unguard("''@x"), "'@x");
    assert_string_equal(csv_unguard("'tis"), "'tis");
}

// However many cases agree, they cannot rule out a change in the machine.
int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(whole_numbers_as_people_write_them),
                                       cmocka_unit_test(costs_come_back_from_their_text),
                                       cmocka_unit_test(text_stays_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

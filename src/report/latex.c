// summary.tex: a booktabs table for each benchmark set and rule.
#include "base/lines.h"
#include "report/formats.h"
#include "report/speed_table.h"
#include "store/file_names.h"

// Beyond Latin letters, pdflatex knows too few characters to be trusted with any.
static void put_foreign(Text *text, const char *character, size_t length) {
    uint32_t code = (uint8_t)*character & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | ((uint8_t)character[i] & 0x3fU);
    }
    const bool is_latin = code >= 0xc0 && code <= 0xff && !strchr("\xd0\xde\xf0\xfe", (int)code);
    if (code == 0xb5) {
        text_put(text, "$\\mu$");
    } else if (is_latin) {
        text_add(text, character, length);
    } else {
        text_format(text, "U+%04X", code);
    }
}

static void put_latex(Text *text, const char *string) {
    static const char *const commands[128] = {['\\'] = "\\textbackslash{}",
                                              ['~'] = "\\textasciitilde{}",
                                              ['^'] = "\\textasciicircum{}",
                                              ['<'] = "\\textless{}",
                                              ['>'] = "\\textgreater{}",
                                              ['|'] = "\\textbar{}",
                                              ['['] = "{[}",
                                              ['*'] = "{*}",
                                              ['`'] = "{`}"};
    for (size_t length = 1; *string; string += length) {
        const uint8_t first = (uint8_t)*string;
        length = GREATEST(utf8_length(string), 1);
        if (first >= 0x80) {
            put_foreign(text, string, length);
        } else if (commands[first]) {
            text_put(text, commands[first]);
        } else {
            text_put(text, strchr("#$%&_{}", first) ? "\\" : "");
            text_char(text, (char)(first < ' ' || first == 0x7f ? ' ' : first));
        }
    }
}

static void put_table(Text *text, const FigureTable *table) {
    text_format(text, "\n\\begin{tabular}{l*{%zu}{r}}\n\\toprule\n\\multicolumn{%zu}{l}{",
                table->column_count, table->column_count + 1);
    put_latex(text, table->title);
    text_put(text, "} \\\\\nsolver");
    for (size_t column = 0; column < table->column_count; column++) {
        text_put(text, " & ");
        put_latex(text, table->columns[column].title);
    }
    text_put(text, " \\\\\n\\midrule\n");
    for (const FigureRow *row = table->rows; row < table->rows + table->count; row++) {
        text_put(text, "{}");
        put_latex(text, row->label);
        for (size_t column = 0; column < table->column_count; column++) {
            text_put(text, " & ");
            put_latex(text, row->figures[column].text);
        }
        text_put(text, " \\\\\n");
    }
    text_put(text, "\\bottomrule\n\\end{tabular}\n");
}

void put_latex_tables(Text *text, const Report *report) {
    text_put(text, LATEX_START " It needs \\usepackage{booktabs}.\n");
    put_speed_tables(text, report, SIZE_MAX - 1, put_table);
}

// summary.tex: a booktabs table for each benchmark set and rule.
#include "base/lines.h"
#include "report/export/export.h"
#include "report/tables/sections.h"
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
                                              ['`'] = "{`}",
                                              [':'] = ":\\allowbreak{}",
                                              ['/'] = "/\\allowbreak{}"};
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

// It wraps within that share of the line.
static void put_box(Text *text, const char *share, const char *content) {
    text_format(text, "\\parbox[t]{%s\\linewidth}{\\raggedright ", share);
    put_latex(text, content);
    text_put(text, "\\strut}");
}

static void put_part(Text *text, const FigureTable *table, size_t first, size_t end) {
    text_put(text, "\\midrule\n");
    for (size_t column = first, size = 0; column < end; column += size) {
        size = column_group_size(table, column, end);
        text_format(text, " & \\multicolumn{%zu}{c}{%s}", size, table->columns[column].group);
    }
    text_put(text, " \\\\\nsolver");
    for (size_t column = first; column < end; column++) {
        text_put(text, " & ");
        put_latex(text, table->columns[column].title);
    }
    text_put(text, " \\\\\n\\midrule\n");
    for (const FigureRow *row = table->rows; row < table->rows + table->count; row++) {
        put_box(text, "0.2", row->label);
        for (size_t column = first; column < end; column++) {
            text_put(text, " & ");
            put_latex(text, row->figures[column].text);
        }
        text_put(text, " \\\\\n");
    }
}

// In two parts and a small size, to fit the text of an article.
static void put_table(Text *text, const FigureTable *table, UNUSED bool is_first) {
    const size_t width = GREATEST(table->fold, table->column_count - table->fold);
    text_format(text,
                "\n\\noindent{\\footnotesize\\setlength{\\tabcolsep}{2pt}%%\n\\begin{tabular}{@{}l*"
                "{%zu}{r}@{}}\n\\toprule\n\\multicolumn{%zu}{@{}l@{}}{",
                width, width + 1);
    put_box(text, "0.8", table->title);
    text_put(text, "} \\\\\n");
    put_part(text, table, 0, table->fold);
    put_part(text, table, table->fold, table->column_count);
    text_put(text, "\\bottomrule\n\\end{tabular}}\n");
}

void put_latex_tables(Text *text, const Report *report) {
    text_put(text, LATEX_START " It needs \\usepackage{booktabs}.\n");
    set_section.put(text, report, SIZE_MAX, put_table);
}

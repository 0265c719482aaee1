#include "report/html/page.h"

#include "app/assets.h"
#include "app/escape.h"

#include <stdlib.h>

enum { LONGEST_TEXT = 6000 };

// The title comes early, as it is how a later run knows the report for its own.
void put_page_start(Text *text, const char *title, const char *style) {
    text_format(text,
                "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<title>%s</title><link rel=\"icon\" href=\"data:,\"><style>\n%s%s</style></head>"
                "<body>\n",
                title, page_css, style);
}

void put_page_end(Text *text, const char *const *scripts) {
    text_put(text, "<script>\n");
    for (; *scripts; scripts++) {
        text_put(text, *scripts);
    }
    text_put(text, "</script></body></html>\n");
}

void put_element(Text *text, const char *opening, const char *content) {
    char *shortened = shorten(content, LONGEST_TEXT);
    text_format(text, "<%s>", opening);
    put_markup_lines(text, shortened);
    text_format(text, "</%.*s>", (int)strcspn(opening, " "), opening);
    free(shortened);
}

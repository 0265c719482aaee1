// What pathrace's pages share. Each is one file that needs no network.
#ifndef PATHRACE_REPORT_HTML_PAGE_H
#define PATHRACE_REPORT_HTML_PAGE_H

#include "app/text.h"

// Up to <body>. `style` comes after the shared one.
void put_page_start(Text *text, const char *title, const char *style);
// `scripts` ends with NULL. They share one scope.
void put_page_end(Text *text, const char *const *scripts);
// `opening` is the tag with any attributes. The content keeps its line ends, and is cut if long.
void put_element(Text *text, const char *opening, const char *content);

#endif

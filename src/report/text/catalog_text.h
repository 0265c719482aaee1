// What `list` prints.
#ifndef PATHRACE_REPORT_TEXT_CATALOG_TEXT_H
#define PATHRACE_REPORT_TEXT_CATALOG_TEXT_H

#include "app/text.h"
#include "extend/extensions.h"

// Every rule, or only the one given.
void put_catalog(Text *text, const Extensions *extensions, const Rule *only);

#endif

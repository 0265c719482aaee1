// What `audit` prints and draws.
#ifndef PATHRACE_REPORT_TEXT_AUDIT_TEXT_H
#define PATHRACE_REPORT_TEXT_AUDIT_TEXT_H

#include "probe/audit.h"

void put_audit(Text *text, const Audit *audit);
void put_audit_json(Text *text, const Audit *audit);
bool save_heat_maps(const char *path, Audit *audit, Error *error);

#endif

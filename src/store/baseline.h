// A baseline file: a run's answers without their times, sorted, one short line per answer.
#ifndef PATHRACE_STORE_BASELINE_H
#define PATHRACE_STORE_BASELINE_H

#include "store/answer_index.h"

#include <stdio.h>

enum { BASELINE_FORMAT = 1 };

void put_baseline(Text *text, const AnswerIndex *answers);
bool baseline_read(FILE *file, const char *name, AnswerIndex *answers, Error *error);

#endif

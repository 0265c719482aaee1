// Failures travel upwards as a status and a sentence. Only the command line prints them.
#ifndef PATHRACE_BASE_ERROR_H
#define PATHRACE_BASE_ERROR_H

#include "base/compiler.h"

#include <stdbool.h>

// The values are the program's exit statuses.
typedef enum {
    STATUS_OK = 0,
    STATUS_CHECK_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_UNFINISHED = 3
} Status;

typedef struct {
    Status status;
    char message[1024];
} Error;

void error_set(Error *error, Status status, const char *format, ...) PRINTF_LIKE(3);
// Puts context, such as "FILE:LINE: ", before the message.
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_append(Error *error, const char *format, ...) PRINTF_LIKE(2);
// Sets "SUBJECT: cannot ACTION: " and the text of errno.
void error_from_errno(Error *error, Status status, const char *subject, const char *action);

// Each is false, so that a function can end with `return FAIL_INPUT(...)`.
#define FAIL_INPUT(error, ...) (error_set((error), STATUS_BAD_INPUT, __VA_ARGS__), false)
#define FAIL_UNFINISHED(error, ...) (error_set((error), STATUS_UNFINISHED, __VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL_UNFINISHED((error), "out of memory")
#define FAIL_READ(error, path) (error_from_errno((error), STATUS_BAD_INPUT, (path), "read"), false)
#define FAIL_WRITE(error, path) \
    (error_from_errno((error), STATUS_UNFINISHED, (path), "write"), false)
#define FAIL_WITHIN(error, ...) (error_prefix((error), __VA_ARGS__), false)

#endif

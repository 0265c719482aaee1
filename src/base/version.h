// The Makefile reads the version from this line.
#ifndef PATHRACE_BASE_VERSION_H
#define PATHRACE_BASE_VERSION_H

#define PATHRACE_VERSION "1.1.0"
// The earliest version with this one's verdicts, costs and promised counts. Its shards merge and
// its runs resume.
#define PATHRACE_SAME_ROWS_SINCE "1.0.0"

#endif

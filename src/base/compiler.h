// The few compiler extensions in use; gcc and clang have them all.
#ifndef PATHRACE_BASE_COMPILER_H
#define PATHRACE_BASE_COMPILER_H

// With constant arguments, an always-inline function does the work of a template.
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define PRINTF_LIKE(position) __attribute__((format(printf, (position), (position) + 1)))
#define UNUSED __attribute__((unused))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
// These evaluate an argument twice.
#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define GREATEST(a, b) ((a) > (b) ? (a) : (b))

#endif

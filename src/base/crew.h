// A lock whose holder can share its work out among the threads that wait for it.
#ifndef PATHRACE_BASE_CREW_H
#define PATHRACE_BASE_CREW_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { MOST_CREW_MEMBERS = 64 };

// `member` is below MOST_CREW_MEMBERS, and no two threads have the same one at once.
typedef void CrewWork(void *context, size_t item, size_t member);

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t has_news; // for those that wait
    pthread_cond_t is_idle;  // for the holder
    bool is_held;
    size_t waiting;

    // The work at hand.
    CrewWork *work;
    void *context;
    size_t count;
    atomic_size_t next;
    size_t joined; // since it was shared
    size_t busy;
} Crew;

void crew_init(Crew *crew);
void crew_free(Crew *crew);
// Helps the holder, if there is one, until the lock is free.
void crew_lock(Crew *crew);
void crew_unlock(Crew *crew);

// These two are for the holder. The first counts it too.
size_t crew_size(Crew *crew);
// Returns once every item below `count` is done.
void crew_share(Crew *crew, CrewWork *work, void *context, size_t count);

#endif

#include "base/crew.h"

#include "base/compiler.h"

void crew_init(Crew *crew) {
    *crew = (Crew){.is_held = false};
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->has_news, NULL);
    pthread_cond_init(&crew->is_idle, NULL);
}

void crew_free(Crew *crew) {
    pthread_cond_destroy(&crew->is_idle);
    pthread_cond_destroy(&crew->has_news);
    pthread_mutex_destroy(&crew->lock);
}

static void take_items(Crew *crew, size_t member) {
    for (size_t item = 0; (item = atomic_fetch_add(&crew->next, 1)) < crew->count;) {
        crew->work(crew->context, item, member);
    }
}

void crew_lock(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->waiting++;
    while (crew->is_held) {
        if (atomic_load(&crew->next) >= crew->count || crew->joined + 1 == MOST_CREW_MEMBERS) {
            pthread_cond_wait(&crew->has_news, &crew->lock);
            continue;
        }
        const size_t member = ++crew->joined;
        crew->busy++;
        pthread_mutex_unlock(&crew->lock);
        take_items(crew, member);
        pthread_mutex_lock(&crew->lock);
        crew->busy--;
        pthread_cond_signal(&crew->is_idle);
    }
    crew->waiting--;
    crew->is_held = true;
    pthread_mutex_unlock(&crew->lock);
}

void crew_unlock(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->is_held = false;
    pthread_cond_signal(&crew->has_news);
    pthread_mutex_unlock(&crew->lock);
}

size_t crew_size(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    const size_t size = LEAST(crew->waiting + 1, MOST_CREW_MEMBERS);
    pthread_mutex_unlock(&crew->lock);
    return size;
}

void crew_share(Crew *crew, CrewWork *work, void *context, size_t count) {
    pthread_mutex_lock(&crew->lock);
    crew->work = work;
    crew->context = context;
    crew->count = count;
    crew->joined = 0;
    atomic_store(&crew->next, 0);
    pthread_cond_broadcast(&crew->has_news);
    pthread_mutex_unlock(&crew->lock);
    take_items(crew, 0);
    pthread_mutex_lock(&crew->lock);
    while (crew->busy > 0) {
        pthread_cond_wait(&crew->is_idle, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
}

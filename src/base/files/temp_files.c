#include "base/files/temp_files.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct TempFile {
    struct TempFile *next;
    char path[];
} TempFile;

// Oldest first, which is about the order in which they are looked for. It changes within steps.
static TempFile *first, **end = &first;
static Lock lock;

static atomic_int threads_in_steps;
static atomic_bool is_ending;
static _Thread_local int step_depth;

void temp_begin_step(void) {
    if (step_depth++ > 0)
        return;
    threads_in_steps++;
    if (!is_ending)
        return;
    threads_in_steps--;
    for (;;)
        os_sleep(1);
}

void temp_end_step(void) {
    if (--step_depth == 0)
        threads_in_steps--;
}

static bool list(const char *path) {
    const size_t size = strlen(path) + 1;
    TempFile *file = malloc(sizeof *file + size);
    if (!file) {
        errno = ENOMEM;
        return false;
    }
    file->next = NULL;
    memcpy(file->path, path, size);
    os_lock(&lock);
    *end = file;
    end = &file->next;
    os_unlock(&lock);
    return true;
}

static void unlist(const char *path) {
    const int cause = errno;
    os_lock(&lock);
    TempFile **link = &first;
    while (*link && strcmp((*link)->path, path) != 0)
        link = &(*link)->next;
    TempFile *file = *link;
    if (file) {
        *link = file->next;
        end = file->next ? end : link;
    }
    os_unlock(&lock);
    free(file);
    errno = cause;
}

int temp_create(const char *path, const char *like) {
    temp_begin_step();
    const int file = list(path) ? os_create(path, like) : -1;
    if (file < 0)
        unlist(path);
    temp_end_step();
    return file;
}

bool temp_rename(const char *from, const char *to) {
    temp_begin_step();
    const bool is_renamed = os_rename(from, to);
    if (is_renamed)
        unlist(from);
    temp_end_step();
    return is_renamed;
}

bool temp_remove(const char *path) {
    temp_begin_step();
    const bool is_removed = os_remove(path);
    unlist(path);
    temp_end_step();
    return is_removed;
}

bool temp_abandon_all(void) {
    is_ending = true;
    if (threads_in_steps > 0)
        return false;
    for (; first; first = first->next)
        os_remove(first->path);
    return true;
}

#include "batch/targets.h"

#include "base/hash.h"
#include "base/output.h"
#include "batch/depfile.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// Only a hash of each name is kept, so that a long clip costs little.
typedef struct Mark {
    uint64_t hash;
    int index;
} Mark;

static int by_hash(const void *a, const void *b) {
    const Mark *first = a, *second = b;
    return (first->hash > second->hash) - (first->hash < second->hash);
}

// Links and relative paths give a file many names, but it has one identity.
static bool identify(const char *path, Mark *mark) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    mark->hash = scramble((uint64_t)status.st_dev) ^ (uint64_t)status.st_ino;
    return true;
}

// One spelling for each place. Writing new/../icon.png would create new/, and only then turn out
// to name icon.png; after a folder that exists, which may be a link, ".." is left to the system.
static bool respell(Path *path, const char *working_folder, arc_error *error) {
    if (is_standard_output(path->text))
        return path_format(path, error, "-");
    if (!*path->text)
        return true;
    Path whole;
    if (!path_format(&whole, error, "%s/%s", *path->text == '/' ? "" : working_folder, path->text))
        return false;
    char *end = path->text, *rest = NULL;
    *end = '\0';
    for (char *step = strtok_r(whole.text, "/", &rest); step; step = strtok_r(NULL, "/", &rest)) {
        if (strcmp(step, "..") == 0 && end > path->text && !is_folder(path->text))
            *(end = strrchr(path->text, '/')) = '\0';
        else if (strcmp(step, ".") != 0)
            end = stpcpy(stpcpy(end, "/"), step);
    }
    return true;
}

static bool mark_targets(Targets targets, const char *here, const Mark *inputs, size_t input_count,
                         Mark *marks, arc_error *error) {
    for (int i = 0; i < targets.count; i++) {
        Path path;
        const char *owner = NULL;
        Mark identity;
        if (!targets.name(targets.context, i, &path, &owner, error) || !respell(&path, here, error))
            return false;
        if (identify(path.text, &identity) &&
            bsearch(&identity, inputs, input_count, sizeof *inputs, by_hash))
            return fail_overwrite(error, path.text);
        marks[i] = (Mark){hash_bytes(0, path.text, strlen(path.text)), i};
    }
    return true;
}

static bool check_differ(Targets targets, const char *here, int first, int second,
                         arc_error *error) {
    Path a, b;
    const char *owner_a = NULL, *owner_b = NULL;
    if (!targets.name(targets.context, min_int(first, second), &a, &owner_a, error) ||
        !targets.name(targets.context, max_int(first, second), &b, &owner_b, error))
        return false;
    if (!respell(&a, here, error) || !respell(&b, here, error))
        return false;
    if (!*a.text || strcmp(a.text, b.text) != 0)
        return true;
    if (owner_a == owner_b)
        fail(error, ARC_BAD_INPUT, a.text,
             "two outputs have this name: %.300s has several frames, variants or scales", owner_a);
    else
        fail(error, ARC_BAD_INPUT, a.text, "two outputs have this name, from %.200s and %.200s",
             owner_a, owner_b);
    return hint(error, "%s", targets.remedy);
}

bool targets_check(const arc_batch *batch, Targets targets, arc_error *error) {
    const size_t count = (size_t)targets.count;
    Mark *marks =
        calloc(count + (size_t)BUFFER_COUNT(&batch->inputs, const char *) + 1, sizeof *marks);
    if (!marks)
        return fail_memory(error);
    Mark *inputs = marks + count;
    size_t input_count = 0;
    for (int i = 0; arc_batch_input(batch, i); i++)
        input_count += identify(arc_batch_input(batch, i), &inputs[input_count]);
    qsort(inputs, input_count, sizeof *inputs, by_hash);
    char here[PATH_SIZE];
    bool is_safe = (getcwd(here, sizeof here) || fail_write(error, ".")) &&
                   mark_targets(targets, here, inputs, input_count, marks, error);
    qsort(marks, count, sizeof *marks, by_hash);
    for (size_t i = 1; is_safe && i < count; i++)
        is_safe = marks[i - 1].hash != marks[i].hash ||
                  check_differ(targets, here, marks[i - 1].index, marks[i].index, error);
    free(marks);
    return is_safe;
}

bool write_depfile(const arc_batch *batch, Targets targets, const char *instead, const char *path,
                   arc_error *error) {
    Buffer names = {0}, rule = {0};
    bool named = true;
    if (instead)
        buffer_add(&names, instead, strlen(instead) + 1);
    for (int i = 0; !instead && named && i < targets.count; i++) {
        Path target;
        const char *owner = NULL;
        named = targets.name(targets.context, i, &target, &owner, error);
        if (named && *target.text && strcmp(target.text, path) != 0)
            buffer_add(&names, target.text, strlen(target.text) + 1);
    }
    const bool written =
        named && depfile_text(&names, batch, &rule, error) && write_file(path, &rule, NULL, error);
    buffer_free(&names);
    buffer_free(&rule);
    return written;
}

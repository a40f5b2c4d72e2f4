#include "base/files/output_list.h"

#include "base/files/file_names.h"
#include "base/files/output.h"
#include "base/hash.h"

#include <stdlib.h>

// Only hashes of each name are kept, so that a long clip costs little.
typedef struct NameHashes {
    uint64_t loose;
    uint32_t
        exact; // its high half is the same in any letter case, so that such names sort together
    int index;
} NameHashes;

typedef struct Checker {
    OutputList outputs;
    const Inputs *inputs;  // NULL if the names are not those of files
    Path folder, resolved; // of the last output, since most share it
} Checker;

typedef struct NamedOutput {
    Path path; // as the user would write it
    Path place;
    const char *owner;
} NamedOutput;

static int by_hashes(const void *a, const void *b) {
    const NameHashes *first = a, *second = b;
    if (first->loose != second->loose)
        return first->loose > second->loose ? 1 : -1;
    if (first->exact != second->exact)
        return first->exact > second->exact ? 1 : -1;
    return first->index - second->index;
}

static bool find_place(Checker *checker, NamedOutput *output, FileStatus *status,
                       arc_error *error) {
    const Path folder = path_folder(output->path.text);
    if (!*checker->resolved.text || strcmp(folder.text, checker->folder.text) != 0) {
        checker->folder = folder;
        if (!path_resolve(&checker->resolved, folder.text, error))
            return false;
    }
    if (!path_join(&output->place, checker->resolved.text, path_name(output->path.text), error))
        return false;
    *status = os_status(output->place.text);
    return !status->is_link || path_resolve(&output->place, output->path.text, error);
}

static bool name_output(Checker *checker, int index, NamedOutput *output, arc_error *error) {
    const char *path = output->path.text;
    if (!checker->outputs.name(checker->outputs.context, index, &output->path, &output->owner,
                               error))
        return false;
    if (!checker->inputs || !*path)
        return path_format(&output->place, error, "%s", path);
    if (!check_output_name(path, error))
        return false;
    const bool is_standard = is_standard_output(path);
    FileStatus status = is_standard ? os_open_status(STANDARD_OUTPUT) : (FileStatus){0};
    return (is_standard ? path_format(&output->place, error, "-")
                        : find_place(checker, output, &status, error)) &&
           (!inputs_hold(checker->inputs, status) || fail_overwrite(error, path));
}

static bool compare_names(Checker *checker, int first, int second, arc_error *warning,
                          arc_error *error) {
    NamedOutput a, b;
    if (!name_output(checker, min_int(first, second), &a, error) ||
        !name_output(checker, max_int(first, second), &b, error))
        return false;
    if (strcmp(a.place.text, b.place.text) != 0) {
        const bool is_one_file = checker->inputs && names_are_one_file(a.place.text, b.place.text);
        arc_error *notice = is_one_file ? error : warning;
        fail(notice, is_one_file ? ARC_BAD_INPUT : ARC_OK, b.path.text,
             "this output and %.300s differ only by %s, so on %s they are one file", a.path.text,
             names_differ_by(a.place.text, b.place.text),
             strcmp(os_fold_case(a.place.text).text, os_fold_case(b.place.text).text) == 0
                 ? "Windows and macOS"
                 : "macOS");
        hint(notice, "rename one of them");
        return !is_one_file;
    }
    if (a.owner == b.owner)
        fail(error, ARC_BAD_INPUT, a.path.text,
             "two outputs have this name: %.300s has several frames, variants or scales", a.owner);
    else
        fail(error, ARC_BAD_INPUT, a.path.text,
             "two outputs have this name, from %.200s and %.200s", a.owner, b.owner);
    return hint(error, "%s", checker->outputs.remedy);
}

static uint64_t hash_text(const char *text) {
    return hash_bytes(0, text, strlen(text));
}

static bool hash_outputs(Checker *checker, NameHashes *hashes, size_t *count, arc_error *error) {
    for (int i = 0; i < checker->outputs.count; i++) {
        NamedOutput output;
        if (!name_output(checker, i, &output, error))
            return false;
        const char *place = output.place.text;
        const uint32_t exact =
            (uint32_t)(hash_text(os_fold_case(place).text) << 16 | (uint16_t)hash_text(place));
        if (*place)
            hashes[(*count)++] = (NameHashes){hash_text(name_loosely(place).text), exact, i};
    }
    return true;
}

bool output_list_check(OutputList outputs, const Inputs *inputs, arc_error *warning,
                       arc_error *error) {
    Checker checker = {outputs, inputs, .resolved = {""}};
    NameHashes *hashes = calloc((size_t)outputs.count + 1, sizeof *hashes);
    size_t count = 0;
    *warning->message = '\0';
    if (!hashes)
        return fail_memory(error);
    bool is_safe = hash_outputs(&checker, hashes, &count, error);
    qsort(hashes, count, sizeof *hashes, by_hashes);
    for (size_t i = 1; is_safe && i < count; i++) {
        const NameHashes *a = &hashes[i - 1], *b = &hashes[i];
        const bool may_clash = a->exact == b->exact || names_ignore_case();
        if (a->loose == b->loose && (may_clash || !*warning->message))
            is_safe = compare_names(&checker, a->index, b->index, warning, error);
    }
    free(hashes);
    return is_safe;
}

bool output_list_check_names(OutputList outputs, arc_error *error) {
    arc_error ignored;
    return output_list_check(outputs, NULL, &ignored, error);
}

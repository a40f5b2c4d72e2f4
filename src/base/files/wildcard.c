#include "base/files/wildcard.h"

#include "base/files/walk.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct Expansion {
    const char *wildcard_characters;
    NameMatcher *matches;
    Buffer *paths;
} Expansion;

// One step of the wildcard that has a sign.
typedef struct WildcardStep {
    const Expansion *search;
    Path folder, step;
    const char *rest;
} WildcardStep;

static void expand(const Expansion *search, const char *found, const char *rest);

static void try_entry(void *context, const char *name, FileKind kind) {
    const WildcardStep *choice = context;
    Path path;
    if ((kind == FILE_FOLDER || !*choice->rest) &&
        choice->search->matches(choice->step.text, name) &&
        path_format(&path, &(arc_error){0}, "%s%s", choice->folder.text, name))
        expand(choice->search, path.text, choice->rest);
}

// `found` is plain text, whatever signs its names have.
static void expand(const Expansion *search, const char *found, const char *rest) {
    const size_t root = *found ? 0 : path_root_length(rest);
    const char *sign = strpbrk(rest + root, search->wildcard_characters),
               *step = sign ? sign : strchr(rest, '\0');
    while (sign && step > rest && step[-1] != '/')
        step--;
    WildcardStep choice = {search, .rest = step + strcspn(step, "/")};
    const char *plain = choice.folder.text;
    if (!path_format(&choice.folder, &(arc_error){0}, "%s%.*s", found, (int)(step - rest), rest))
        return;
    snprintf(choice.step.text, PATH_SIZE, "%.*s", (int)(choice.rest - step), step);
    if (sign && !list_folder(*plain ? plain : ".", try_entry, &choice))
        search->paths->failed |= errno == ENOMEM;
    if (!sign && os_status(plain).kind != FILE_ABSENT)
        buffer_add(search->paths, plain, strlen(plain) + 1);
}

void wildcard_expand(const char *wildcard, const char *wildcard_characters, NameMatcher *matches,
                     Buffer *paths) {
    expand(&(Expansion){wildcard_characters, matches, paths}, "", wildcard);
}

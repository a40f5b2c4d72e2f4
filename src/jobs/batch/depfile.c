// Make and ninja read the same file by different rules, and each has names that it cannot read.
// A name is spelt for both where it can be, and else for one, with a warning about the other.
#include "jobs/batch/depfile.h"

#include "base/files/wildcard.h"
#include "jobs/batch/batch.h"

#include <string.h>

typedef enum Role { TARGET, INPUT } Role;

// To make, these turn a target into an assignment or a pattern. Its escapes would misname the
// target to ninja.
#define NOT_IN_MAKE_TARGETS "=%"
// Make takes the inputs for an assignment too, unless two words come before any "=". These two
// expand to nothing, and ninja skips their characters.
#define NO_ASSIGNMENT " $< $<"

static bool ends_with_any(const char *name, const char *characters) {
    return *name && strchr(characters, name[strlen(name) - 1]);
}

static bool has_backslash_before_any(const char *name, const char *characters) {
    for (const char *slash = strchr(name, '\\'); slash; slash = strchr(slash + 1, '\\'))
        if (slash[1] && strchr(characters, slash[1]))
            return true;
    return false;
}

static bool matches_another_file(const char *name) {
    Buffer paths = {0};
    wildcard_expand(name, "*?[", os_wildcard_matches, &paths);
    const bool is_other = paths.size > 0 && strcmp(paths.data, name) != 0;
    buffer_free(&paths);
    return is_other;
}

// These two say what in a name the tool would misread, or return NULL.
static const char *fault_for_make(const char *name, Role role) {
    if (strpbrk(name, "\n\t"))
        return "a tab or a line break";
    if (role == TARGET && strpbrk(name, NOT_IN_MAKE_TARGETS))
        return "= and % in a target";
    if (ends_with_any(name, "\\") ||
        has_backslash_before_any(name, role == INPUT ? " #:;=|" : " #:;"))
        return "this backslash";
    if (strspn(name, "\r\v\f") > 0 || (role == INPUT && ends_with_any(name, " \r\v\f")))
        return "white space at either end";
    if (ends_with_any(name, ")") && strchr(name + 1, '('))
        return "parentheses at the end";
    if (strcmp(name, "~") == 0 || strncmp(name, "~/", 2) == 0)
        return "a folder named ~";
    // Make reads a[1].png as a1.png, if that exists.
    if (strchr(name, '[') && matches_another_file(name))
        return "brackets that match another file";
    return NULL;
}

static const char *fault_for_ninja(const char *name, Role role) {
    if (strpbrk(name, "\n\r"))
        return "a line break";
    if (has_backslash_before_any(name, " $"))
        return "this backslash";
    for (const char *next = name; *next; next++) {
        if (next > name && next[-1] == '\\') // ninja keeps both
            continue;
        if ((uint8_t)*next < ' ' || *next == '\x7F')
            return "a control character";
        if (strchr("\"&'*;<>?^`|", *next))
            return "any of \"&'*;<>?^`|";
    }
    return role == INPUT && ends_with_any(name, ":\\") ? "a colon or a backslash at the end" : NULL;
}

// Whether each tool has been warned about: once is enough.
typedef struct Warned {
    bool make, ninja;
} Warned;

static bool check_name(const arc_batch *batch, const char *name, Role role, Warned *warned,
                       arc_error *error) {
    const char *make = fault_for_make(name, role), *ninja = fault_for_ninja(name, role);
    const char *remedy = role == TARGET ? "give --dep-target a plainer name" : "rename it";
    if (make && ninja) {
        fail(error, ARC_BAD_INPUT, name,
             "a depfile cannot hold this name: make misreads %s, and ninja %s", make, ninja);
        return hint(error, "%s", remedy);
    }
    bool *was_warned = make ? &warned->make : &warned->ninja;
    if ((make || ninja) && !*was_warned) {
        arc_error warning;
        fail(&warning, ARC_OK, name, "the depfile suits only %s: %s misreads %s",
             make ? "ninja" : "make", make ? "make" : "ninja", make ? make : ninja);
        hint(&warning, "%s", remedy);
        batch_warn(batch, &warning);
        *was_warned = true;
    }
    return true;
}

static const char *escape_before(char character, bool follows_backslash, Role role) {
    if (follows_backslash && strchr(";|", character)) // as ninja reads it
        return "";
    switch (character) {
    case '$':
        return "$";
    case ' ':
    case '#':
    case ':':
        return "\\";
    case '|':
        return role == INPUT ? "\\" : "";
    case ';': // make looks for it both before and after it expands the line
        return "\\\\\\";
    default:
        return "";
    }
}

static void add_name(Buffer *out, const char *name, Role role) {
    for (const char *next = name; *next; next++) {
        buffer_add_text(out, escape_before(*next, next > name && next[-1] == '\\', role));
        buffer_add(out, next, 1);
    }
    if (role == TARGET && ends_with_any(name, "&")) // "&:" would group the targets
        buffer_add_text(out, " ");
}

static void add_inputs(const arc_batch *batch, Buffer *out) {
    for (int i = 0; arc_batch_input(batch, i); i++) {
        if (i < 2 && strchr(arc_batch_input(batch, i), '='))
            buffer_add_text(out, NO_ASSIGNMENT);
        buffer_add_text(out, " \\\n  ");
        add_name(out, arc_batch_input(batch, i), INPUT);
    }
    buffer_add_text(out, "\n");
    for (int i = 0; arc_batch_input(batch, i); i++) { // so that make survives a deleted input
        if (!strpbrk(arc_batch_input(batch, i), NOT_IN_MAKE_TARGETS)) {
            add_name(out, arc_batch_input(batch, i), TARGET);
            buffer_add_text(out, ":\n");
        }
    }
}

bool depfile_text(const Buffer *targets, const arc_batch *batch, Buffer *out, arc_error *error) {
    Warned warned = {0};
    for (int i = 0; arc_batch_input(batch, i); i++)
        if (!check_name(batch, arc_batch_input(batch, i), INPUT, &warned, error))
            return false;
    for (const char *target = NULL; (target = next_string(targets, target));) {
        if (!check_name(batch, target, TARGET, &warned, error))
            return false;
        buffer_add_text(out, out->size ? " " : "");
        add_name(out, target, TARGET);
    }
    buffer_add_text(out, ":");
    add_inputs(batch, out);
    return !(out->failed || targets->failed) || fail_memory(error);
}

#include "base/error.h"

#include "base/limit.h"
#include "base/system/system.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool fail(arc_error *error, arc_status status, const char *file, const char *format, ...) {
    *error = (arc_error){.status = status};
    snprintf(error->file, sizeof error->file, "%s", file ? file : "");
    va_list args;
    va_start(args, format);
    vsnprintf(error->message, sizeof error->message, format, args);
    va_end(args);
    return false;
}

bool hint(arc_error *error, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(error->hint, sizeof error->hint, format, args);
    va_end(args);
    return false;
}

bool fail_memory(arc_error *error) {
    fail(error, ARC_NO_MEMORY, NULL, "out of memory");
    return hint(error, "use a smaller canvas or fewer threads");
}

bool fail_too_complex(arc_error *error, const char *scene) {
    fail(error, ARC_BAD_INPUT, scene,
         "variants × layers × keys are over the limit of " LIMIT_TEXT(MAX_COMPILED_MIB) " MiB");
    return hint(error, "split the scene, or choose some of its variants");
}

bool fail_overwrite(arc_error *error, const char *path) {
    fail(error, ARC_BAD_INPUT, path, "this output would overwrite an input");
    return hint(error, "write to another folder, or under another name");
}

bool fail_foreign(arc_error *error, const char *path, const char *remedy) {
    fail(error, ARC_BAD_INPUT, path,
         "this output would overwrite a file that lacks arclight's mark, so nothing was written");
    return hint(error, "%s, or delete the file if you do not need it", remedy);
}

static bool fail_system(arc_error *error, arc_status status, const char *path, const char *remedy) {
    if (errno == ENOMEM)
        return fail_memory(error);
    char cause[128] = "it is in use"; // Windows calls that "Resource device"
    if (errno == EBUSY)
        remedy = "close the program that has it open";
    else
        os_error_text(errno, cause, sizeof cause);
    fail(error, status, path, "cannot %s: %s", status == ARC_BAD_INPUT ? "read" : "write", cause);
    return hint(error, "%s", remedy);
}

bool fail_read(arc_error *error, const char *path) {
    return fail_system(error, ARC_BAD_INPUT, path,
                       errno == ENOENT ? "check the spelling of the path"
                                       : "name a file that you may read");
}

static bool is_full(int number) {
#ifdef EDQUOT
    if (number == EDQUOT)
        return true;
#endif
    return number == ENOSPC || number == EFBIG;
}

bool fail_write(arc_error *error, const char *path) {
    const char *remedy = "choose another output path";
    if (is_full(errno))
        remedy = "free some space, or write to another disk";
    else if (errno == EPIPE)
        remedy = "the program reading the pipe stopped early: see its own message";
    else if (errno == EACCES || errno == EROFS || errno == EPERM)
        remedy = "choose a folder that you may write to";
    return fail_system(error, ARC_CANNOT_WRITE, path, remedy);
}

void adopt_options(void *defaults, size_t size, const void *given) {
    if (!given)
        return;
    const size_t given_size = *(const size_t *)given;
    memcpy(defaults, given, given_size < size ? given_size : size);
}

const char *arc_error_format(const arc_error *error, char *buffer, size_t size) {
    char position[32] = "";
    if (error->line > 0)
        snprintf(position, sizeof position, error->column > 0 ? ":%d:%d" : ":%d", error->line,
                 error->column);
    snprintf(buffer, size, "%s%s%s%s: %s%s%s%s%s", error->file, position, *error->file ? ": " : "",
             error->status == ARC_OK ? "warning" : "error", error->field, *error->field ? ": " : "",
             error->message, *error->hint ? ": " : "", error->hint);
    return buffer;
}

void add_warning(arc_error *warning, const char *path, const char *cause, const char *remedy) {
    if (!warning || strstr(warning->message, cause))
        return;
    const arc_error other = *warning;
    fail(warning, ARC_OK, path, "%s%s%s", cause, *other.message ? "; " : "", other.message);
    hint(warning, "%s%s%s", remedy, *other.message ? ", and " : "", other.hint);
}

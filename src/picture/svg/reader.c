#include "picture/svg/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void svg_refuse(SvgReader *reader, const Element *element, const char *format, ...) {
    arc_error *error = reader->error;
    fail(error, ARC_BAD_INPUT, reader->svg->path, "%s", "");
    va_list args;
    va_start(args, format);
    vsnprintf(error->message, sizeof error->message, format, args);
    va_end(args);
    hint(error, "change that in an editor, such as by turning it into paths, or export a PNG");
    error->line = element->line;
    longjmp(reader->escape, 1);
}

void svg_refuse_value(SvgReader *reader, const Element *element, const char *name,
                      const char *value) {
    svg_refuse(reader, element, "arclight does not draw %.60s=\"%.100s\" of a <%.60s>", name, value,
               element->name);
}

void *svg_check(SvgReader *reader, const void *memory) {
    if (memory)
        return (void *)memory;
    fail_memory(reader->error);
    longjmp(reader->escape, 1);
}

char *svg_trimmed(SvgReader *reader, const char *text, size_t length) {
    for (; length > 0 && strchr(SPACES, *text); length--)
        text++;
    while (length > 0 && strchr(SPACES, text[length - 1]))
        length--;
    return memcpy(svg_check(reader, arena_alloc(&reader->working, length + 1, 1)), text, length);
}

const char *own_value(const Instance *instance, const char *name) {
    for (; instance; instance = instance->parent) {
        const char *value = element_attribute(instance->element, name);
        if (!value || strcmp(value, "inherit") != 0)
            return value && *value ? value : NULL;
    }
    return NULL;
}

const char *inherited_value(const Instance *instance, const char *name, const char *fallback) {
    for (; instance; instance = instance->parent) {
        const char *value = own_value(instance, name);
        if (value)
            return value;
    }
    return fallback;
}

const Element *find_reference(SvgReader *reader, const Element *user, const char *text) {
    const char *start = text;
    if (strncmp(text, "url(", strlen("url(")) == 0)
        start += strlen("url(") + strspn(text + strlen("url("), SPACES "\"'");
    if (*start++ != '#')
        svg_refuse(reader, user, "\"%.100s\" lies in another file, which arclight does not read",
                   text);
    return map_get(&reader->ids, start, strcspn(start, start == text + 1 ? "" : SPACES "\"')"));
}

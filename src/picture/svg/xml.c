#include "picture/svg/xml.h"

#include "base/limit.h"

#include <expat.h>
#include <string.h>

// Later versions of Expat deprecate two calls, for successors that Debian 12's lacks.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

typedef struct XmlReader {
    XML_Parser parser;
    Arena *arena;
    Element *root, *open, *last_closed, *last;
    Buffer text;
    int depth, count;
    const char *fault; // of ours, which has stopped the parser
} XmlReader;

static const char NO_MEMORY[] = "";

static void stop(XmlReader *reader, const char *fault) {
    reader->fault = reader->fault ? reader->fault : fault;
    XML_StopParser(reader->parser, XML_FALSE);
}

bool element_add_attribute(Element *element, Attribute attribute, Arena *arena) {
    Attribute *copy = arena_alloc(arena, 1, sizeof *copy);
    if (!copy || !attribute.name || !attribute.value)
        return false;
    *copy = attribute;
    copy->earlier = element->attributes;
    element->attributes = copy;
    return true;
}

const char *element_attribute(const Element *element, const char *name) {
    const Attribute *best = NULL;
    for (const Attribute *own = element->attributes; own; own = own->earlier)
        if (*own->name == *name && strcmp(own->name, name) == 0 &&
            (!best || own->rank > best->rank))
            best = own;
    return best ? best->value : NULL;
}

// Any other prefix marks an editor's own notes.
static const char *plain_name(const char *name) {
    const char *colon = strchr(name, ':');
    return colon && (strncmp(name, "svg:", strlen("svg:")) == 0 || strcmp(colon, ":href") == 0)
               ? colon + 1
               : name;
}

static void open_element(void *data, const char *name, const char **attributes) {
    XmlReader *reader = data;
    Arena *arena = reader->arena;
    if (++reader->depth > MAX_SVG_NESTING)
        stop(reader, "elements nest more deeply than the limit of " LIMIT_TEXT(MAX_SVG_NESTING));
    if (++reader->count > MAX_SVG_ELEMENTS)
        stop(reader, "the elements are over the limit of " LIMIT_TEXT(MAX_SVG_ELEMENTS));
    Element *element = arena_alloc(arena, 1, sizeof *element);
    bool has_memory = element && (element->name = arena_string(arena, plain_name(name)));
    for (; has_memory && *attributes; attributes += 2)
        has_memory =
            element_add_attribute(element,
                                  (Attribute){.name = arena_string(arena, plain_name(*attributes)),
                                              .value = arena_string(arena, attributes[1])},
                                  arena);
    if (!has_memory) {
        stop(reader, NO_MEMORY);
        return;
    }
    element->parent = reader->open;
    element->line = (int)XML_GetCurrentLineNumber(reader->parser);
    *(reader->last_closed ? &reader->last_closed->next
      : reader->open      ? &reader->open->children
                          : &reader->root) = element;
    if (reader->last)
        reader->last->following = element;
    reader->open = reader->last = element;
    reader->last_closed = NULL;
    buffer_truncate(&reader->text, 0);
}

static void close_element(void *data, const char *name) {
    XmlReader *reader = data;
    (void)name;
    if (reader->fault)
        return;
    Element *element = reader->open;
    buffer_add(&reader->text, "", 1);
    if (strcmp(element->name, "style") == 0 &&
        !(element->text = arena_keep(reader->arena, &reader->text)))
        stop(reader, NO_MEMORY);
    reader->last_closed = element;
    reader->open = element->parent;
    reader->depth--;
}

static void add_characters(void *data, const char *text, int length) {
    buffer_add(&((XmlReader *)data)->text, text, (size_t)length);
}

// Without this, an entity that lies in another file would be left out in silence.
static int refuse_other_file(XML_Parser parser, const XML_Char *context, const XML_Char *base,
                             const XML_Char *system_id, const XML_Char *public_id) {
    (void)parser, (void)context, (void)base, (void)system_id, (void)public_id;
    return XML_STATUS_ERROR;
}

static void describe_failure(const XmlReader *reader, const char *path, arc_error *error) {
    const enum XML_Error code = XML_GetErrorCode(reader->parser);
    if (reader->fault == NO_MEMORY || code == XML_ERROR_NO_MEMORY) {
        fail_memory(error);
        return;
    }
    if (reader->fault)
        fail(error, ARC_BAD_INPUT, path, "%s", reader->fault);
    else
        fail(error, ARC_BAD_INPUT, path, "not a valid SVG: %s", XML_ErrorString(code));
    hint(error, reader->fault ? "simplify it, or export it as a PNG" : "export it again");
    error->line = (int)XML_GetCurrentLineNumber(reader->parser);
}

Element *xml_parse(const char *path, const Buffer *bytes, Arena *arena, arc_error *error) {
    XmlReader reader = {XML_ParserCreate(NULL), .arena = arena};
    if (!reader.parser) {
        fail_memory(error);
        return NULL;
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetHashSalt(reader.parser, (unsigned long)splitmix64(address_of(&reader)) | 1);
    XML_SetElementHandler(reader.parser, open_element, close_element);
    XML_SetExternalEntityRefHandler(reader.parser, refuse_other_file);
    XML_SetCharacterDataHandler(reader.parser, add_characters);
    const bool is_parsed =
        XML_Parse(reader.parser, buffer_text(bytes), (int)bytes->size, XML_TRUE) == XML_STATUS_OK;
    if (!is_parsed)
        describe_failure(&reader, path, error);
    XML_ParserFree(reader.parser);
    buffer_free(&reader.text);
    return is_parsed ? reader.root : NULL;
}

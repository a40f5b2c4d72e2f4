// Writes JSON into a Buffer, placing its commas and line breaks.
#pragma once

#include "base/buffer.h"

typedef enum JsonLayout { ONE_LINE, LINE_EACH } JsonLayout;

// An object or array that is open. Close one before adding more to the one that holds it.
typedef struct JsonWriter {
    Buffer *out;
    JsonLayout layout;
    int indent; // of its members' lines
    char closer;
    bool has_members, is_document;
} JsonWriter;

// The outermost object. Closing it ends the line too.
JsonWriter json_document(Buffer *out, JsonLayout layout);
void json_close(JsonWriter *json);

// Each of these adds a member. In an array, `key` is NULL.
// The caller writes its value.
Buffer *json_member(JsonWriter *json, const char *key);
JsonWriter json_object(JsonWriter *json, const char *key, JsonLayout layout);
JsonWriter json_array(JsonWriter *json, const char *key, JsonLayout layout);
// null, if `text` is NULL.
void json_string(JsonWriter *json, const char *key, const char *text);
// Text that was put together in `scratch`, which this frees.
void json_take_string(JsonWriter *json, const char *key, Buffer *scratch);
void json_integer(JsonWriter *json, const char *key, int64_t integer);
// Rounded to 6 decimals.
void json_number(JsonWriter *json, const char *key, double number);
// One number stands alone, and more are an array.
void json_numbers(JsonWriter *json, const char *key, const double *numbers, int count);
void json_boolean(JsonWriter *json, const char *key, bool value);
void json_null(JsonWriter *json, const char *key);

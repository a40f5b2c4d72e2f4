#include "base/json_writer.h"

#include "base/escape.h"

#include <inttypes.h>

enum { INDENT = 2 };

Buffer *json_member(JsonWriter *json, const char *key) {
    if (json->has_members)
        buffer_add_text(json->out, json->layout == LINE_EACH ? "," : ", ");
    if (json->layout == LINE_EACH)
        buffer_printf(json->out, "\n%*s", json->indent, "");
    if (key) {
        add_json_string(json->out, key);
        buffer_add_text(json->out, ": ");
    }
    json->has_members = true;
    return json->out;
}

static JsonWriter open_member(JsonWriter *json, const char *key, JsonLayout layout,
                              const char brackets[2]) {
    buffer_add(json_member(json, key), brackets, 1);
    return (JsonWriter){.out = json->out,
                        .layout = layout,
                        .indent = json->indent + (layout == LINE_EACH ? INDENT : 0),
                        .closer = brackets[1]};
}

JsonWriter json_document(Buffer *out, JsonLayout layout) {
    JsonWriter document = json_object(&(JsonWriter){.out = out}, NULL, layout);
    document.is_document = true;
    return document;
}

void json_close(JsonWriter *json) {
    buffer_add(json->out, &json->closer, 1);
    if (json->is_document)
        buffer_add_text(json->out, "\n");
}

JsonWriter json_object(JsonWriter *json, const char *key, JsonLayout layout) {
    return open_member(json, key, layout, "{}");
}

JsonWriter json_array(JsonWriter *json, const char *key, JsonLayout layout) {
    return open_member(json, key, layout, "[]");
}

void json_string(JsonWriter *json, const char *key, const char *text) {
    if (text)
        add_json_string(json_member(json, key), text);
    else
        json_null(json, key);
}

void json_take_string(JsonWriter *json, const char *key, Buffer *scratch) {
    json_string(json, key, buffer_text(scratch));
    json->out->failed |= scratch->failed;
    buffer_free(scratch);
}

void json_integer(JsonWriter *json, const char *key, int64_t integer) {
    buffer_printf(json_member(json, key), "%" PRId64, integer);
}

void json_number(JsonWriter *json, const char *key, double number) {
    add_number(json_member(json, key), number);
}

void json_numbers(JsonWriter *json, const char *key, const double *numbers, int count) {
    if (count == 1) {
        json_number(json, key, numbers[0]);
        return;
    }
    JsonWriter list = json_array(json, key, ONE_LINE);
    for (int i = 0; i < count; i++)
        json_number(&list, NULL, numbers[i]);
    json_close(&list);
}

void json_boolean(JsonWriter *json, const char *key, bool value) {
    buffer_add_text(json_member(json, key), value ? "true" : "false");
}

void json_null(JsonWriter *json, const char *key) {
    buffer_add_text(json_member(json, key), "null");
}

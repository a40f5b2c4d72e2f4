// Writing users' text into other languages so that it stays text. In JSON, YAML and XML, a byte
// that is not UTF-8, as a file's name may have, becomes U+FFFD.
#pragma once

#include "base/buffer.h"

// A JSON string, quotes included.
void add_json_string(Buffer *out, const char *text);
// A YAML string in double quotes.
void add_yaml_string(Buffer *out, const char *text);
// A number rounded to 6 decimals, with a point whatever the locale.
void add_number(Buffer *out, double number);
void add_numbers(Buffer *out, const double *numbers, int count, const char *between);
// XML or HTML content, or an attribute's value.
void add_xml_text(Buffer *out, const char *text);
// One segment of a URL.
void add_url_text(Buffer *out, const char *text);
// One word of a POSIX shell command.
void add_shell_word(Buffer *out, const char *text);
// A space, and a path as a word that cannot pass for a flag.
void add_shell_operand(Buffer *out, const char *path);
// A space, and a flag with its value, which cannot pass for a flag either. Nothing if that is NULL.
void add_shell_flag(Buffer *out, const char *flag, const char *value);

bool is_utf8(const char *text);

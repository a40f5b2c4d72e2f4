#include "scene/values/template.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

// Enough for a share, and too few to show that 0.1 + 0.2 is not 0.3.
enum { MAX_NEEDED_DECIMALS = 6, MAX_DECIMALS = 15 };

static bool take(const char **next, char wanted) {
    const bool is_there = **next == wanted;
    *next += is_there;
    return is_there;
}

// Of up to two digits.
static int take_count(const char **next) {
    int count = 0;
    for (int i = 0; i < 2 && **next >= '0' && **next <= '9'; i++)
        count = 10 * count + *(*next)++ - '0';
    return count;
}

bool number_format_parse(const char *text, size_t length, NumberFormat *format) {
    const char *next = text + strspn(text, " ");
    *format = (NumberFormat){.decimals = AS_NEEDED, .has_plus = take(&next, '+')};
    format->has_zeros = take(&next, '0');
    format->width = take_count(&next);
    format->has_commas = take(&next, ',');
    if (take(&next, '.')) {
        if (!strspn(next, DIGITS))
            return false;
        format->decimals = take_count(&next);
    }
    format->is_percent = take(&next, '%');
    if (!format->is_percent && !take(&next, 'f') && format->decimals == AS_NEEDED &&
        take(&next, 'd'))
        format->decimals = 0;
    return next + strspn(next, " ") == text + length && format->decimals <= MAX_DECIMALS;
}

static int decimals_at_most(NumberFormat format) {
    return format.decimals == AS_NEEDED ? MAX_NEEDED_DECIMALS : format.decimals;
}

double number_format_steps(NumberFormat format) {
    double steps = format.is_percent ? 100 : 1;
    for (int i = 0; i < decimals_at_most(format); i++)
        steps *= 10;
    return steps;
}

static int width_of_digits(int count, NumberFormat format) {
    return count + (format.has_commas ? (count - 1) / 3 : 0);
}

// `count` may be negative.
static void add_room(Buffer *text, char sign, int count) {
    const int mark =
        (count > 0 ? ADDS_ROOM : TAKES_ROOM) + (int)(strchr(ROOM_SIGNS, sign) - ROOM_SIGNS);
    const uint8_t utf8[] = {(uint8_t)(0xe0 | mark >> 12), (uint8_t)(0x80 | (mark >> 6 & 0x3f)),
                            (uint8_t)(0x80 | (mark & 0x3f))};
    for (int i = 0; i < abs(count); i++)
        buffer_add(text, utf8, sizeof utf8);
}

// Makes up the difference between a number's signs and those of one that fills the format.
static void add_marks(Buffer *text, NumberFormat format, int spaces, bool is_negative, int whole,
                      bool has_point) {
    const int max_whole = format.width - format.has_plus - format.is_percent -
                          (format.decimals > 0 ? 1 + format.decimals : 0);
    const int commas = format.has_commas ? (max_whole - 1) / 4 - (whole - 1) / 3 : 0,
              points = -(has_point && format.decimals == AS_NEEDED),
              pluses = is_negative && format.has_plus, minuses = -is_negative;
    add_room(text, '0', spaces - commas - points - pluses - minuses);
    add_room(text, ',', commas);
    add_room(text, '.', points);
    add_room(text, '+', pluses);
    add_room(text, '-', minuses);
}

// The locale chooses what printf puts between the digits, so only those are taken from it.
static void add_number(Buffer *text, double number, NumberFormat format, Padding padding) {
    char digits[64];
    const double size = fabs(number) * (format.is_percent ? 100 : 1);
    if (format.decimals <= 0 && size == floor(size)) // the usual case, and several times as quick
        snprintf(digits, sizeof digits, "%llu", (unsigned long long)size);
    else
        snprintf(digits, sizeof digits, "%.*f", decimals_at_most(format), size);
    const int whole = (int)strspn(digits, DIGITS);
    const char *fraction = digits + whole + strcspn(digits + whole, DIGITS);
    int decimals = (int)strlen(fraction);
    while (format.decimals == AS_NEEDED && decimals > 0 && fraction[decimals - 1] == '0')
        decimals--;
    const char *sign = number < 0 && strpbrk(digits, "123456789") ? "-"
                       : format.has_plus                          ? "+"
                                                                  : "";
    const int room =
        format.width - (int)strlen(sign) - (decimals > 0) - decimals - format.is_percent;
    int shown = whole; // with the zeros in front
    while (format.has_zeros && width_of_digits(shown, format) < room)
        shown++;
    const int spaces = room - width_of_digits(shown, format);
    if (padding == PAD_WITH_MARKS && spaces >= 0)
        add_marks(text, format, spaces, *sign == '-', shown, decimals > 0);
    for (int i = 0; padding == PAD_WITH_SPACES && i < spaces; i++)
        buffer_add_text(text, " ");
    buffer_add_text(text, sign);
    for (int left = shown; left > 0; left--) {
        if (format.has_commas && left < shown && left % 3 == 0)
            buffer_add_text(text, ",");
        buffer_add(text, left > whole ? "0" : digits + whole - left, 1);
    }
    buffer_add_text(text, decimals > 0 ? "." : "");
    buffer_add(text, fraction, (size_t)decimals);
    buffer_add_text(text, format.is_percent ? "%" : "");
}

void template_fill(const Template *template, Padding padding, Buffer *text) {
    for (int i = 0; template->pieces && i <= template->numbers.count; i++) {
        buffer_add_text(text, template->pieces[i].text);
        if (i < template->numbers.count)
            add_number(text, LIST_ITEMS(&template->numbers, double)[i], template->pieces[i].format,
                       padding);
    }
}

const void *parse_and_quote(const char *text, TextParser *parse, Arena *arena, size_t *fault,
                            arc_error *error) {
    enum { QUOTED = 20 };
    const char *next = text;
    const void *parsed = parse(&next, arena, error);
    *fault = (size_t)(next - text);
    if (parsed || error->status != ARC_BAD_INPUT)
        return parsed;
    int length = (int)min_double((double)strcspn(next, "\r\n"), QUOTED);
    while (((uint8_t)next[length] & 0xc0) == 0x80) // the rest of a character
        length++;
    const size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used,
             *next ? ", at \"%.*s\"" : ", at its end%.*s", length, next);
    return NULL;
}

const void *template_parse(const Template *template, TextParser *parse, Arena *arena,
                           arc_error *error) {
    if (template->parsed)
        return template->parsed;
    Buffer text = {0};
    template_fill(template, PAD_WITH_SPACES, &text);
    const void *parsed =
        text.failed ? NULL : parse_and_quote(buffer_text(&text), parse, arena, &(size_t){0}, error);
    if (text.failed)
        fail_memory(error);
    buffer_free(&text);
    return parsed;
}

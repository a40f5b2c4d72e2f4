#include "vector/path_data.h"

#include "base/letter_case.h"
#include "scene/values/decimal.h"
#include "vector/outline.h"

#include <string.h>

enum { MAX_NUMBERS = 7, LARGE_FLAG = 3, CLOCKWISE_FLAG = 4 };

typedef struct PathCommand {
    char letter;
    int count;
    const char *form;
} PathCommand;

static const PathCommand COMMANDS[] = {
    {'m', 2, "x y"},
    {'l', 2, "x y"},
    {'h', 1, "x"},
    {'v', 1, "y"},
    {'c', 6, "x1 y1 x2 y2 x y"},
    {'s', 4, "x2 y2 x y"},
    {'q', 4, "x1 y1 x y"},
    {'t', 2, "x y"},
    {'a', 7, "rx ry degrees large clockwise x y, where the two flags are 0 or 1"},
    {'z', 0, ""},
};

typedef struct Parser {
    const char *next;
    arc_error *error;
    Pen pen;
    char last;    // the command before, in lower case
    Vec2 control; // the last of the curve before
} Parser;

static char kind_of(char letter) {
    return (char)lower_case(letter);
}

static const PathCommand *find_command(char letter) {
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (COMMANDS[i].letter == kind_of(letter))
            return &COMMANDS[i];
    return NULL;
}

static void skip_separators(Parser *parser) {
    parser->next += strspn(parser->next, " \t\r\n\f,");
}

static bool read_number(Parser *parser, bool is_flag, double *number) {
    const char *at = parser->next;
    if (is_flag) { // it needs no space after it
        *number = *at == '1';
        at = *at == '0' || *at == '1' ? at + 1 : NULL;
    } else {
        at = parse_decimal(at + (*at == '-' || *at == '+'), number);
        *number = at && *parser->next == '-' ? -*number : *number;
    }
    parser->next = at ? at : parser->next;
    return at != NULL;
}

static bool read_numbers(Parser *parser, char letter, double *numbers) {
    const PathCommand *command = find_command(letter);
    for (int i = 0; i < command->count; i++) {
        const char *start = parser->next;
        const bool is_flag = command->letter == 'a' && (i == LARGE_FLAG || i == CLOCKWISE_FLAG);
        if (!read_number(parser, is_flag, &numbers[i])) {
            fail(parser->error, ARC_BAD_INPUT, NULL, "the path's %c needs %s", letter,
                 is_flag ? "a flag" : "another number");
            return hint(parser->error, "write %c %s", letter, command->form);
        }
        if (fabs(numbers[i]) > MAX_COORDINATE) {
            parser->next = start;
            fail(parser->error, ARC_BAD_INPUT, NULL, "the path has a number over the limit of %d",
                 MAX_COORDINATE);
            return hint(parser->error, "draw it smaller, and fit it to `rect` with \"view_box\"");
        }
        skip_separators(parser);
    }
    return true;
}

// S and T go on in the direction in which a curve of their own kind has just ended.
static Vec2 mirrored_control(const Parser *parser, const char *kinds) {
    const Vec2 at = parser->pen.at;
    return strchr(kinds, parser->last) ? vec2_sub(vec2_scale(at, 2), parser->control) : at;
}

static void draw(Parser *parser, char letter, const double *numbers) {
    Pen *pen = &parser->pen;
    const char kind = kind_of(letter);
    const Vec2 origin = kind == letter ? pen->at : (Vec2){0, 0};
    Vec2 points[3];
    for (int i = 0; i < COUNT_OF(points); i++)
        points[i] = vec2_add(origin, (Vec2){numbers[2 * i], numbers[2 * i + 1]});
    if (kind == 'm')
        pen_move(pen, points[0]);
    else if (kind == 'l')
        pen_line(pen, points[0]);
    else if (kind == 'h')
        pen_line(pen, (Vec2){points[0].x, pen->at.y});
    else if (kind == 'v')
        pen_line(pen, (Vec2){pen->at.x, origin.y + numbers[0]});
    else if (kind == 'c')
        pen_cubic(pen, points[0], points[1], points[2]);
    else if (kind == 's')
        pen_cubic(pen, mirrored_control(parser, "cs"), points[0], points[1]);
    else if (kind == 'q')
        pen_quadratic(pen, points[0], points[1]);
    else if (kind == 't')
        pen_quadratic(pen, mirrored_control(parser, "qt"), points[0]);
    else if (kind == 'a')
        pen_arc(pen,
                (Arc){{numbers[0], numbers[1]},
                      numbers[2],
                      numbers[LARGE_FLAG] != 0,
                      numbers[CLOCKWISE_FLAG] != 0},
                vec2_add(origin, (Vec2){numbers[5], numbers[6]}));
    else
        pen_close(pen);
}

// The last control point of a curve, given where it starts.
static Vec2 last_control(const Parser *parser, char letter, const double *numbers) {
    const char kind = kind_of(letter);
    const double *point = numbers + (kind == 'c' ? 2 : 0);
    return kind == 't' ? mirrored_control(parser, "qt")
                       : vec2_add(kind == letter ? parser->pen.at : (Vec2){0, 0},
                                  (Vec2){point[0], point[1]});
}

static bool refuse_start(const Parser *parser) {
    fail(parser->error, ARC_BAD_INPUT, NULL, "a path must open with M");
    return hint(parser->error, *parser->next == '<' || strstr(parser->next, ".svg")
                                   ? "give only what stands in the d=\"…\" of the SVG's <path>"
                                   : "write SVG path data, such as \"M0 0 L10 0 L5 8 Z\"");
}

static bool parse(Parser *parser) {
    skip_separators(parser);
    if (*parser->next && lower_case(*parser->next) != 'm')
        return refuse_start(parser);
    for (char letter = 'z'; *parser->next;) {
        if (find_command(*parser->next)) {
            letter = *parser->next++;
            skip_separators(parser);
        } else if (!strchr("0123456789.+-", *parser->next) || kind_of(letter) == 'z') {
            fail(parser->error, ARC_BAD_INPUT, NULL, "the path needs a command");
            return hint(parser->error, "use M, L, H, V, C, S, Q, T, A or Z, in either case");
        }
        double numbers[MAX_NUMBERS] = {0};
        if (!read_numbers(parser, letter, numbers))
            return false;
        const Vec2 control = last_control(parser, letter, numbers);
        draw(parser, letter, numbers);
        parser->control = control;
        parser->last = kind_of(letter);
        if (parser->last == 'm') // more numbers after a move are lines
            letter = letter == 'm' ? 'l' : 'L';
    }
    return true;
}

const void *parse_path_data(const char **text, Arena *arena, arc_error *error) {
    Parser parser = {*text, error, .last = 'z'};
    const bool is_valid = parse(&parser);
    const Outline *outline = pen_finish(&parser.pen, arena);
    *text = parser.next;
    if (is_valid && !outline)
        fail_memory(error);
    return is_valid ? outline : NULL;
}

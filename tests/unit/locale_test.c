// A program that links the library may have set a locale with a decimal comma.
#include "unit.h"

#include "vector/outline.h"
#include "vector/path_data.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

TEST(paths_and_templates_keep_their_point_under_a_decimal_comma) {
    assert_int_equal(setenv("LOCPATH", LOCALE_FOLDER, true), 0);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    char half[8];
    snprintf(half, sizeof half, "%.1f", 0.5);
    struct {
        Template template;
        double number;
    } filled = {{(TemplatePiece[]){{"M0.5 2,", {.decimals = 2}}, {"-.5e1", {0}}},
                 {sizeof(Template) - offsetof(Template, numbers), 1},
                 NULL},
                1234.25};
    Arena arena = {0};
    arc_error error;
    const Outline *outline = template_parse(&filled.template, parse_path_data, &arena, &error);
    setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
    assert_string_equal(half, "0,5");
    assert_true(outline && outline->count == 2 && outline->segments[0].end.x == 0.5 &&
                outline->segments[0].end.y == 2 && outline->segments[1].end.x == 1234.25 &&
                outline->segments[1].end.y == -5);
    arena_free(&arena);
}

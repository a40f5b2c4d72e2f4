#include "unit.h"

#include "picture/encoders/format.h"

#include <string.h>

typedef struct Verdict {
    bool is_accepted;
    arc_error warning, error;
} Verdict;

static Verdict check_clip(const char *name, int width, int count, double fps) {
    Verdict verdict = {0};
    const Format *format = NULL;
    assert_true(format_find(name, &format, &verdict.error));
    const OutputFrame clip = {.picture = {.width = width, .height = 1}, .count = count, .fps = fps};
    verdict.is_accepted = format->check(&clip, &verdict.warning, &verdict.error);
    return verdict;
}

TEST(formats_warn_of_frames_too_short_or_too_long) {
    static const struct {
        const char *format;
        int count;
        double fps;
        const char *warning;
    } cases[] = {
        {"apng", 2, 90, NULL},       {"apng", 2, 90.5, "above 90 fps"},
        {"webp", 2, 90, NULL},       {"webp", 2, 120, "above 90 fps"},
        {"webp", 1, 120, NULL},      {"gif", 2, 120, NULL},
        {"gif", 2, 1 / 655.0, NULL}, {"gif", 2, 1 / 656.0, "655.35 s at most"},
        {"apng", 2, 1 / 65e3, NULL}, {"apng", 2, 1 / 66e3, "65535 s at most"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Verdict verdict = check_clip(cases[i].format, 1, cases[i].count, cases[i].fps);
        const char *message = verdict.warning.message;
        assert_true(verdict.is_accepted && verdict.warning.status == ARC_OK);
        EXPECT(cases[i].warning ? strstr(message, cases[i].warning) != NULL : !*message,
               "case %d warns \"%s\"", i, message);
    }
}

TEST(formats_refuse_what_webp_cannot_hold) {
    assert_true(check_clip("webp", 16383, 2, 1 / 16777.0).is_accepted);
    assert_false(check_clip("webp", 16384, 2, 30).is_accepted);
    assert_false(check_clip("webp", 1, 2, 1 / 16778.0).is_accepted);
}

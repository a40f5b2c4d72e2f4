#include "jobs/render/output_pattern.h"

#include "base/letter_case.h"
#include "base/suggest.h"
#include "jobs/queue/frame_queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum PatternPart {
    PART_SCENE,
    PART_VARIANT,
    PART_FRAME,
    PART_TEXT,
    PART_UNKNOWN
} PatternPart;

static const char *const PLACEHOLDERS[] = {"{scene}", "{variant}", "{frame}"};

typedef struct PatternToken {
    PatternPart part;
    size_t length;
    int digits; // of a frame
} PatternToken;

static PatternToken next_token(const char *text) {
    for (int i = 0; i < COUNT_OF(PLACEHOLDERS); i++)
        if (strncmp(text, PLACEHOLDERS[i], strlen(PLACEHOLDERS[i])) == 0)
            return (PatternToken){(PatternPart)i, strlen(PLACEHOLDERS[i]), 4};
    const size_t digits = strspn(text + 1, "0123456789"), name = strcspn(text + 1, "{}/");
    if (*text == '%' && digits <= 2 && text[1 + digits] == 'd')
        return (PatternToken){PART_FRAME, digits + 2, (int)strtol(text + 1, NULL, 10)};
    if (*text == '{' && text[1 + name] == '}')
        return (PatternToken){PART_UNKNOWN, name + 2, 0};
    return (PatternToken){PART_TEXT, text[0] == '%' && text[1] == '%' ? 2 : 1, 0};
}

static bool scan(const char *text, unsigned *parts, arc_error *error) {
    for (PatternToken token; *text; text += token.length) {
        token = next_token(text);
        *parts |= token.part == PART_TEXT ? 0 : 1U << token.part;
        if (token.part == PART_UNKNOWN) {
            char word[64];
            snprintf(word, sizeof word, "%.*s", (int)token.length, text);
            fail(error, ARC_BAD_INPUT, NULL, "unknown placeholder %s in the output", word);
            return hint(error, "use {scene}, {variant}, {frame} or %%04d");
        }
    }
    return true;
}

static bool choose_format(Pattern *pattern, const char *name, arc_error *error) {
    const char *extension = pattern->is_folder ? "" : path_extension(pattern->text.text);
    const Format *implied = NULL;
    if (*extension && !format_find(extension + 1, &implied, error) && !name &&
        !pattern->is_stream) {
        fail(error, ARC_BAD_INPUT, pattern->text.text, "cannot write the format \"%.40s\"",
             extension + 1);
        return hint(error, "end a file with .png, .apng, .gif, .webp or .raw, and a folder with /");
    }
    if (!format_find(name ? name : implied ? implied->name : "png", &pattern->format, error))
        return false;
    const bool is_apng_as_png =
        strcmp(pattern->format->name, "apng") == 0 && equal_in_any_case(extension, ".png");
    if (implied && implied != pattern->format && !is_apng_as_png) {
        fail(error, ARC_BAD_INPUT, pattern->text.text, "the extension does not match the format %s",
             pattern->format->name);
        return hint(error, "change one, or leave out the format");
    }
    return true;
}

bool pattern_parse(const char *output, const char *format, Pattern *pattern, arc_error *error) {
    output = output ? output : "";
    *pattern = (Pattern){.is_literal = !*output || is_folder(output)};
    unsigned parts = 0;
    if (!path_format(&pattern->text, error, "%s", output) ||
        (!pattern->is_literal && !scan(output, &parts, error)))
        return false;
    const bool exists = os_status(output).kind != FILE_ABSENT,
               lacks_extension = !*path_extension(output);
    unsigned name_parts = 0;
    scan(path_name(output), &name_parts, error);
    pattern->is_stream =
        is_standard_output(output) || (exists && !pattern->is_literal && !is_file(output));
    pattern->is_folder =
        !pattern->is_stream && (pattern->is_literal || (lacks_extension && !name_parts));
    pattern->lacks_extension = !pattern->is_stream && (pattern->is_folder || lacks_extension);
    if (!choose_format(pattern, format, error))
        return false;
    const bool names_frames = parts & 1U << PART_FRAME;
    if (names_frames && pattern->format->holds == ONE_CLIP) {
        fail(error, ARC_BAD_INPUT, output,
             "a %s file holds all frames, but the output numbers them", pattern->format->name);
        return hint(error, "leave out the frame number");
    }
    pattern->by_frame =
        !pattern->is_stream && (names_frames || pattern->format->holds == ONE_FRAME);
    return true;
}

static bool append(Path *path, const char *text, arc_error *error) {
    const size_t used = strlen(path->text), length = strlen(text);
    if (used + length >= PATH_SIZE) {
        const Path start = *path;
        return path_format(path, error, "%s%s", start.text, text);
    }
    memcpy(path->text + used, text, length + 1);
    return true;
}

static bool fill_in(const char *text, const arc_clip *clip, int frame, Path *path,
                    arc_error *error) {
    for (PatternToken token; *text; text += token.length) {
        token = next_token(text);
        char piece[128] = {*text};
        const char *value = token.part == PART_SCENE     ? clip->scene->name
                            : token.part == PART_VARIANT ? clip->variant
                                                         : piece;
        if (token.part == PART_FRAME)
            snprintf(piece, sizeof piece, "%0*d", token.digits, frame);
        if (value && !append(path, value, error))
            return false;
        // A variant that is not there takes one separator with it.
        char *end = path->text + strlen(path->text);
        const bool follows_one = !value && end > path->text && strchr("_-", end[-1]);
        if (follows_one)
            end[-1] = '\0';
        if (!value && !*path_name(path->text))
            token.length += strspn(text + token.length, follows_one ? "/" : "/_-");
    }
    return true;
}

bool pattern_expand(const Pattern *pattern, const arc_clip *clip, int frame, Path *path,
                    arc_error *error) {
    path->text[0] = '\0';
    bool made = pattern->is_literal || pattern->is_stream
                    ? append(path, pattern->text.text, error)
                    : fill_in(pattern->text.text, clip, frame, path, error);
    if (pattern->is_folder)
        made = made && append(path, *path_name(path->text) ? "/" : "", error) &&
               append(path, pattern->by_frame ? frame_name(clip, frame).text : clip->name, error);
    if (pattern->lacks_extension)
        made = made && append(path, ".", error) && append(path, pattern->format->name, error);
    if (made && !pattern->is_stream && !pattern->is_folder &&
        strcmp(path_name(path->text), strrchr(path->text, '.') ? strrchr(path->text, '.') : "") ==
            0) {
        fail(error, ARC_BAD_INPUT, pattern->text.text,
             "this leaves the output of %s without a name", clip->name);
        return hint(error, "add {scene}");
    }
    return made;
}

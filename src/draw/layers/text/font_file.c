#include "draw/layers/text/font_file.h"

#include "picture/png/chunk.h"

#include <string.h>

// The file opens with a directory of its tables, each named by four letters.
enum { TAG = 4, DIRECTORY_HEAD = 12, ENTRY = 16, ENTRY_SUM = 4, ENTRY_START = 8, ENTRY_SIZE = 12 };

#define PLAIN_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/ "

typedef struct Directory {
    const char *path, *entries;
    const Buffer *file;
    size_t count;
    bool forgives_sums;
} Directory;

static bool has_mark(const Buffer *file, size_t at, const char *mark, size_t length) {
    return file->size >= at + length && memcmp(file->data + at, mark, length) == 0;
}

static bool fail_damaged(const Directory *directory, const char *tag, const char *how,
                         arc_error *error) {
    fail(error, ARC_BAD_INPUT, directory->path, "the font is damaged: its %s%.4s%s %s",
         *tag ? "table \"" : "list of tables", tag, *tag ? "\"" : "", how);
    return hint(error, "get a fresh copy, or export it again");
}

static bool refuse_other_file(const char *path, const Buffer *file, arc_error *error) {
    const bool is_web = has_mark(file, 0, "wOF", 3),
               is_pointer = has_mark(file, 0, "version https://git-lfs", 23);
    fail(error, ARC_BAD_INPUT, path, "not a TTF or OTF font%s",
         is_web            ? " (it is a WOFF file)"
         : is_pointer      ? " (it is a Git LFS pointer)"
         : file->size == 0 ? " (it is empty)"
                           : "");
    return hint(error, is_web       ? "unpack it, as `fonttools ttLib.woff2 decompress` does"
                       : is_pointer ? "run `git lfs pull`"
                                    : "name a .ttf, .otf or .ttc file");
}

static bool has_table(const Directory *directory, const char *tag) {
    for (size_t i = 0; i < directory->count; i++)
        if (memcmp(directory->entries + i * ENTRY, tag, TAG) == 0)
            return true;
    return false;
}

static uint32_t sum_of(const char *table, size_t size) {
    char last[sizeof(uint32_t)] = {0};
    const size_t whole = size - size % sizeof last;
    memcpy(last, table + whole, size - whole);
    uint32_t sum = png_get_u32(last);
    for (size_t i = 0; i < whole; i += sizeof last)
        sum += png_get_u32(table + i);
    return sum;
}

// Some tools write 0 for a sum. That of "head" should leave out a number in it, but not all do.
static bool has_right_sum(const char *entry, const char *table, size_t size) {
    enum { ADJUSTMENT = 8 };
    const uint32_t stated = png_get_u32(entry + ENTRY_SUM), sum = sum_of(table, size);
    return stated == 0 || stated == sum ||
           (memcmp(entry, "head", TAG) == 0 && size >= ADJUSTMENT + sizeof sum &&
            stated == sum - png_get_u32(table + ADJUSTMENT));
}

// The tables that decide what is drawn. Sound fonts are about with stale sums of those that only
// choose and place glyphs, so these get a warning.
static const struct {
    char tag[TAG + 1];
    bool is_required;
} DRAWN_FROM[] = {{"glyf", true},  {"loca", true},  {"CFF ", true},  {"CFF2", true},
                  {"cmap", true},  {"hmtx", true},  {"hhea", true},  {"maxp", true},
                  {"head", true},  {"gvar", true},  {"fvar", true},  {"avar", false},
                  {"HVAR", false}, {"MVAR", false}, {"GSUB", false}, {"GPOS", false},
                  {"GDEF", false}, {"kern", false}, {"OS/2", false}};

static bool check_tables(const Directory *directory, arc_error *warning, arc_error *error) {
    const Buffer *file = directory->file;
    unsigned summed = 0; // each once, however often the directory lists it
    for (size_t i = 0; i < directory->count; i++) {
        const char *entry = directory->entries + i * ENTRY;
        const size_t start = png_get_u32(entry + ENTRY_START),
                     size = png_get_u32(entry + ENTRY_SIZE);
        if (start > file->size || size > file->size - start)
            return fail_damaged(directory, strspn(entry, PLAIN_LETTERS) >= TAG ? entry : "",
                                "runs past the end of the file", error);
        for (int k = 0; k < COUNT_OF(DRAWN_FROM); k++) {
            if (memcmp(entry, DRAWN_FROM[k].tag, TAG) != 0 || summed >> k & 1)
                continue;
            summed |= 1U << k;
            if (has_right_sum(entry, file->data + start, size))
                continue;
            if (DRAWN_FROM[k].is_required && !directory->forgives_sums)
                return fail_damaged(directory, entry, "does not match its checksum", error);
            fail(warning, ARC_OK, directory->path,
                 "the font may be damaged: its table \"%s\" does not match its checksum",
                 DRAWN_FROM[k].tag);
            hint(warning, "get a fresh copy, or if the text looks right, export the font again");
        }
    }
    return true;
}

static bool check_contents(const Directory *directory, arc_error *warning, arc_error *error) {
    static const char *const required[] = {"head", "maxp", "cmap", "hhea", "hmtx"};
    for (int i = 0; i < COUNT_OF(required); i++)
        if (!has_table(directory, required[i]))
            return fail_damaged(directory, required[i], "is missing", error);
    if (!(has_table(directory, "glyf") && has_table(directory, "loca")) &&
        !has_table(directory, "CFF ") && !has_table(directory, "CFF2")) {
        fail(error, ARC_BAD_INPUT, directory->path, "the font has no outlines");
        return hint(error, "a font of bitmaps cannot be drawn: use its outline version");
    }
    if (has_table(directory, "COLR") || has_table(directory, "SVG ") ||
        has_table(directory, "sbix")) {
        fail(warning, ARC_OK, directory->path, "the font's coloured glyphs are not drawn");
        hint(warning, "only its plain outlines are, so use a font of one colour");
    }
    return true;
}

bool font_file_check(const char *path, const Buffer *file, bool forgives_sums, arc_error *warning,
                     arc_error *error) {
    // A collection lists where its fonts start, and the first is taken.
    const bool is_collection = has_mark(file, 0, "ttcf", TAG) && file->size >= DIRECTORY_HEAD + 4;
    const size_t start = is_collection ? png_get_u32(file->data + DIRECTORY_HEAD) : 0;
    Directory directory = {path, .file = file, .forgives_sums = forgives_sums};
    if (is_collection && file->size < start + TAG)
        return fail_damaged(&directory, "", "is cut short", error);
    if (!has_mark(file, start, "\0\1\0\0", TAG) && !has_mark(file, start, "OTTO", TAG) &&
        !has_mark(file, start, "true", TAG))
        return refuse_other_file(path, file, error);
    if (file->size >= start + DIRECTORY_HEAD) {
        directory.entries = file->data + start + DIRECTORY_HEAD;
        directory.count = png_get_u32(file->data + start + TAG) >> 16;
    }
    if (!directory.entries || file->size < start + DIRECTORY_HEAD + directory.count * ENTRY)
        return fail_damaged(&directory, "", "is cut short", error);
    return check_tables(&directory, warning, error) && check_contents(&directory, warning, error);
}

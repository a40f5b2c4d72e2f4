#include "picture/read.h"

#include "base/files/path.h"
#include "base/letter_case.h"
#include "picture/png/chunk.h"
#include "picture/png/decoder.h"

static const PictureDecoder *const DECODERS[] = {&PNG_DECODER, &JPEG_DECODER, &WEBP_DECODER,
                                                 &SVG_DECODER};

typedef struct ForeignFile {
    size_t at;
    const char *signature, *name, *remedy;
} ForeignFile;

static const char CONVERT[] = "convert it to PNG; a new name is not enough";

static const ForeignFile FOREIGN_FILES[] = {
    {0, "version https://git-lfs", "a Git LFS pointer", "run `git lfs pull`"},
    {12, "CgBI", "Apple's CgBI variant, which Xcode makes",
     "use the original, or run `xcrun pngcrush -revert-iphone-optimizations`"},
    {0, "GIF8", "a GIF file", CONVERT},
    {0, "BM", "a BMP file", CONVERT},
    {0, "II*", "a TIFF file", CONVERT},
    {0, "8BPS", "a Photoshop file", CONVERT},
    {0, "DDS ", "a DDS texture", CONVERT},
    {4, "ftypavi", "an AVIF file", CONVERT},
    {4, "ftyphei", "a HEIC file", CONVERT},
    {0, "<!DOCTYPE html", "a web page", "download the picture itself"},
};

static bool has_signature(const Buffer *bytes, size_t at, const char *signature) {
    const size_t length = strlen(signature);
    return bytes->size >= at + length && memcmp(bytes->data + at, signature, length) == 0;
}

static const PictureDecoder *decoder_by_name(const char *path) {
    for (int i = 0; i < COUNT_OF(DECODERS); i++)
        for (const char *const *extension = DECODERS[i]->extensions; *extension; extension++)
            if (equal_in_any_case(path_extension(path), *extension))
                return DECODERS[i];
    return NULL;
}

bool is_readable_picture_name(const char *path) {
    return decoder_by_name(path) != NULL;
}

bool is_svg_name(const char *path) {
    return decoder_by_name(path) == &SVG_DECODER;
}

// A file that has no known signature is left to the decoder that its name suggests, to say why.
static bool choose_decoder(PictureFile *file, arc_error *error) {
    for (const ForeignFile *kind = FOREIGN_FILES; kind < FOREIGN_FILES + COUNT_OF(FOREIGN_FILES);
         kind++) {
        if (has_signature(&file->bytes, kind->at, kind->signature)) {
            fail(error, ARC_BAD_INPUT, file->path, "not a valid PNG, JPEG, WebP or SVG (it is %s)",
                 kind->name);
            return hint(error, "%s", kind->remedy);
        }
    }
    file->decoder = decoder_by_name(file->path) ? decoder_by_name(file->path) : &PNG_DECODER;
    for (int i = 0; i < COUNT_OF(DECODERS); i++)
        if (has_signature(&file->bytes, DECODERS[i]->signature_at, DECODERS[i]->signature))
            file->decoder = DECODERS[i];
    return true;
}

bool picture_file_load(const char *path, int64_t max_pixels, PictureFile *file, arc_error *error) {
    // A PNG of noise at 16 bits a channel is as large as a still gets.
    const size_t max_bytes = (size_t)max_pixels * 9 + (1 << 20);
    *file = (PictureFile){.path = path};
    if (!read_file(path, max_bytes, &file->bytes, error) || !choose_decoder(file, error))
        return false;
    if (file->decoder == &PNG_DECODER)
        png_add_missing_end(&file->bytes);
    return !file->bytes.failed || fail_memory(error);
}

bool picture_file_head(PictureFile *file, PictureHead *head, arc_error *error) {
    *head = (PictureHead){.decoder = file->decoder};
    return file->decoder->read_head(file, head, error) ? !head->texts.failed || fail_memory(error)
                                                       : error->status != ARC_NO_MEMORY;
}

bool picture_read_head(const char *path, PictureHead *head, arc_error *error) {
    *head = (PictureHead){0};
    PictureFile file;
    // A PNG's head is at its start, but a WebP's texts come last.
    bool is_loaded = picture_file_load(path, 0, &file, error);
    if (is_loaded && file.decoder != &PNG_DECODER) {
        buffer_free(&file.bytes);
        is_loaded = picture_file_load(path, MAX_COMPARED_PIXELS, &file, error);
    }
    const bool has_memory =
        is_loaded ? picture_file_head(&file, head, error) : error->status != ARC_NO_MEMORY;
    buffer_free(&file.bytes);
    return has_memory;
}

bool picture_read(const char *path, int64_t max_pixels, Picture *picture, ColorProfile *color,
                  arc_error *warning, arc_error *error) {
    *picture = (Picture){0};
    PictureFile file;
    const bool is_read = picture_file_load(path, max_pixels, &file, error) &&
                         (!color || file.decoder->read_color(&file, color, error)) &&
                         file.decoder->decode(&file, max_pixels, picture, warning, error);
    buffer_free(&file.bytes);
    return is_read;
}

bool art_needs_converting(const char *path, const ColorProfile *color, arc_error *warning) {
    if (color->kind != COLOR_MATRIX)
        warn_of_ignored_profile(path, color, warning);
    return color->kind == COLOR_MATRIX;
}

static bool decode_depth(PictureFile *file, Picture *picture, arc_error *error) {
    enum { TO_16_BITS = UINT16_MAX / UINT8_MAX };
    if (file->decoder == &PNG_DECODER)
        return png_decode_depth(file, picture, error);
    if (!file->decoder->decode(file, MAX_IMAGE_PIXELS, picture, NULL, error))
        return false;
    for (uint32_t *pixel = picture->pixels; pixel < picture_row(picture, picture->height); pixel++)
        *pixel = (channel_of(*pixel, 0) | channel_of(*pixel, 3) << 16) * TO_16_BITS;
    return true;
}

bool picture_read_depth(const char *path, Picture *picture, arc_error *error) {
    *picture = (Picture){0};
    PictureFile file;
    const bool is_read = picture_file_load(path, MAX_IMAGE_PIXELS, &file, error) &&
                         decode_depth(&file, picture, error);
    buffer_free(&file.bytes);
    return is_read;
}

// Changing labels drawn by Cairo, on all cores. labels.py writes the same scene for arclight.
//
// usage: label_peer FONT FRAMES NOINLINE shaped|unshaped [FIRST_FRAME.png]
// Letters come from Cairo's glyph cache, at whole pixels, and the picture stays premultiplied.
// Prints the wall and CPU seconds of all frames, after one that fills the cache.
#include <cairo-ft.h>
#include <hb.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 1920, HEIGHT = 1080, LABELS = 1000, ACROSS = 20, CELL_X = 96, CELL_Y = 21 };
enum { SIZE = 14, MARGIN = 4, BASELINE = 16, LONGEST = 32 };

typedef struct Painter {
    cairo_t *cairo;
    hb_font_t *font; // NULL if Cairo places the letters itself, without kerning or ligatures
    hb_buffer_t *buffer;
    double outline;
} Painter;

static int place_glyphs(const Painter *painter, const char *text, double x, double y,
                        cairo_glyph_t *glyphs) {
    int count = LONGEST;
    if (!painter->font) {
        cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(painter->cairo), x, y, text, -1,
                                         &glyphs, &count, NULL, NULL, NULL);
        return count;
    }
    hb_buffer_clear_contents(painter->buffer);
    hb_buffer_add_utf8(painter->buffer, text, -1, 0, -1);
    hb_buffer_guess_segment_properties(painter->buffer);
    hb_shape(painter->font, painter->buffer, NULL, 0);
    count = (int)hb_buffer_get_length(painter->buffer);
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(painter->buffer, NULL);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(painter->buffer, NULL);
    const double zoom = (double)SIZE / hb_face_get_upem(hb_font_get_face(painter->font));
    for (int i = 0; i < count; x += zoom * places[i++].x_advance)
        glyphs[i] = (cairo_glyph_t){infos[i].codepoint, x, y};
    return count;
}

static void draw_frame(const Painter *painter, int frame) {
    cairo_t *cairo = painter->cairo;
    cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
    cairo_paint(cairo);
    cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
    for (int i = 0; i < LABELS; i++) {
        char text[LONGEST];
        snprintf(text, sizeof text, "%d / 999", (i * 7 + frame * 37) % 1000);
        cairo_glyph_t glyphs[LONGEST];
        const int x = i % ACROSS * CELL_X + MARGIN, y = i / ACROSS * CELL_Y + BASELINE;
        const int count = place_glyphs(painter, text, x, y, glyphs);
        if (painter->outline > 0) {
            cairo_glyph_path(cairo, glyphs, count);
            cairo_set_source_rgb(cairo, 0, 0, 0);
            cairo_stroke(cairo);
            cairo_set_source_rgb(cairo, 1, 1, 1);
        }
        cairo_show_glyphs(cairo, glyphs, count);
    }
}

static Painter start_painter(const char *font, double outline, bool shapes) {
    cairo_t *cairo = cairo_create(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT));
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_set_font_face(cairo, cairo_ft_font_face_create_for_pattern(
                                   FcPatternBuild(NULL, FC_FILE, FcTypeString, font, NULL)));
    cairo_set_font_size(cairo, SIZE);
    cairo_set_line_width(cairo, 2 * outline);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    return (Painter){
        cairo, shapes ? hb_font_create(hb_face_create(hb_blob_create_from_file(font), 0)) : NULL,
        hb_buffer_create(), outline};
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int count, char **words) {
    if (count < 5)
        return EXIT_FAILURE;
    const int frames = atoi(words[2]), cores = (int)sysconf(_SC_NPROCESSORS_ONLN);
    const Painter painter =
        start_painter(words[1], atof(words[3]), strcmp(words[4], "shaped") == 0);
    draw_frame(&painter, 0);
    if (count > 5 && cairo_surface_write_to_png(cairo_get_target(painter.cairo), words[5]))
        return EXIT_FAILURE;
    const double start = now();
    // Processes, since threads would wait for each other at the glyph cache.
    for (int core = 0; core < cores; core++) {
        if (fork() != 0)
            continue;
        for (int frame = core; frame < frames; frame += cores)
            draw_frame(&painter, frame);
        _exit(cairo_status(painter.cairo) != CAIRO_STATUS_SUCCESS);
    }
    for (int core = 0, status = 0; core < cores; core++)
        if (wait(&status) < 0 || status != 0)
            return EXIT_FAILURE;
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%f %f\n", now() - start,
           (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    return EXIT_SUCCESS;
}

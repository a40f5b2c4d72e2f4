// Drives a gauge as a game would, and copies only what has changed into its texture.
// cc live.c $(pkg-config --cflags --libs arclight)
#include <arclight.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 256, HEIGHT = 32, PIXEL_BYTES = 4 };

static uint8_t texture[HEIGHT][WIDTH][PIXEL_BYTES];

// A game would call glTexSubImage2D or the like.
static void upload(const arc_frame *frame) {
    for (int y = frame->y; y < frame->y + frame->height; y++)
        memcpy(texture[y][frame->x],
               frame->pixels + (size_t)y * frame->stride + (size_t)frame->x * PIXEL_BYTES,
               (size_t)frame->width * PIXEL_BYTES);
}

static bool show(arc_renderer *renderer, double hp, arc_error *error) {
    arc_frame frame = ARC_FRAME_INIT;
    if (arc_renderer_set(renderer, "hp", &hp, 1, error) ||
        arc_renderer_draw(renderer, 0, &frame, error))
        return false;
    upload(&frame);
    int filled = 0;
    for (int x = 0; x < WIDTH; x++)
        filled += texture[HEIGHT / 2][x][0] == 255;
    printf("hp %g: %d columns copied, %d filled\n", hp, frame.width, filled);
    return true;
}

int main(void) {
    static const char json[] =
        "{\"width\": 256, \"height\": 32, \"params\": {\"hp\": 1}, \"layers\": ["
        "{\"type\": \"bar\", \"rect\": [16, 8, 96, 16], \"amount\": \"=hp\", \"color\": \"red\"}]}";
    arc_scene *scene = NULL;
    arc_clip *clip = NULL;
    arc_renderer *renderer = NULL;
    arc_error error;
    char text[1024];

    const bool failed = arc_scene_parse(json, strlen(json), NULL, &scene, &error) ||
                        arc_clip_create(scene, NULL, 1.0, &clip, &error) ||
                        arc_renderer_create(clip, NULL, &renderer, &error) ||
                        !show(renderer, 0.75, &error) || !show(renderer, 0.625, &error) ||
                        !show(renderer, 0.625, &error);
    if (failed)
        fprintf(stderr, "%s\n", arc_error_format(&error, text, sizeof text));

    arc_renderer_free(renderer);
    arc_clip_free(clip);
    arc_scene_free(scene);
    return failed;
}

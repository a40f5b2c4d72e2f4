// Draws each frame of a scene from nothing, as if it were the only one.
//
// usage: cold SCENE ISA
// Prints the wall and CPU seconds of all frames, without the start-up.
#include <arclight.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double seconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void require(arc_status status, const arc_error *error) {
    char text[1024];
    if (status != ARC_OK) {
        fprintf(stderr, "cold: %s\n", arc_error_format(error, text, sizeof text));
        exit(1);
    }
}

int main(int argc, char **argv) {
    arc_scene *scene = NULL;
    arc_clip *clip = NULL;
    arc_error error;
    if (argc != 3)
        return fprintf(stderr, "usage: cold SCENE ISA\n") > 0;
    require(arc_scene_load(argv[1], &scene, &error), &error);
    require(arc_clip_create(scene, NULL, 1, &clip, &error), &error);
    arc_draw_options options = ARC_DRAW_OPTIONS_INIT;
    options.isa = argv[2];
    const size_t stride = (size_t)arc_clip_width(clip) * 4;
    uint8_t *pixels = malloc(stride * (size_t)arc_clip_height(clip));
    const double wall = seconds(CLOCK_MONOTONIC), cpu = seconds(CLOCK_PROCESS_CPUTIME_ID);
    for (int frame = 0; frame < arc_clip_frames(clip); frame++)
        require(arc_clip_render(clip, frame, pixels, stride, &options, &error), &error);
    printf("%f %f\n", seconds(CLOCK_MONOTONIC) - wall, seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu);
    free(pixels);
    arc_clip_free(clip);
    arc_scene_free(scene);
    return 0;
}

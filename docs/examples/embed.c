// Loads a scene from memory, sets a value, and renders into its own buffer.
// cc embed.c $(pkg-config --cflags --libs arclight)
#include <arclight.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    static const char json[] = "{\"width\": 64, \"height\": 64, \"layers\": ["
                               "{\"id\": \"hp\", \"type\": \"ring\", \"color\": \"lime\"}]}";
    static uint32_t pixels[64][64];
    arc_scene *scene = NULL;
    arc_clip *clip = NULL;
    arc_error error;
    char text[1024];

    const bool failed = arc_scene_parse(json, strlen(json), NULL, &scene, &error) ||
                        arc_scene_set(scene, "hp.amount", "0.5", &error) ||
                        arc_clip_create(scene, NULL, 1.0, &clip, &error) ||
                        arc_clip_render(clip, 0, (uint8_t *)pixels, sizeof pixels[0], NULL, &error);
    if (failed)
        fprintf(stderr, "%s\n", arc_error_format(&error, text, sizeof text));
    else
        printf("%s: right %08x, left %08x\n", arc_version(), pixels[32][56], pixels[32][8]);

    arc_clip_free(clip);
    arc_scene_free(scene);
    return failed;
}

// Prints a hash of each random scene's and tree's pixels, for same_pixels.sh to compare between
// builds.
//
// usage: same_pixels --isas | --show SEED [TYPE | tree] | --file SCENE | ISA THREADS FIRST_SEED
// COUNT
#include "base/hash.h"
#include "random_scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t hash_scene(Sample sample, const arc_draw_options *options) {
    const size_t stride = (size_t)sample.clip->width * 4,
                 size = stride * (size_t)sample.clip->height;
    uint8_t *pixels = malloc(size);
    uint64_t hash = 0;
    for (int frame = 1; frame < 3; frame++) {
        arc_error error;
        if (arc_clip_render(sample.clip, frame, pixels, stride, options, &error) != ARC_OK) {
            fprintf(stderr, "%s\n", error.message);
            exit(1);
        }
        hash = hash_bytes(hash, pixels, size);
    }
    free(pixels);
    sample_free(sample);
    return hash;
}

static uint64_t hash_file(const char *path) {
    Sample sample = {0};
    arc_error error;
    if (arc_scene_load(path, &sample.scene, &error) != ARC_OK ||
        arc_scene_set(sample.scene, "animation.frames", "3", &error) != ARC_OK ||
        arc_clip_create(sample.scene, NULL, 1, &sample.clip, &error) != ARC_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return hash_scene(sample, NULL);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--isas") == 0) {
        for (int i = 0; arc_isa_name(i); i++)
            puts(arc_isa_name(i));
    } else if (argc >= 3 && strcmp(argv[1], "--show") == 0) {
        Buffer json = {0};
        if (argv[3] && strcmp(argv[3], "tree") == 0)
            random_tree(strtoull(argv[2], NULL, 10), &json);
        else
            random_scene(strtoull(argv[2], NULL, 10), argv[3], &json);
        fputs(buffer_text(&json), stdout);
        buffer_free(&json);
    } else if (argc == 3 && strcmp(argv[1], "--file") == 0) {
        printf("%016" PRIx64 "\n", hash_file(argv[2]));
    } else if (argc == 5) {
        const arc_draw_options options = {sizeof options, .threads = (int)strtol(argv[2], NULL, 10),
                                          .isa = argv[1]};
        const uint64_t first = strtoull(argv[3], NULL, 10), count = strtoull(argv[4], NULL, 10);
        for (uint64_t seed = first; seed < first + count; seed++)
            printf("%" PRIu64 " %016" PRIx64 " %016" PRIx64 "\n", seed,
                   hash_scene(sample_random(seed, NULL), &options),
                   hash_scene(sample_tree(seed), &options));
    } else {
        fputs("usage: same_pixels --isas | --show SEED [TYPE | tree] | --file SCENE | "
              "ISA THREADS FIRST_SEED COUNT\n",
              stderr);
        return 2;
    }
    return 0;
}

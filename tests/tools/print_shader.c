// Prints what the compiler makes of a shader's fragment stage.
//
// usage: print_shader graph|program FILE
#include "shader/compile.h"
#include "shader/print.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc != 3 || (strcmp(argv[1], "graph") != 0 && strcmp(argv[1], "program") != 0)) {
        fputs("usage: print_shader graph|program FILE\n", stderr);
        return 2;
    }
    Assets assets = {0};
    Shader shader = {0};
    Buffer text = {0};
    arc_error warning = {0}, error;
    const SourceFile *file = assets_get(&assets, &SOURCE_FILE_ASSET, argv[2], &error);

    bool is_printed = file && shader_compile(file, &(ShaderOptions){.dialect = DIALECT_BY_FILE},
                                             &assets, &shader, &warning, &error);
    if (is_printed && strcmp(argv[1], "program") == 0)
        print_program(&shader.fragment, &text);
    else if (is_printed && shader.saved_graph.terms)
        print_graph(&shader.saved_graph, &text);
    else if (is_printed)
        is_printed = fail(&error, ARC_BAD_INPUT, argv[2], "its graph is too large to be kept");
    char message[sizeof error];
    if (!is_printed)
        fprintf(stderr, "%s\n", arc_error_format(&error, message, sizeof message));
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
    shader_free(&shader);
    assets_free(&assets);
    return !is_printed;
}

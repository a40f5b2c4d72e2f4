// The peer of the benchmark: a fragment shader on Mesa's llvmpipe, and stock stb_image_write.
//
// usage: peer SHADER WIDTH HEIGHT TEXTURE|- FOLDER|- < UNIFORMS
// UNIFORMS is 16 binary floats a frame, for `uniform vec4 u[4]`. TEXTURE is raw RGBA of the same
// size. Prints the wall and CPU seconds of all frames, after one that warms up the compiler.
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

enum { LARGEST_FILE = 1 << 24, UNIFORMS = 16 };

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "peer: %s\n", what);
        exit(1);
    }
}

static double seconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// Valid until the next call.
static const char *read_whole(const char *path) {
    static char content[LARGEST_FILE];
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    content[fread(content, 1, sizeof content - 1, file)] = '\0';
    fclose(file);
    return content;
}

static GLuint use_shader(const char *source) {
    const GLuint shader = glCreateShader(GL_FRAGMENT_SHADER), program = glCreateProgram();
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    char log[4096] = "";
    GLint linked = 0;
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    require(linked, log);
    glUseProgram(program);
    return program;
}

static void use_texture(const void *pixels, int width, int height) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST); // it is drawn 1:1
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

// One triangle covers the picture, so it needs no clearing and has no diagonal to shade twice.
static void draw(void) {
    static const float corners[][2] = {{0, 0}, {2, 0}, {0, 2}};
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < 3; i++) {
        glTexCoord2fv(corners[i]);
        glVertex2f(2 * corners[i][0] - 1, 2 * corners[i][1] - 1);
    }
    glEnd();
    glFinish();
}

int main(int argc, char **argv) {
    require(argc == 6, "usage: peer SHADER WIDTH HEIGHT TEXTURE|- FOLDER|- < UNIFORMS");
    const int width = (int)strtol(argv[2], NULL, 10), height = (int)strtol(argv[3], NULL, 10);
    void *pixels = calloc((size_t)width * (size_t)height, 4);
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 0, 0, 0, NULL);
    require(pixels && context &&
                OSMesaMakeCurrent(context, pixels, GL_UNSIGNED_BYTE, width, height),
            "no OpenGL context");
    require(strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL,
            "this is not llvmpipe");
    const GLuint program = use_shader(read_whole(argv[1]));
    if (strcmp(argv[4], "-") != 0)
        use_texture(read_whole(argv[4]), width, height);
    glUniform2f(glGetUniformLocation(program, "size"), (float)width, (float)height);
    const GLint location = glGetUniformLocation(program, "u");
    draw();
    const double wall = seconds(CLOCK_MONOTONIC), cpu = seconds(CLOCK_PROCESS_CPUTIME_ID);
    float uniforms[UNIFORMS];
    for (int frame = 0; fread(uniforms, sizeof uniforms, 1, stdin) == 1; frame++) {
        glUniform4fv(location, UNIFORMS / 4, uniforms);
        draw();
        char path[4096];
        snprintf(path, sizeof path, "%s/%04d.png", argv[5], frame);
        require(strcmp(argv[5], "-") == 0 || stbi_write_png(path, width, height, 4, pixels, 0),
                path);
    }
    printf("%f %f\n", seconds(CLOCK_MONOTONIC) - wall, seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu);
    OSMesaDestroyContext(context);
    free(pixels);
    return 0;
}

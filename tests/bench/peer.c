// The peer of the benchmark: a fragment shader on Mesa's llvmpipe, and stock stb_image_write.
//
// usage: peer SHADER WIDTH HEIGHT TEXTURE|- FOLDER|- < UNIFORMS
// UNIFORMS is 16 binary floats a frame, for `uniform vec4 u[4]`. TEXTURE is a square of raw
// RGBA. Prints the wall and CPU seconds of all frames, after one that warms up the compiler.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <math.h>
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
static const char *read_whole(const char *path, size_t *size) {
    static char content[LARGEST_FILE];
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    *size = fread(content, 1, sizeof content - 1, file);
    content[*size] = '\0';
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

// Drawn 1:1, it needs no filter.
static void use_texture(const char *path, int picture_width) {
    size_t size = 0;
    const char *pixels = read_whole(path, &size);
    const int side = (int)sqrt((double)size / 4),
              filter = side == picture_width ? GL_NEAREST : GL_LINEAR;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void open_picture(int width, int height) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    require(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API) &&
                eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                               eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL)),
            "no OpenGL context");
    require(strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL,
            "this is not llvmpipe");
    GLuint frame = 0, pixels = 0;
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    glViewport(0, 0, width, height);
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
    require(pixels != NULL, "no memory");
    open_picture(width, height);
    const GLuint program = use_shader(read_whole(argv[1], &(size_t){0}));
    if (strcmp(argv[4], "-") != 0)
        use_texture(argv[4], width);
    glUniform2f(glGetUniformLocation(program, "size"), (float)width, (float)height);
    const GLint location = glGetUniformLocation(program, "u");
    draw();
    const double wall = seconds(CLOCK_MONOTONIC), cpu = seconds(CLOCK_PROCESS_CPUTIME_ID);
    float uniforms[UNIFORMS];
    for (int frame = 0; fread(uniforms, sizeof uniforms, 1, stdin) == 1; frame++) {
        glUniform4fv(location, UNIFORMS / 4, uniforms);
        draw();
        if (strcmp(argv[5], "-") == 0)
            continue;
        char path[4096];
        snprintf(path, sizeof path, "%s/%04d.png", argv[5], frame);
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        require(stbi_write_png(path, width, height, 4, pixels, 0), path);
    }
    printf("%f %f\n", seconds(CLOCK_MONOTONIC) - wall, seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu);
    free(pixels);
    return 0;
}

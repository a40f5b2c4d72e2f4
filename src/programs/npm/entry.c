// clang 16 gives main another name, which Debian's Emscripten does not know yet.
int renamed_main(int count, char **arguments) __asm__("__main_argc_argv");
int enter(int count, char **arguments) __asm__("main");

int enter(int count, char **arguments) {
    return renamed_main(count, arguments);
}

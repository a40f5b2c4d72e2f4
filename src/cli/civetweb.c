// Only the preview needs CivetWeb, so the program runs without it, and starts as quickly.
#include "cli/late_library.h"

#include <civetweb.h>

static const LateLibrary LIBRARY = {"libcivetweb.so.1", "the preview", "CivetWeb", "libcivetweb1"};

GIVES(unsigned, mg_init_library, 1, unsigned)
GIVES(struct mg_context *, mg_start, 3, const struct mg_callbacks *, void *, const char **)
DOES(mg_stop, 1, struct mg_context *)
GIVES(int, mg_get_server_ports, 3, const struct mg_context *, int, struct mg_server_port *)
GIVES(const struct mg_request_info *, mg_get_request_info, 1, const struct mg_connection *)
GIVES(const char *, mg_get_header, 2, const struct mg_connection *, const char *)
GIVES(int, mg_get_var2, 6, const char *, size_t, const char *, char *, size_t, size_t)
GIVES(int, mg_write, 3, struct mg_connection *, const void *, size_t)

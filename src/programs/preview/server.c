#include "programs/preview/server.h"

#include "jobs/viewer/page.h"

#include <civetweb.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum Status {
    OK = 200,
    BAD_REQUEST = 400,
    FORBIDDEN = 403,
    NOT_FOUND = 404,
    NOT_ALLOWED = 405,
    FAILED = 500
};

// The page may run its own script and ask this server, and nothing else.
static const char HEADERS[] =
    "Cache-Control: no-store\r\n"
    "Content-Security-Policy: default-src 'none'; script-src 'unsafe-inline'; style-src "
    "'unsafe-inline'; img-src data:; connect-src 'self'; frame-ancestors 'none'\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Referrer-Policy: no-referrer\r\n"
    "X-Content-Type-Options: nosniff\r\n";

static int send_bytes(struct mg_connection *connection, enum Status status, const char *type,
                      const char *bytes, size_t size) {
    char head[sizeof HEADERS + 200];
    const int length = snprintf(
        head, sizeof head, "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s\r\n",
        (int)status, status == OK ? "OK" : "Refused", type, size, HEADERS);
    mg_write(connection, head, (size_t)length);
    mg_write(connection, bytes, size);
    return (int)status;
}

static int refuse(struct mg_connection *connection, enum Status status, const char *reason) {
    return send_bytes(connection, status, "text/plain; charset=utf-8", reason, strlen(reason));
}

// It frees the body.
static int send_body(struct mg_connection *connection, const char *type, Buffer *body) {
    const int status = body->failed ? refuse(connection, FAILED, "Out of memory.")
                                    : send_bytes(connection, OK, type, body->data, body->size);
    buffer_free(body);
    return status;
}

// Browsers leave HTTP's own port out of an address.
static bool is_place(const char *text, const char *name, int port) {
    enum { HTTP_PORT = 80 };
    char place[32];
    snprintf(place, sizeof place, "%s:%d", name, port);
    return strcmp(text, place) == 0 || (port == HTTP_PORT && strcmp(text, name) == 0);
}

// Another site can point a name of its own at this machine, but its requests then carry that name.
static bool is_from_own_page(const struct mg_connection *connection) {
    static const char *const names[] = {"127.0.0.1", "localhost"};
    static const char scheme[] = "http://";
    const char *host = mg_get_header(connection, "Host"),
               *origin = mg_get_header(connection, "Origin");
    const int port = mg_get_request_info(connection)->server_port;
    for (int i = 0; host && i < COUNT_OF(names); i++)
        if (is_place(host, names[i], port))
            return !origin || (strncmp(origin, scheme, strlen(scheme)) == 0 &&
                               is_place(origin + strlen(scheme), names[i], port));
    return false;
}

// It takes as long wherever the two differ, so that the token cannot be found letter by letter.
static bool has_token(const Server *server, const char *path) {
    const size_t length = strlen(server->start);
    if (!path || strlen(path) < length)
        return false;
    unsigned difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned)(path[i] ^ server->start[i]);
    return difference == 0;
}

// The index'th of that name. Returns false if there is none.
static bool read_text(const char *query, const char *name, int index, Path *text) {
    return mg_get_var2(query, strlen(query), name, text->text, sizeof text->text, (size_t)index) >=
           0;
}

// -1 if it is missing, or no whole number that an int holds.
static int read_index(const char *query, const char *name) {
    Path text;
    char *rest = NULL;
    const long number = read_text(query, name, 0, &text) ? strtol(text.text, &rest, 10) : -1;
    return number >= 0 && number < INT_MAX && rest != text.text && !*rest ? (int)number : -1;
}

static int send_page(const Server *server, struct mg_connection *connection) {
    Buffer text = {0}, page = {0};
    add_catalog_json(&server->previewer->catalog, &text);
    add_page(PREVIEW_PAGE, buffer_text(&text), &page);
    page.failed |= text.failed;
    buffer_free(&text);
    return send_body(connection, "text/html; charset=utf-8", &page);
}

static int send_scenes(const Server *server, struct mg_connection *connection) {
    Buffer text = {0};
    add_catalog_json(&server->previewer->catalog, &text);
    return send_body(connection, "application/json", &text);
}

static int send_frame(const Server *server, struct mg_connection *connection, const char *query,
                      WatchedScene *watched) {
    Path variant = {""}, override;
    read_text(query, "variant", 0, &variant);
    FrameRequest frame_request = {watched, read_index(query, "frame"), .variant = variant.text};
    if (frame_request.frame < 0)
        return refuse(connection, BAD_REQUEST, "There is no such frame.");
    for (int i = 0; read_text(query, "set", i, &override); i++)
        buffer_add(&frame_request.overrides, override.text, strlen(override.text) + 1);
    Buffer answer = {.failed = frame_request.overrides.failed};
    previewer_answer(server->previewer, &frame_request, &answer);
    buffer_free(&frame_request.overrides);
    return send_body(connection, "application/octet-stream", &answer);
}

// It polls, as --watch does. It also answers when nothing is saved, to free its thread.
static int send_version(const Server *server, struct mg_connection *connection, const char *query,
                        WatchedScene *watched) {
    const double poll_seconds = 0.01, end = os_steady_time() + 1;
    const int known = read_index(query, "version");
    int version = 0;
    while ((version = previewer_version(server->previewer, watched)) == known &&
           os_steady_time() < end)
        os_sleep(poll_seconds);
    Buffer text = {0};
    buffer_printf(&text, "{\"version\": %d}\n", version);
    return send_body(connection, "application/json", &text);
}

static int answer(struct mg_connection *connection) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    const Server *server = request->user_data;
    if (!is_from_own_page(connection) || !has_token(server, request->local_uri))
        return refuse(connection, FORBIDDEN, "Use the address that arclight preview has printed.");
    if (strcmp(request->request_method, "GET") != 0)
        return refuse(connection, NOT_ALLOWED, "Only GET is served.");
    const char *name = request->local_uri + strlen(server->start),
               *query = request->query_string ? request->query_string : "";
    if (!*name)
        return send_page(server, connection);
    if (strcmp(name, "scenes") == 0)
        return send_scenes(server, connection);
    if (strcmp(name, "frame") != 0 && strcmp(name, "wait") != 0)
        return refuse(connection, NOT_FOUND, "There is no such page.");
    WatchedScene *watched =
        catalog_watched_scene(&server->previewer->catalog, read_index(query, "scene"));
    if (!watched)
        return refuse(connection, BAD_REQUEST, "There is no such scene.");
    return (strcmp(name, "frame") == 0 ? send_frame : send_version)(server, connection, query,
                                                                    watched);
}

typedef struct Exchange {
    struct mg_connection *connection;
    int status;
} Exchange;

static void run_exchange(void *context) {
    Exchange *exchange = context;
    exchange->status = answer(exchange->connection);
}

// It answers every request itself, so CivetWeb never looks for a file. The stacks of CivetWeb's
// threads are too small for loading and drawing a scene.
static int on_request(struct mg_connection *connection) {
    Exchange exchange = {.connection = connection};
    Thread thread = {run_exchange, .context = &exchange};
    if (!os_start_thread(&thread))
        return refuse(connection, FAILED, "Out of memory.");
    os_join_thread(&thread);
    return exchange.status;
}

static bool make_token(Server *server, arc_error *error) {
    uint8_t bytes[TOKEN_BYTES];
    if (!os_random(bytes, sizeof bytes)) {
        fail(error, ARC_CANNOT_WRITE, NULL, "the system gives no random numbers for the address");
        return hint(error, "allow getentropy in the sandbox");
    }
    char *next = server->start;
    *next++ = '/';
    for (int i = 0; i < TOKEN_BYTES; i++)
        next += snprintf(next, sizeof "ff", "%02x", bytes[i]);
    memcpy(next, "/", sizeof "/");
    return true;
}

bool server_start(Server *server, Previewer *previewer, int port, arc_error *error) {
    *server = (Server){.previewer = previewer};
    char place[32];
    snprintf(place, sizeof place, "127.0.0.1:%d", port);
    // A browser keeps up to six connections open, and each takes a thread. A request has room for
    // the tuning of every control.
    const char *options[] = {"listening_ports",   place,    "num_threads", "24",
                             "enable_keep_alive", "yes",    "tcp_nodelay", "1",
                             "max_request_size",  "131072", NULL};
    if (!make_token(server, error))
        return false;
    mg_init_library(0);
    server->context =
        mg_start(&(struct mg_callbacks){.begin_request = on_request}, server, options);
    struct mg_server_port bound;
    if (!server->context || mg_get_server_ports(server->context, 1, &bound) != 1) {
        fail(error, ARC_CANNOT_WRITE, NULL, "cannot listen on %s", place);
        return hint(error, "choose another --port, or leave it out for a free one");
    }
    snprintf(server->address, sizeof server->address, "http://127.0.0.1:%d%s", bound.port,
             server->start);
    return true;
}

void server_stop(Server *server) {
    if (server->context)
        mg_stop(server->context);
}

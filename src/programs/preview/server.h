// Serves the preview's page and frames, to this machine alone and to whoever has its address.
#pragma once

#include "programs/preview/previewer.h"

enum { TOKEN_BYTES = 16 };

// It must stay in place.
typedef struct Server {
    Previewer *previewer;
    struct mg_context *context;
    char start[2 * TOKEN_BYTES + sizeof "//"]; // of every path: the token, between slashes
    char address[128];
} Server;

// Port 0 is any that is free.
bool server_start(Server *server, Previewer *previewer, int port, arc_error *error);
void server_stop(Server *server);

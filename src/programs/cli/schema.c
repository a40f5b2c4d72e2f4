#include "programs/cli/cli.h"

static int run(const Arguments *arguments) {
    (void)arguments;
    char *json = NULL;
    arc_error error;
    if (arc_schema(&json, &error) != ARC_OK)
        return report(&error);
    buffer_add_text(printout(), json);
    arc_text_free(json);
    return EXIT_FINE;
}

const Command SCHEMA_COMMAND = {
    "schema",
    "",
    "Print the JSON Schema of scenes, for editors.",
    "  arclight schema > arclight.schema.json\n",
    .run = run,
};

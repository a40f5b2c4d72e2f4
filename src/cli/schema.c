#include "cli/cli.h"

#include <stdio.h>

static int run(const Arguments *arguments) {
    (void)arguments;
    char *json = NULL;
    arc_error error;
    if (arc_schema(&json, &error) != ARC_OK)
        return report(&error);
    fputs(json, stdout);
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

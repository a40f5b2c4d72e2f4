// The command line: a client of arclight.h, and the only code that prints or exits.
#pragma once

#include "arclight.h"
#include "base/buffer.h"

enum ExitStatus { EXIT_FINE, EXIT_DIFFERENT, EXIT_BAD_INPUT, EXIT_CANNOT_WRITE };

typedef enum Flag {
    FLAG_END,
    FLAG_OUTPUT,
    FLAG_FORMAT,
    FLAG_COMPRESSION,
    FLAG_PREMULTIPLY,
    FLAG_SET,
    FLAG_VARIANT,
    FLAG_FRAME,
    FLAG_FRAMES,
    FLAG_SCALE,
    FLAG_NEAREST,
    FLAG_FILL,
    FLAG_SHARD,
    FLAG_THREADS,
    FLAG_ISA,
    FLAG_QUIET,
    FLAG_GOLDEN,
    FLAG_UPDATE,
    FLAG_REPORT,
    FLAG_JUNIT,
    FLAG_JSON,
    FLAG_TOLERANCE,
    FLAG_MAX_PIXELS,
    FLAG_DEPFILE,
    FLAG_DEP_TARGET,
    FLAG_WATCH,
    FLAG_CUES,
    FLAG_MAX_SIZE,
    FLAG_POT,
    FLAG_PADDING,
    FLAG_EXTRUDE,
    FLAG_GRID,
    FLAG_COLUMNS,
    FLAG_NO_TRIM,
    FLAG_NO_BLEED,
    FLAG_NUMBERED,
    FLAG_FROM,
    FLAG_RECURSIVE,
    FLAG_PRUNE,
    FLAG_DIALECT,
    FLAG_COMMON,
    FLAG_PARTS,
    FLAG_SMOOTH,
    FLAG_SHEET,
    FLAG_PICTURES,
    FLAG_ONLY,
    FLAG_IGNORE,
    FLAG_RULES,
    FLAG_FORGIVE_EDGES,
    FLAG_PORT,
    FLAG_NO_OPEN,
    FLAG_COUNT
} Flag;

// A flag as one command offers it.
typedef struct Option {
    Flag flag;
    const char *value; // its name in the help, or NULL for a switch
    const char *help;
} Option;

typedef struct Arguments {
    const struct Command *command;
    const char **operands;           // ends with NULL
    const char **values[FLAG_COUNT]; // of each flag, in order; ends with NULL
    int operand_count;
    Buffer expanded; // the texts of operands that came from wildcards
} Arguments;

typedef struct Command {
    const char *name, *operands, *summary, *examples;
    int min_operands, max_operands;
    const Option *options[4]; // groups, each ending with FLAG_END
    int (*run)(const Arguments *arguments);
    bool takes_several_scales, takes_pictures;
} Command;

extern const Command RENDER_COMMAND, ATLAS_COMMAND, CHECK_COMMAND, DIFF_COMMAND, VALIDATE_COMMAND,
    SCHEMA_COMMAND, INIT_COMMAND, INFO_COMMAND, PREVIEW_COMMAND;
extern const Option COMPARE_OPTIONS[];

// flags.c
const char *flag_name(Flag flag);
bool flag_takes_path(Flag flag);

// arguments.c
// Exits after --help or a usage error.
void parse_arguments(const Command *command, int count, char **words, Arguments *arguments);
void free_arguments(Arguments *arguments);
// The last value given, "" for a switch, or NULL.
const char *flag_text(const Arguments *arguments, Flag flag);
int flag_whole(const Arguments *arguments, Flag flag, int fallback, int min, int max);
// Reads a positive number from the start of a flag's text, and moves past it.
double flag_number(const Arguments *arguments, Flag flag, const char **text);

// operands.c
// Windows' shells leave * and ? to the program. Elsewhere this does nothing.
void expand_operands(Arguments *arguments);

// help.c
void print_command_help(const Command *command);
void print_main_help(const Command *const *commands);
_Noreturn PRINTF_LIKE(2, 3) void usage_error(const Command *command, const char *format, ...);

// terminal.c
// What is added to this goes to standard output at the end, or when it is flushed.
Buffer *printout(void);
// These two write to standard error. The format's result is cut after some thousand bytes.
void print_message_text(const char *text);
PRINTF_LIKE(1, 2) void print_message(const char *format, ...);
// Prints an error or a warning, and returns the exit status for it.
int report(const arc_error *error);
void on_notice(void *user, const arc_error *notice);
bool on_progress(void *user, int done, int total);
// Until end_job, Ctrl-C cancels the job, so that it can tidy up, and then ends the process.
void begin_job(bool is_quiet);
void end_job(void);
// Flushes the printout. Returns `status`, or that of a failure to write.
int finish_output(int status);

// job.c
// `is_different` is for a job that compares.
typedef arc_status Job(const Arguments *arguments, arc_batch *batch, bool *is_different,
                       arc_error *error);
// Runs a job, which may be NULL, and prints its summary. Returns the exit status.
int do_job(const Arguments *arguments, arc_batch *batch, Job *job);

// scenes.c: what the commands that take scenes share
extern const Option SCENE_OPTIONS[], WORK_OPTIONS[], WRITE_OPTIONS[];
// Loads the scenes, and then does the job.
int run_job(const Arguments *arguments, Job *job);

// watch.c
_Noreturn void watch(const Arguments *arguments, arc_batch_options options, Job *job);

#define FILL_HELP "Of a .tscn: N frames, in which its gauges go from empty to full."
// Those of --set, and the one that stands for --fill. Call it once.
const char *const *overrides_of(const Arguments *arguments);

#include "programs/cli/cli.h"

int do_job(const Arguments *arguments, arc_batch *batch, Job *job) {
    const bool is_quiet = flag_text(arguments, FLAG_QUIET);
    bool is_different = false;
    arc_error error;
    begin_job(is_quiet);
    const arc_status status = job ? job(arguments, batch, &is_different, &error) : ARC_OK;
    end_job();
    if (status != ARC_OK)
        return report(&error);
    if (!is_quiet || is_different)
        print_message_text(arc_batch_summary(batch));
    return is_different ? EXIT_DIFFERENT : EXIT_FINE;
}

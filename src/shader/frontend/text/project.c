#include "shader/frontend/text/project.h"

const GodotProject *find_project(Compilation *compilation) {
    if (compilation->project)
        return compilation->project;
    GodotProject *project = work_alloc(compilation, 1, sizeof *project);
    if (!project_open(compilation->assets, compilation->listing.path, project, compilation->error))
        longjmp(compilation->escape, 1);
    return compilation->project = project;
}

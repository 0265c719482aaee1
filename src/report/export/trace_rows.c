// `solve --trace FILE.csv`. Rows are written as they come, so there is no limit to their number.
#include "report/export/trace_files.h"

#include "app/console.h"
#include "app/escape.h"
#include "app/files.h"
#include "probe/trace.h"

#include <inttypes.h>

typedef struct {
    FILE *file;
    const Graph *graph;
    const Solver *solver;
    Text name;
    int32_t origin;
    int64_t step;
} RowWriter;

static void write_row(void *context, const SearchEvent *event) {
    RowWriter *writer = context;
    if (event->kind == CELL_EXPANDED) {
        const double g = graph_value(writer->graph, event->g);
        const double h = graph_value(writer->graph, event->h);
        fprintf(writer->file, "%s,%" PRId64 ",%.12g,%.12g,%.12g,%.12g,%.12g\n",
                text_string(&writer->name), ++writer->step,
                event->cell.x + writer->origin + 0.5 * event->halves[0],
                event->cell.y + writer->origin + 0.5 * event->halves[1], g, h,
                solver_f(writer->solver, g, h));
    }
}

bool save_trace_rows(const char *path, CaseRunner *runner, const Solution *solution, Error *error) {
    FILE *file = fopen(path, "we");
    if (!file) {
        return FAIL_WRITE(error, path);
    }
    fputs("solver,step,x,y,g,h,f\n", file);
    for (size_t i = 0; i < solution->count; i++) {
        RowWriter writer = {.file = file,
                            .graph = solution->task.graph,
                            .solver = &runner->solvers->entries[i].solver,
                            .origin = runner->checks.notation.origin};
        put_csv(&writer.name, writer.solver->name);
        trace_watch(runner, i, &solution->task, &(Observer){write_row, &writer});
        if (writer.step == 0 && solution->answers[i].row.metrics.expanded != 0) {
            say("note: %s shows no expansions, so it has no rows in %s", writer.solver->name, path);
        }
        text_free(&writer.name);
    }
    return file_close(file, path, error);
}

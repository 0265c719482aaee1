// Which files in a run folder pathrace can show that it wrote. It removes or replaces no others.
#ifndef PATHRACE_STORE_OWNERSHIP_H
#define PATHRACE_STORE_OWNERSHIP_H

#include "app/files.h"
#include "store/file_names.h"
#include "store/manifest.h"

// A run's files, with a folder standing for those in it; summary.json comes last. Ended by NULL.
extern const char *const run_files[];
// Ended by NULL.
extern const char *const plot_kinds[];

static inline bool is_subfolder(const char *name) {
    return strchr(name, '.') == NULL;
}

// Within the folder of plots.
FilePath plot_file_name(const char *kind, const char *moves, bool pdf);
// Whether it is one of the files that the first release lacked, and a file of the user's has its
// name. That one is left alone.
bool is_taken_by_user(const char *folder, const char *name);
// Ends each plot, so that it says for itself that it is ours and under which name.
void put_plot_signature(Text *text, const char *file_name);

// Refuses the folder if a run would replace anything there that is not ours. `plotted_rules` is
// NULL for a run without plots.
bool check_run_may_replace(const char *folder, const Names *plotted_rules, Error *error);
// The same for drawing a finished run again, and for a hunt.
bool check_report_may_replace(const char *folder, const Manifest *manifest, bool with_pdf,
                              Error *error);
bool check_hunt_may_replace(const char *folder, Error *error);
// Removes what the folder's run has in one of its subfolders.
bool remove_own_files(const char *folder, const char *subfolder, Error *error);
// Whether a run in the folder could write or remove the file.
bool run_would_replace(const char *folder, const char *file);

#endif

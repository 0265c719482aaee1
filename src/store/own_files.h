/* Files that may be replaced only while they are as pathrace wrote them. A hidden list in their
   folder holds the hash of each text that was written. */
#ifndef PATHRACE_STORE_OWN_FILES_H
#define PATHRACE_STORE_OWN_FILES_H

#include "app/text.h"
#include "base/error.h"

// True too for a file that is absent or empty. `name` is from the folder.
bool own_file_is_unedited(const char *folder, const char *name);
bool own_file_save(const char *folder, const char *name, Text *text, Error *error);

#endif

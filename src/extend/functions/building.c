#include "extend/functions/building.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/escape.h"
#include "app/files.h"
#include "app/lookup.h"
#include "app/pattern.h"
#include "extend/functions/entry_files.h"
#include "extend/programs/dialogue.h"

#define NATIVE_PATTERN "\\.(c|cpp|cc|cxx|c\\+\\+)\\z"

enum { BUILD_SECONDS = 120, MOST_OUTPUT_BYTES = 16 << 20, NOT_FOUND_STATUS = 127 };

static FilePath builds;

void builds_remove(void) {
    if (*builds.text) {
        tree_remove(builds.text);
    }
}

static void create_builds(void) {
    const char *temporary = getenv("TMPDIR");
    builds = path_join(temporary && *temporary == '/' ? temporary : "/tmp", "pathrace-XXXXXX");
    if (!mkdtemp(builds.text)) {
        *builds.text = '\0';
    }
    atexit(builds_remove);
}

static bool create_work_folder(FilePath *work, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static atomic_int count;
    pthread_once(&once, create_builds);
    char name[16];
    snprintf(name, sizeof name, "%d", ++count);
    *work = path_join(builds.text, name);
    return *builds.text ? folder_create(work->text, error)
                        : FAIL_UNFINISHED(error, "cannot create " SCRATCH_NAME);
}

// The path holds in any folder, and no program can take it for an option.
static void put_path(Text *command, const char *before, const char *path) {
    char *real = realpath(*path ? path : ".", NULL);
    text_put(command, before);
    put_shell_verbatim(command, real ? real : path);
    free(real);
}

// It empties the command. `output` may be NULL.
static bool run_tool(Text *command, const char *tool, Text *output, Error *error) {
    Dialogue dialogue = {0};
    Deadline deadline = deadline_after(BUILD_SECONDS);
    text_put(command, " 2>&1");
    bool good = dialogue_begin(&dialogue, text_string(command), error);
    command->length = 0;
    if (good) {
        const TalkResult result = dialogue_finish(&dialogue, &deadline, MOST_OUTPUT_BYTES);
        const int status = dialogue_end(&dialogue, 0);
        const char *printed = text_string(&dialogue.incoming);
        Match cause = {.group_end = strcspn(printed, "\n")};
        pattern_next(pattern_of("^(?:/[^:\\n]*/)?(.*(?:error:|undefined|multiple def).*)"), printed,
                     strlen(printed), &cause);
        good =
            result == TALK_TIMED_OUT
                ? FAIL_INPUT(error, "it does not compile within %d seconds", BUILD_SECONDS)
            : WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND_STATUS
                ? FAIL_INPUT(
                      error,
                      "it needs %s, which was not found; install that, or put it on the PATH", tool)
                : status == 0 || FAIL_INPUT(error, "it does not compile: %.500s",
                                            match_group(&cause, printed));
        if (output) {
            text_add(output, printed, strcspn(printed, "\n"));
        }
    }
    dialogue_free(&dialogue);
    return good;
}

static bool is_included(const Names *files, const char *source) {
    char *pattern = format_string("#\\s*include\\s*\"(.*/)?\\Q%.*s\\E\"",
                                  (int)strcspn(path_base(source), "\\"), path_base(source));
    bool included = false;
    for (size_t i = 0; i < files->count; i++) {
        included |= matches("\\.(c|h)[cpx+]*\\z", files->items[i]) &&
                    file_matches(files->items[i], pattern);
    }
    free(pattern);
    return included;
}

static bool build_native(const Names *files, const char *work, Text *run, Error *error) {
    Text command = {0};
    Text objects = {0};
    bool good = true;
    const char *linker = "cc";
    for (size_t i = 0; good && i < files->count; i++) {
        if (!matches(NATIVE_PATTERN, files->items[i]) || is_included(files, files->items[i])) {
            continue;
        }
        const bool is_c = matches("(?-i)\\.c\\z", files->items[i]);
        char *object = format_string("%s/%zu.o", work, i);
        linker = is_c ? linker : "c++";
        text_put(&command, is_c ? "cc -O2" : "c++ -O2 -std=gnu++20 -xc++");
        for (size_t j = 0; j < files->count; j++) {
            if (matches("\\.h(pp)?\\z", files->items[j])) {
                put_path(&command, " -I", path_folder(files->items[j]).text);
            }
        }
        put_path(&command, " -c ", files->items[i]);
        put_path(&command, " -o ", object);
        put_path(&objects, " ", object);
        free(object);
        good = run_tool(&command, is_c ? "cc" : "c++", NULL, error);
    }
    text_format(&command, "%s%s -lm", linker, text_string(&objects));
    put_path(&command, " -o ", path_join(work, "program").text);
    put_path(run, "", path_join(work, "program").text);
    good = good && run_tool(&command, linker, NULL, error);
    text_free(&command);
    text_free(&objects);
    return good;
}

// One that is called main, or the only one.
static const char *choose_main(const Names *candidates, size_t count, Error *error) {
    for (size_t i = 0; i < count; i++) {
        if (count == 1 || matches("^main\\.", path_base(candidates->items[i]))) {
            return candidates->items[i];
        }
    }
    error_set(error, STATUS_BAD_INPUT,
              count > 0 ? "any of" : "it has no program in C, C++, Java, Python or JavaScript");
    for (size_t i = 0; i < count; i++) {
        error_append(error, " %s%s", path_base(candidates->items[i]),
                     i + 1 < count ? "," : " could be the program");
    }
    return NULL;
}

// javac wants a public class in a file of its name, but a file is often named for its student.
static bool copy_java(const char *source, const char *folder, Text *command, Error *error) {
    Text text = {0};
    bool good = file_load(source, &text, error) && folder_create(folder, error);
    Text code = {text_string(&text), text.length, text.capacity};
    const size_t mark = strncmp(code.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    code = (Text){code.data + mark, code.length - mark, code.capacity - mark};
    Match name = {0};
    const bool is_public =
        pattern_next(
            pattern_of(
                "(?-i)(?:^|;) "
                "?public\\s+(?:(?:final|abstract)\\s+)*(?:class|enum|interface|record)\\s+(\\w+)"),
            code.data, code.length, &name) ||
        pattern_next(pattern_of("(?-i)^\\s*public\\s+class\\s+(\\w+)"), code.data, code.length,
                     &name);
    char *copy =
        format_string("%s/%s.java", folder, is_public ? match_group(&name, code.data) : "Entry");
    good = good && file_save(copy, &code, error);
    put_path(command, " ", copy);
    free(copy);
    text_free(&text);
    return good;
}

static bool build_java(const Names *files, const char *work, Text *run, Error *error) {
    const FilePath classes = path_join(work, "classes");
    Text command = {0};
    text_put(&command, "javac -encoding UTF-8");
    put_path(&command, " -d ", classes.text);
    bool good = true;
    for (size_t i = 0; good && i < files->count; i++) {
        char *folder = format_string("%s/%zu", work, i);
        good = !matches("(?<!module-info)\\.java\\z", files->items[i]) ||
               copy_java(files->items[i], folder, &command, error);
        free(folder);
    }
    Names built = {0};
    Names starts = {0};
    good = good && run_tool(&command, "javac", NULL, error) &&
           folder_list(classes.text, NULL, &built, error);
    for (size_t i = 0; i < built.count; i++) {
        if (file_matches(built.items[i], "\\x00\\x04main") &&
            file_matches(built.items[i], "\\Q([Ljava/lang/String;)V\\E")) {
            names_add(&starts, built.items[i]);
        }
    }
    const char *start = good && (starts.count > 0 || FAIL_INPUT(error, "it has no main"))
                            ? choose_main(&starts, starts.count, error)
                            : NULL;
    if (start) {
        start += strlen(classes.text) + 1;
        text_add(&command, start, strlen(start) - strlen(".class"));
        put_path(run, "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp ", classes.text);
        text_char(run, ' ');
        put_shell_verbatim(run, text_string(&command));
    }
    names_free(&built);
    names_free(&starts);
    text_free(&command);
    return start != NULL;
}

// Python also says where it lies, as a version manager's stand-in would be slow to start for each
// case.
static bool check_script(const char *script, Text *run, Error *error) {
    Text command = {0};
    Text interpreter = {0};
    const bool python = is_python(script);
    put_path(&command,
             python ? "python3 -I -c 'import sys; compile(open(sys.argv[1], \"rb\").read(), "
                      "sys.argv[1], \"exec\"); print(sys.executable)' "
             : file_matches(script, "^(import|export) ") ? "node --input-type=module --check <"
                                                         : "node --check ",
             script);
    const bool good = run_tool(&command, python ? "python3" : "node", &interpreter, error);
    put_shell_verbatim(run, python && path_exists(text_string(&interpreter)) ? interpreter.data
                            : python                                         ? "python3"
                                                                             : "node");
    put_path(run, python ? " -B " : " ", script);
    text_free(&command);
    text_free(&interpreter);
    return good;
}

static bool build(const Names *files, Text *run, Error *error) {
    Names compiled = files_matching(files, NATIVE_PATTERN "|\\.java\\z");
    Names runnable = files_matching(files, "(?<!\\.ipynb)\\z");
    size_t leading = 0;
    Names choices = rank_scripts(&runnable, &leading);
    bool good = true;
    bool has_java = false;
    for (size_t i = 0; i < compiled.count; i++) {
        has_java |= matches("\\.java\\z", compiled.items[i]);
        good = good && (leading == 0 || !file_matches(compiled.items[i], "\\bmain\\s*\\(") ||
                        FAIL_INPUT(error, "either %s or %s could be the program",
                                   path_base(compiled.items[i]), path_base(choices.items[0])));
    }
    FilePath work;
    if (good && leading > 0) {
        const char *script = choose_main(&choices, leading, error);
        good = script && check_script(script, run, error);
    } else if (good && compiled.count > 0) {
        good = create_work_folder(&work, error) &&
               (has_java ? build_java : build_native)(files, work.text, run, error);
    } else if (good) {
        for (size_t i = 0; i < files->count; i++) {
            if (access(files->items[i], X_OK) == 0) {
                names_add(&choices, files->items[i]);
            }
        }
        const char *executable = choose_main(&choices, choices.count, error);
        put_path(run, "", executable ? executable : "");
        good = executable != NULL;
    }
    names_free(&compiled);
    names_free(&runnable);
    names_free(&choices);
    return good;
}

const char *build_entry(const char *entry, Error *error) {
    Names files = {0};
    Text run = {0};
    if (path_is_folder(entry)) {
        put_path(&run, "cd ", entry);
        text_put(&run, " && ");
    }
    text_put(&run, "PYTHONHASHSEED=0 exec ");
    const char *command = entry_files(entry, &files, error) && build(&files, &run, error)
                              ? intern(text_string(&run))
                              : NULL;
    names_free(&files);
    text_free(&run);
    return command;
}

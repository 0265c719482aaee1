#include "cli/output_files.h"

#include "app/files.h"
#include "app/memory.h"

#include <expat.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { START_BYTES = 1 << 16 };

static bool starts_with(const char *start, const char *text) {
    start += strncmp(start, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return strncmp(start + strspn(start, " \t\r\n"), text, strlen(text)) == 0;
}

static bool is_baseline(UNUSED const char *path, const char *start) {
    return starts_with(start, "pathrace baseline ");
}

static void note_root(void *is_svg, const XML_Char *name, UNUSED const XML_Char **attributes) {
    int32_t *answer = is_svg;
    const char *colon = strrchr(name, ':');
    *answer = *answer < 0 ? strcmp(colon ? colon + 1 : name, "svg") == 0 : *answer;
}

static bool is_svg(UNUSED const char *path, const char *start) {
    int32_t answer = -1;
    XML_Parser parser = require_memory(XML_ParserCreate(NULL));
    XML_SetUserData(parser, &answer);
    XML_SetStartElementHandler(parser, note_root);
    XML_Parse(parser, start, (int)strlen(start), XML_FALSE);
    XML_ParserFree(parser);
    return answer > 0;
}

bool trace_is_page(const char *path) {
    const char *dot = strrchr(path_base(path), '.');
    return dot && (strcasecmp(dot, ".html") == 0 || strcasecmp(dot, ".htm") == 0);
}

static bool is_trace(const char *path, const char *start) {
    const char *title = strstr(start, "<title>");
    return trace_is_page(path) ? title && starts_with(title, "<title>pathrace trace</title>")
                               : starts_with(start, "solver,step,x,y,g,h,f");
}

static bool is_gradescope_result(UNUSED const char *path, const char *start) {
    return starts_with(start, "{") && strstr(start, "\"tests\"");
}

static const struct {
    OptionId option;
    bool creates_folders;
    const char *kind;
    bool (*is_of_kind)(const char *path, const char *start);
} outputs[] = {{OPTION_SAVE_BASELINE, true, "baseline", is_baseline},
               {OPTION_SVG, false, "SVG picture", is_svg},
               {OPTION_TRACE, false, "trace", is_trace},
               {OPTION_GRADESCOPE, true, "autograder's result", is_gradescope_result}};

void refuse_input_as_output(const Options *options, const char *input) {
    for (size_t i = 0; input && i < COUNT_OF(outputs); i++) {
        const char *path = options->values[outputs[i].option];
        struct stat status;
        if (path && path_same_file(path, strcmp(input, "-") == 0 ? "/dev/stdin" : input) &&
            stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
            usage_error("--%s %s would overwrite this command's own input",
                        option_name(outputs[i].option), path);
        }
    }
}

// A program's source is some word of its command.
static void refuse_user_code(const Options *options, const Extension *extension) {
    refuse_input_as_output(options, extension->interpreted ? NULL : extension->source);
    char *copy = copy_string(extension->source);
    for (char *rest = copy; extension->algorithm && rest;) {
        const char *word = strsep(&rest, " \t'\";&|<");
        refuse_input_as_output(options, strcmp(word, "-") == 0 ? NULL : word);
    }
    free(copy);
}

// An empty file, a device, a pipe and our own output have nothing to lose.
static bool holds_something(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0 &&
           strcmp(path, "/dev/stdout") != 0 && strcmp(path, "/dev/stderr") != 0;
}

void check_output_files(const Options *options) {
    refuse_input_as_output(options, options->values[OPTION_MAP]);
    refuse_input_as_output(options, options->values[OPTION_BASELINE]);
    refuse_input_as_output(options, options->values[OPTION_TEMPLATE]);
    for (size_t i = 0; i < options->operand_count; i++) {
        refuse_input_as_output(options, options->operands[i]);
    }
    for (size_t i = 0; i < options->extensions.count; i++) {
        refuse_user_code(options, options->extensions.items[i]);
    }
    bool has_output = false;
    char *start = allocate(START_BYTES + 1, 1);
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *path = options->values[outputs[i].option];
        Error error;
        has_output |= path != NULL;
        require_option(outputs[i].option,
                       !path || path_check_writable(path, outputs[i].creates_folders, &error),
                       &error);
        if (!path || !holds_something(path) || option_given(options, OPTION_FORCE)) {
            continue;
        }
        FILE *file = fopen(path, "re");
        start[file ? fread(start, 1, START_BYTES, file) : 0] = '\0';
        if (file) {
            fclose(file);
        }
        if (!outputs[i].is_of_kind(path, start)) {
            free(start);
            usage_error(
                "--%s %s: the file is no %s, and would be lost; name another file, or pass --force",
                option_name(outputs[i].option), path, outputs[i].kind);
        }
    }
    free(start);
    warn_unused(options, has_output ? NULL : (const OptionId[]){OPTION_FORCE, OPTION_END},
                "no option names a file to write; it does not apply to --out");
}

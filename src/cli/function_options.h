/* --function, and the options that say how to call it. Each of those is for the --function before
   it, or for all if there is none. */
#ifndef PATHRACE_CLI_FUNCTION_OPTIONS_H
#define PATHRACE_CLI_FUNCTION_OPTIONS_H

#include "cli/options.h"
#include "probe/inference/inference.h"

bool is_calling_option(OptionId option);
// What is stated for all, with the source and any call of "FILE[:CALL]", which may be NULL.
Function option_function(const Options *options, const char *source);
// `rule` gets that of --moves, if there is one.
Expectation option_expectation(const Options *options, Rule *rule);
// As infer, but exits with the message.
void require_inference(Inference *inference, const Expectation *expected, bool needs_rule);
// That of the ordered options.
void add_function_option(Options *options, size_t index);

#endif

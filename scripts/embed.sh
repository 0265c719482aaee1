#!/bin/sh
# Usage: embed.sh FILE...
# Prints C that holds each file as a string: report.css becomes report_css.
set -eu

echo '#include "app/assets.h"'
for file; do
    echo "const char $(basename "$file" | tr . _)[] = {"
    od -An -v -to1 "$file" | sed "s/[0-7][0-7]*/'\\\\&',/g"
    echo '0};'
done

#!/bin/sh
# Runs actionlint on the project's workflows, and on each that the manual shows.
set -eu
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
awk -v work="$work" '
    /^```/ { file = "" }
    file { print > file }
    /^```yaml/ { file = work "/" substr(FILENAME, 6) "-line-" FNR ".yml" }' docs/*.md
actionlint .github/workflows/*.yml "$work"/*.yml

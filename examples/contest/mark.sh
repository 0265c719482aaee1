#!/bin/sh
# Marks a folder of programs. mark.py says how, as does --help.
exec python3 -B "$(dirname "$0")/mark.py" "$@"

#!/bin/bash
# Usage: mark.sh FOLDER TEMPLATE PATHRACE-COMMAND...
# Marks every program in the folder in one run or hunt: each .py file, and each executable.
# ORIGIN=1 gives the programs coordinates that count from 1.
#
#   examples/contest/mark.sh examples/contest/entries examples/contest/template.txt \
#       build/pathrace hunt --board 8x8 --walls none --cases 300
set -eu
folder=$1 template=$2
shift 2

shopt -s nullglob

quoted() {
    for word; do
        [[ $word =~ ^[[:alnum:]_./-]+$ ]] || word="'${word//\'/\'\\\'\'}'"
        printf ' %s' "$word"
    done
}

adapter=$(quoted python3 "$(dirname "$0")/adapter.py" --origin "${ORIGIN:-0}" "$template")
programs=()
for file in "$folder"/*; do
    name=$(basename "$file" | tr ',:=' '___')
    if [[ $file == *.py ]]; then
        programs+=(--program "$name=${adapter# }$(quoted python3 "$file")")
    elif [[ -f $file && -x $file ]]; then
        programs+=(--program "$name=${adapter# }$(quoted "$file")")
    else
        echo "$file: left out, as it is neither Python nor executable; compile it first" >&2
    fi
done
if [ ${#programs[@]} -eq 0 ]; then
    echo "$folder: no program to mark" >&2
    exit 2
fi
exec "$@" "${programs[@]}"

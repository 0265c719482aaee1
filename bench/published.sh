#!/bin/sh
# Usage: published.sh PATHRACE DATA EVERY OUT
# Checks every row of the CSV files in DATA, and one row in EVERY of each scenario under it, against
# the answers that they carry.
set -eu
pathrace=$1 data=$2 every=$3 out=$4
if [ ! -d "$data" ]; then
    echo "Skipped the published answers: there is no folder '$data'. Name one with DATA=."
    exit 0
fi

set -- "$data"/*.csv
[ ! -d "$data/boards" ] || set -- "$@" "$data"/boards/*.csv
"$pathrace" run "$@" --solvers default,astar:landmarks --no-plots --out "$out/tables"
"$pathrace" run "$data"/*/*.scen --solvers dijkstra,astar:octile,astar:landmarks,jps,jps+,hubs \
    --every "$every" --no-plots --out "$out/scenarios"

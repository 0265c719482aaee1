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

# These lengths are exact, so they are held closer than `expected` is.
lengths=$data/any-angle/small-boards.csv
[ -f "$lengths" ] || exit 0
"$pathrace" run "$lengths" --solvers default,dijkstra,hubs --no-plots --out "$out/any-angle"
awk -F , 'FNR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
    NR == FNR { expected[FNR] = $at["expected"]; next }
    {
        gap = $at["optimal"] - expected[$at["line"]]
        compared++
        if (gap > 1e-8 || gap < -1e-8) { print FILENAME ":" FNR ": off by " gap; failed = 1 }
    }
    END { if (compared && !failed) print "Every length is within 1e-8."; exit failed || !compared }' \
    "$lengths" "$out/any-angle/results.csv"

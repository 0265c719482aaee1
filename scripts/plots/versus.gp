# versus-N.tsv: the first solver's expansions, this solver's.
set title "Solver against solver, case by case (" . rule . ")"
set xlabel "nodes expanded by " . names[1] . " (log scale)"
set ylabel "nodes expanded by the other (log scale)"
set logscale xy
set format xy "%.0s%c"
plot for [i=2:count] sprintf("versus-%d.tsv", i) using 1:2 with points \
        pointtype marks[i] pointsize 0.7 linecolor rgb colours[i] title names[i], \
    x with lines dashtype 2 linecolor rgb "#666666" title "equal"

# samples-N.tsv: optimal cost, expansions.
set title "Expansions against optimal length (" . rule . ")"
set xlabel "optimal path cost (log scale)"
set ylabel "nodes expanded (log scale)"
set logscale xy
set format xy "%.0s%c"
plot for [i=1:count] sprintf("samples-%d.tsv", i) using 1:2 with points \
    pointtype marks[i] pointsize 0.7 linecolor rgb colours[i] title names[i]

# samples-N.tsv: optimal cost, expansions.
set title "Expansions against optimal length (" . rule . ")"
set xlabel "optimal path cost"
set ylabel "nodes expanded (log scale)"
set logscale y
set format y "%.0s%c"
set xrange [0:*]
plot for [i=1:count] sprintf("samples-%d.tsv", i) using 1:2 with points \
    pointtype marks[i] pointsize 0.55 linecolor rgb colours[i] title names[i]

# speedup-N.tsv: optimal cost, and speed-up over the reference; geometric means of like cases.
set title "Speed-up against path length (" . rule . ")"
set xlabel "optimal path cost (log scale)"
set ylabel "times as fast as the reference (log scale)"
set logscale xy
set format xy "%g"
plot for [i=1:count] sprintf("speedup-%d.tsv", i) using 1:2 with linespoints \
    pointtype marks[i] pointsize 0.7 linewidth 1.5 linecolor rgb colours[i] title names[i]

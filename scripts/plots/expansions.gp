# samples-N.tsv: optimal cost, expansions.
heading = "Expansions against optimal length"
x_label = "optimal path cost (log scale)"
y_label = "nodes expanded (log scale)"
set logscale xy
log_x = log_y = 1
set format xy "%.0s%c"
plot for [i=1:count] sprintf("samples-%d.tsv", i) using 1:2 with points \
    pointtype marks[i] pointsize 0.7 linecolor rgb colours[i] \
    title names[i] at key_x(i), key_y(i)

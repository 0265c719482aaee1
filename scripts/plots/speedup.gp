# speedup-N.tsv: optimal cost, and speed-up over the reference; geometric means of like cases.
heading = "Speed-up against path length"
x_label = "optimal path cost (log scale)"
y_label = "typical speed-up (log scale)"
set logscale xy
log_x = log_y = 1
set format x "%.0s%c"
set format y "%g"
plot for [i=1:count] sprintf("speedup-%d.tsv", i) using 1:2 with linespoints \
    pointtype marks[i] pointsize 0.7 linewidth 1.5 linecolor rgb colours[i] \
    title names[i] at key_x(i), key_y(i)

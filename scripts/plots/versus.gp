# versus-N.tsv: the first solver's expansions, this solver's.
heading = "Nodes expanded, case by case (log scales)"
x_label = names[1]
y_label = "the other solver"
set logscale xy
log_x = log_y = 1
set format xy "%.0s%c"
plot for [i=2:count] sprintf("versus-%d.tsv", i) using 1:2 with points \
        pointtype marks[i] pointsize 0.7 linecolor rgb colours[i] \
    title names[i] at key_x(i - 1), key_y(i - 1), \
    x with lines dashtype 2 linecolor rgb "#666666" title "equal" at key_x(count), key_y(count)

# cactus-N.tsv: cases answered optimally, within seconds each.
heading = "Cases solved within a time limit"
x_label = "cases answered optimally"
y_label = "time limit per case (log scale)"
set logscale y
log_y = 1
set format y "%.0s %cs"
set format x "%.0s%c"
set xrange [0:*]
plot for [i=1:count] sprintf("cactus-%d.tsv", i) using 1:2 with linespoints pointnumber 5 \
    linewidth 1.6 pointtype marks[i] pointsize 0.6 linecolor rgb colours[i] \
    title names[i] at key_x(i), key_y(i)

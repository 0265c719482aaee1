# outlays.tsv: each solver's most bytes and mean seconds. front.tsv: those on the Pareto front.
heading = "Query time against memory"
x_label = "memory for a board (log scale)"
x_start = no_bytes
x_start_label = "none"
y_label = "mean time, as in the total (log scale)"
set logscale xy
log_x = log_y = 1
set format x "%.0s %cB"
set format y "%.0s %cs"
plot "front.tsv" using 1:2 with steps dashtype 2 linecolor rgb "#888888" \
    title "Pareto front" at key_x(count + 1), key_y(count + 1), \
    "" using 1:2 with points pointtype 6 pointsize 2.2 linecolor rgb "#888888" notitle, \
    for [i=1:count] "outlays.tsv" every ::i-1::i-1 using 1:2 with points \
    pointtype marks[i] pointsize 1.2 linewidth 2 linecolor rgb colours[i] \
    title names[i] at key_x(i), key_y(i)

# solvers.tsv: place, colour, name, mean seconds, percent not right, percent excess, time as text,
# percent worse than too long, percent not right as text, and typical seconds.
heading = "Time per case (log scale)"
x_label = "bar: mean, as in the total; diamond: typical"
y_label = ""
has_bars = 1
set logscale x
log_x = 1
set format x "%.0s %cs"
x_start = 10.0 ** floor(log10(least_seconds / 1.5))
plot "solvers.tsv" using 4:1:(x_start):4:($1 + 0.05):($1 + 0.42):2 with boxxyerror linecolor rgb variable, \
    "" using (x_start):($1 - 0.2):3 with labels left, \
    "" using 4:($1 + 0.25):7 with labels left offset 1,0, \
    "" using 10:($1 + 0.235) with points pointtype 13 pointsize 0.9 linecolor rgb "white", \
    "" using 10:($1 + 0.235) with points pointtype 12 pointsize 0.9 linecolor rgb "black"

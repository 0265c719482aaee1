# solvers.tsv: place, colour, name, mean seconds, percent not right, percent excess, time as text,
# percent worse than too long, and percent not right as text.
heading = "Time per solver"
x_label = "mean time per case (log scale)"
y_label = ""
has_bars = 1
set logscale x
log_x = 1
set format x "%.0s %cs"
x_start = 10.0 ** floor(log10(least_seconds / 1.5))
plot "solvers.tsv" using 4:1:(x_start):4:($1 + 0.05):($1 + 0.42):2 with boxxyerror linecolor rgb variable, \
    "" using (x_start):($1 - 0.2):3 with labels left, \
    "" using 4:($1 + 0.25):7 with labels left offset 0.5,0

# Lays the plot out, now that its data's range is known, and draws it into the file `drawn`.
set tics nomirror out scale 0.6,0.3
if (has_bars) {
    key_height = 0
    height = 112 + 2 * line * count
    unset key
    unset ytics
    set yrange [count + 0.6 : 0.5]
}
set lmargin at screen (has_bars ? 24.0 : 88.0) / width
set rmargin at screen 1 - 28.0 / width
set tmargin at screen 1 - 50.0 / height
set bmargin at screen (62.0 + key_height) / height
set label heading at screen 0.5, 1 - 15.0 / height center
set label rule at screen 0.5, 1 - 34.0 / height center textcolor rgb "#555555"
set label x_label at screen 0.5, (16.0 + key_height) / height center
set label y_label at screen 12.0 / width, graph 0.5 center rotate by 90
set border (has_bars ? 1 : 3) linecolor rgb "#666666"
set grid linetype 1 linecolor rgb "#e6e6e6"
set micro

# Left to itself, gnuplot 6 spaces the ticks evenly on a short log axis. These lie on powers of ten,
# and are few enough not to touch.
below(least) = floor(log10(least) + 1e-9)
above(most) = ceil(log10(most * 1.05))
if (log_x) {
    low = below(x_start > 0 ? x_start : GPVAL_DATA_X_MIN)
    high = above(GPVAL_DATA_X_MAX)
    set xrange [0.999 * 10.0 ** low : 10.0 ** (high + (has_bars ? (high - low) / 5.0 : 0))]
    set xtics 10.0 ** low, 10.0 ** ((high - low + 4) / 5) logscale
    if (x_start_label ne "") { set xtics add (x_start_label x_start) }
}
if (!log_x && !has_bars) {
    step = 10.0 ** floor(log10(GPVAL_DATA_X_MAX))
    step = GPVAL_DATA_X_MAX > 4 * step ? 2 * step : step
    set xtics 0, step
}
if (log_y) {
    low = below(GPVAL_DATA_Y_MIN)
    high = above(GPVAL_DATA_Y_MAX)
    set yrange [0.999 * 10.0 ** low : 10.0 ** high]
    set ytics 10.0 ** low, 10.0 ** ((high - low + 8) / 9) logscale
}

if (pdf) {
    set terminal pdfcairo size (width / 107.0)in,(height / 107.0)in noenhanced font "sans-serif,12"
} else {
    set terminal svg size width,height dynamic noenhanced font "sans-serif,14" background rgb "white"
}
set output drawn
replot
unset output

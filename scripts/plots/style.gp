# Comes before each plot, whose own script draws it to no file; finish.gp comes after.
# pathrace has set `rule`, `count`, `longest_name`, and per solver `colours` and `marks`. The names
# are read from a table, so users' text never stands in a script. For SVG they are placeholders,
# replaced in the finished file.
reset
set encoding utf8
set datafile separator tab
set datafile commentschars ""
stats "solvers.tsv" using (names[int($1)] = strcol(3), $1) nooutput
set terminal unknown
set style fill solid noborder

# Sizes are in pixels. A narrow plot's text can still be read on a phone.
width = pdf ? 640 : 450
line = 19

# gnuplot's own key guesses at the width of text, so each entry is given its place.
key_columns = width / (70 + 9 * longest_name) > 1 ? 2 : 1
key_lines = (count + key_columns) / key_columns
key_height = line * key_lines
height = 360 + key_height
key_x(i) = (44.0 + (i - 1) % key_columns * width / 2) / width
key_y(i) = (key_lines - (i - 1) / key_columns - 0.2) * line / height
set key Left reverse samplen 1.5

# A plot sets `heading`, `x_label` and `y_label`, and those of these that apply.
log_x = log_y = has_bars = x_start = 0
x_start_label = ""

#!/bin/sh
# Usage: make.sh PATHRACE FOLDER
# Writes every dataset into the folder. The seeds are fixed, so the bytes are the same anywhere.
set -eu
pathrace=$(realpath "$1")
mkdir -p "$2/maps"
cd "$2"

gen() { "$pathrace" gen "$@"; }

gen pairs --board 8x8 >knight-8x8.csv
{
    gen pairs --board 1x4
    gen pairs --board 2x6 --no-header
    gen pairs --board 3x3 --no-header
    gen pairs --board 3x4 --no-header
    gen pairs --board 4x4 --no-header
    gen random --board 3x60 --count 60 --seed 1 --no-header
    gen random --board 200x4 --count 60 --seed 2 --no-header
} >knight-narrow.csv
gen random --board 100x100 --count 300 --seed 3 >knight-100x100.csv
gen random --board 1000x1000 --count 30 --seed 4 >knight-1000x1000.csv

gen map --board 96x96 --wall-percent 45 --seed 5 >maps/knight-walls.txt
gen random --map maps/knight-walls.txt --moves knight --count 200 --seed 6 >knight-walls.csv
gen map --board 9x10 --wall-percent 20 --seed 7 >maps/horse-9x10.txt
gen random --map maps/horse-9x10.txt --moves horse --count 300 --seed 8 >horse-9x10.csv
gen random --board 40x40 --moves leaper:1:3 --count 100 --seed 9 >leaper-1-3.csv

gen map --board 201x201 --kind maze --seed 10 >maps/maze.txt
gen map --board 200x200 --kind rooms --wall-percent 20 --seed 11 >maps/rooms.txt
gen map --board 200x200 --kind random --wall-percent 25 --seed 12 >maps/random-walls.txt
for name in maze rooms random-walls; do
    {
        gen random --map "maps/$name.txt" --moves grid4 --reachable --count 100 --seed 13
        gen random --map "maps/$name.txt" --moves octile --reachable --count 100 --seed 14 --no-header
    } >"$name.csv"
done

# Past about 41% walls, a four-neighbour map falls apart into islands.
gen map --board 64x64 --wall-percent 42 --seed 15 >maps/islands.txt
gen random --map maps/islands.txt --moves grid4 --count 100 --seed 16 >unreachable.csv

# Roads at half the cost catch out a heuristic that is not scaled down to them.
terrain='0=wall,other=value'
gen map --board 96x96 --wall-percent 8 --costs 0.5,1,3,8 --seed 19 >maps/terrain.txt
{
    gen random --map maps/terrain.txt --legend $terrain --moves grid4 --reachable --count 100 --seed 20
    gen random --map maps/terrain.txt --legend $terrain --moves octile --reachable --count 100 \
        --seed 21 --no-header
} >terrain.csv
{
    gen random --map maps/random-walls.txt --moves hex --reachable --count 100 --seed 22
    gen random --map maps/random-walls.txt --moves hex-odd-r --reachable --count 100 --seed 23 --no-header
} >hexagons.csv
gen random --map maps/rooms.txt --moves any-angle --reachable --count 60 --seed 24 >any-angle.csv
gen random --map maps/random-walls.txt --moves any-angle --reachable --count 60 --seed 25 --no-header >>any-angle.csv
gen walk --map maps/rooms.txt --moves king --from 4,4 --to 150,130 >walk.csv

for row in 0 1 2 3 4 5 6 7 8 9; do
    echo "0 0 0 0 0 $((row <= 7)) 0 0 0 0"
done >maps/classroom.txt
cat >classroom.csv <<END
id,width,height,map,start_x,start_y,goal_x,goal_y,expected
classroom knight,100,100,,88,15,95,1,7
classroom maze,,,maps/classroom.txt,0,5,7,0,18
END

# The cases behind bench/baseline.txt: a few under every rule, on every kind of board.
mkdir -p sample
{
    echo moves,width,height,map,start_x,start_y,goal_x,goal_y,legend
    sample() { gen random --map "maps/$1.txt" --moves "$2" --count "$3" --seed 17 --no-header; }
    {
        for moves in knight horse leaper:1:3; do sample knight-walls $moves 12; done
        for moves in grid4 king octile octile-cut octile-squeeze octile-10-14; do
            sample random-walls $moves 8
            sample rooms $moves 4
        done
        sample maze octile 4
        sample islands grid4 6
        for moves in hex hex-odd-r hex-even-r hex-odd-q hex-even-q octile:diagonal=1.41; do
            sample random-walls $moves 4
        done
        for moves in knight grid4 octile octile:charge=mean4 hex-odd-r:charge=mean; do
            gen random --map maps/terrain.txt --legend $terrain --moves $moves --count 4 --no-header
        done
    } | sed 's|,maps/|,,,../maps/|'
    for moves in knight leaper:2:3 grid4 octile; do
        gen random --board 60x4 --moves $moves --count 4 --seed 18 --no-header
        echo "$moves,inf,inf,-7,3,24,-18"
    done | sed 's/,/,,/3'
    for options in '' :ends=corner :squeeze=yes; do
        sample random-walls "any-angle$options" 4
    done | sed 's|,maps/|,,,../maps/|'
} >sample/cases.csv
gen walk --map maps/terrain.txt --legend $terrain --moves octile --from 57,77 --to 63,73 --flips 2 \
    >sample/walk.csv

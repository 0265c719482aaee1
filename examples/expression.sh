#!/bin/sh
# Audits two formulas for the octile distance. The first is exact; the second rounds the square
# root of 2 up to 1.5, so the audit refutes it and exits 1.
exec "${PATHRACE:-build/pathrace}" audit --board 16x16 --moves octile \
    --heuristic 'exact=max(dx,dy) + (sqrt(2)-1) * min(dx,dy)' \
    --heuristic 'rounded=max(dx,dy) + 0.5 * min(dx,dy)'

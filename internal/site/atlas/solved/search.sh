#!/usr/bin/env bash
# Writes the atlas's tables afresh, with the mexcheck on the PATH.
set -euo pipefail
cd "$(dirname "$0")"

solve() { mexcheck solve --csv "$@" >/dev/null || [ $? = 3 ]; } # 3: some game is undecided

solve octal-0.csv '0.[0-7][0-7][0-7]' --max-heaps 131072
solve octal-4.csv '4.[0-7][0-7][0-7]' --max-heaps 32768
solve pass.csv '0.[0-7][0-7][0-7]' '4.[0-7][0-7][0-7]' --with-pass --max-heaps 32768
solve hexadecimal.csv '0.[0-F][0-F][0-F]' --max-heaps 4096 --timeout 1h
solve misere.csv '0.[0-7][0-7][0-7]' --misere --max-order 300 --max-heaps 1000

# Games that Flammenkamp found to settle late, and those with the same values but for a shift.
solve slow.csv 0.16 '0.56[0-3]' 0.354 0.376 '4.[02][67][4-7]' '4.[46][0-3][67]'
solve long.csv '0.05[4,6]' 0.104 '0.4[57][4-7]'

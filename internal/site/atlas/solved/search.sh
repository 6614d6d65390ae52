#!/usr/bin/env bash
# Writes the atlas's tables and reports afresh, with the mexcheck on the PATH. Name some parts to write only those.
set -euo pipefail
cd "$(dirname "$0")"

solve() { mexcheck solve --force "$@" >/dev/null || [ $? = 3 ]; } # 3: some game is undecided

# These stop at a heap, so they give the same results on every machine.
octal() { solve --csv octal.csv '[04].???' --max-heaps 1048576 --timeout 3h; }
pass() { solve --csv pass.csv '[04].???' --with-pass --max-heaps 32768 --timeout 3h; }
hexadecimal() { solve --csv hexadecimal.csv '0.[0-F][0-F][0-F]' --max-heaps 8192 --timeout 3h; }
misere() { solve --csv misere.csv '0.???' --misere --max-order 300 --max-heaps 1000 --timeout 3h; }

# Games that Flammenkamp found to settle past those heaps, and those with the same values but for a shift.
latest=(0.354 0.376 '0.05[4,6]' 0.104 '0.4[57][4-7]')
late() { solve --csv late.csv "${latest[@]}" --timeout 3h; }

# With a pass, the games that settle late are too slow to be proved again at each build. So they are kept
# as signed reports, whose key is thrown away. The second search stops by the clock.
late_pass() {
  XDG_CONFIG_HOME=$(mktemp -d)
  export XDG_CONFIG_HOME
  mexcheck key public >pass.pub
  solve --report pass-0.127.dsse --with-pass 0.127 &
  solve --report pass-later.dsse --with-pass --budget 5m '4.[02][67][4-7]' 0.16 '0.56[0-3]' '4.[46][0-3][67]' "${latest[@]}"
  wait $!
  rm -r "$XDG_CONFIG_HOME"
}

# The two longest known periods were proved in shards, as docs/long.md describes.
longest() { cp ../../../../fixtures/long/{0.106.dsse,4.404.dsse,signer.pub} .; }

# S with one more move c, for every S of up to three members below 11; a few other shapes; and the theorem of docs/conjecture.md.
families() {
  local found last a b sets
  found=$(mktemp -d)
  find_all() { mexcheck solve -o "$found/families.jsonl" "$@" >/dev/null; }
  sed 's/^{/{"id": "a pre-period that grows as a square, where a line was conjectured", /' \
    ../../../../fixtures/conjecture/claim.json >"$found/conjecture.json"
  for ((last = 1; last <= 10; last++)); do
    sets=("subtraction($last,c)")
    for ((a = 1; a < last; a++)); do
      sets+=("subtraction($a,$last,c)")
      for ((b = a + 1; b < last; b++)); do sets+=("subtraction($a,$b,$last,c)"); done
    done
    find_all "${sets[@]}" --for "c=$((last + 1)).."
  done
  find_all 'subtraction(k)' 'subtraction(k,2*k)' 'subtraction(k,k+1)' 'subtraction(2*k+1,2*k+3,4*k+5)' --for k=1..
  find_all 'subtraction(1,k,k+1)' --for k=2..
  find_all 'subtraction(2,4*k,4*k+2)' --for k=3.. --with-pass --pass-rule one-time
  (cd "$found" && mexcheck verify conjecture.json families.jsonl --require-least --force --csv "$OLDPWD/families.csv" >/dev/null)
  rm -r "$found"
}

equal() { cp ../../../../fixtures/equal-games.csv .; }

[ $# -gt 0 ] || set -- octal pass hexadecimal misere late late_pass longest families equal
for part; do "$part"; done

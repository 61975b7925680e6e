#!/usr/bin/env bash
# Two people, 1 to 9, and a screen that is cleared.
cells=(1 2 3 4 5 6 7 8 9)
marks=(X O)
draw() {
  printf '\033[H\033[2J'
  printf ' %s | %s | %s\n' "${cells[@]}"
}
draw
for ((turn = 0; turn < 9; turn++)); do
  mark=${marks[turn % 2]}
  while read -r -p "Player $((turn % 2 + 1)): " key; do
    [[ $key =~ ^[1-9]$ && ${cells[key - 1]} == "$key" ]] && break
    echo "Not free."
  done
  cells[key - 1]=$mark
  draw
  for line in 012 345 678 036 147 258 048 246; do
    if [[ ${cells[${line:0:1}]}${cells[${line:1:1}]}${cells[${line:2:1}]} == "$mark$mark$mark" ]]; then
      echo "Player $((turn % 2 + 1)) wins."
      exit
    fi
  done
done
echo "Drawn."

#!/usr/bin/env bash
# rafter profile: the translator's slowdown, its rates against programs' own clocks, and its memory.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"
cd "$WORK"
cc -O3 -march=native -D_GNU_SOURCE -I"$ROOT" "$ROOT/tests/bench/profiled.c" -o profiled -lm
sed 's/^run.*/run 1000/' /usr/share/lammps/examples/melt/in.melt >in.melt
seconds_of rafter run --suite roofs --profile quick --out machine >/dev/null
mkdir records
caches=1$(for level in l1 l2 l3; do printf ,%.0f "$(rafter get machine cpu.$level.size)"; done)

# under MODE COMMAND...: natively, sampled, counted, or counted with the cache model.
under() {
    local probe=("RAFTER_PROFILE_FOLDER=$WORK/records" "LD_PRELOAD=$BUILD/lib/rafter/profile.so")
    case $1 in
    native) probe=() ;;
    counted) probe+=(RAFTER_PROFILE_COUNT=) ;;
    modelled) probe+=("RAFTER_PROFILE_COUNT=$caches") ;;
    esac
    env "${probe[@]}" "${@:2}"
}

# own_seconds MODE NAME
own_seconds() {
    if [ "$2" = lammps ]; then
        under "$1" lmp -log none -in in.melt | awk '/^Loop time/ { print $4 }'
    else
        under "$1" ./profiled "$2" 1 | cut -d' ' -f2
    fi
}

echo "Slowdown, by each program's own clock (median of $ROUNDS alternating rounds)"
for name in triad triad_in_l1 stencil product sparse lammps calls exponentials; do
    for _ in $(seq "$ROUNDS"); do
        echo "$(own_seconds counted $name) $(own_seconds native $name) $(own_seconds sampled $name) $(own_seconds modelled $name)"
    done >seconds
    case $name in calls | exponentials) target=3 ;; *) target=1.15 ;; esac
    report "$name, sampled" "$(awk '{ print $3 / $2 }' seconds | median)"
    report "$name, counted" "$(awk '{ print $1 / $2 }' seconds | median)" "<=" $target
    report "$name, with the cache model" "$(awk '{ print $4 / $2 }' seconds | median)" "<=" 5
done

echo "A function's rate against the program's own clock"
for name in triad stencil product sparse; do
    rafter profile --machine machine --out "$name" -- ./profiled $name 1 >own 2>/dev/null
    read -r flops seconds <own
    rate=$(jq --arg name $name '[.functions[] | select(.name | startswith($name))][0].rate' "$name/profile.json")
    report "$name, $seconds s: distance, %" "$(calculate "100 * sqrt(($rate * $seconds / $flops - 1) ^ 2)")" "<=" 5
done
report "triad: modelled DRAM bytes against the hand count, %" \
    "$(jq '[.functions[] | select(.name | startswith("triad"))][0] | (.bytes.dram / (12 * .flops) - 1) * 100 | fabs' triad/profile.json)" "<=" 5

echo "Whole runs"
for round in $(seq "$ROUNDS"); do
    native=$(seconds_of lmp -log none -in in.melt)
    calculate "$(seconds_of rafter profile --machine machine --out "lammps$round" -- lmp -log none -in in.melt) / $native"
done >ratios
report "a default profile of LAMMPS over a native run" "$(median <ratios)" "<=" 6
peak_memory() {
    /usr/bin/time -f %M env RAFTER_PROFILE_FOLDER=records RAFTER_PROFILE_COUNT="$caches" LD_PRELOAD="$BUILD/lib/rafter/profile.so" \
        ./profiled sparse "$1" 2>&1 | tail -1
}
report "more memory in a run 20 times as long, KiB" $(($(peak_memory 4) - $(peak_memory 0.2))) "<=" 1024

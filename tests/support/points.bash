# shellcheck shell=bash
# What the tests of application points share.
export POINTS=$FIXTURES/points MACHINE=$FIXTURES/points/machine.json

# predict ARGUMENT...: keeps the JSON of predict kernel on the machine with round figures.
predict() {
    rafter predict kernel "$MACHINE" --json "$@" >result.json
}

# holds EXPRESSION: jq finds it true of that JSON. `X | is(Y)` allows for rounding.
holds() {
    jq -e "def is(y): (. / y - 1 | fabs) < 1e-6; $1" result.json >/dev/null || { cat result.json && false; }
}

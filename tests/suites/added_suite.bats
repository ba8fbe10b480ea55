#!/usr/bin/env bats
# A sample file that joins a run afterwards.

load ../support/common

@test "a suite whose samples were added later is no longer called skipped" {
    cp -r "$FIXTURES/version-1" old
    run -0 rafter fit old
    [[ $output == *"The gpu suite was skipped"* ]]
    { head -n 1 old/samples/run.jsonl | jq -c '.suite = "gpu"' && tail -n 1 old/samples/run.jsonl; } >old/samples/gpu.jsonl
    run -0 rafter fit old
    [[ $output != *"The gpu suite was skipped"* ]]
}

@test "a skipped suite is recorded as such, whatever its reason says" {
    cp -r "$FIXTURES/version-1" old
    sed -i '/"record":"note"/c {"record":"outcome","suite":"gpu","state":"skipped","reason":"of the weather"}' old/samples/run.jsonl
    run -0 rafter fit old
    [[ $output == *"The gpu suite was skipped: of the weather."* ]]
}

/* The parts of the MPI worker that need no MPI: its choice of sizes, and its buffers. */
#include <string.h>

#include "drivers/mpi/buffers.h"
#include "drivers/mpi/sizes.h"
#include "tests/support/unit.h"

enum { STEP_BYTES = 5000, MOST_SIZES = 64 };

/* Adds sizes until none is asked for, and returns how many there are then. */
static int refine_fully(TimedSize *timed, double step_seconds)
{
    uint64_t sizes[MOST_FIRST_SIZES];
    int count = 0;
    for (int fresh = sizes_first(1 << 24, sizes); fresh > 0; fresh = sizes_refine(timed, count, 3, sizes))
        for (int i = 0; i < fresh; i++) {
            assert_true(count < MOST_SIZES);
            timed[count++] = (TimedSize){sizes[i], 1e-6 + (double)sizes[i] / 5e9 +
                                                       step_seconds * (sizes[i] >= STEP_BYTES)};
        }
    return count;
}

static void the_ladder_runs_from_nothing_to_the_largest(void **state)
{
    uint64_t sizes[MOST_FIRST_SIZES];
    assert_int_equal(sizes_first(6, sizes), 5);
    assert_memory_equal(sizes, ((uint64_t[]){0, 1, 2, 4, 6}), 5 * sizeof *sizes);
    assert_int_equal(sizes_first(1 << 30, sizes), MOST_FIRST_SIZES);
}

static void a_line_gets_no_more_sizes(void **state)
{
    TimedSize timed[MOST_SIZES] = {{0}};
    assert_int_equal(refine_fully(timed, 0), 26);
}

static void a_step_is_closed_in_on(void **state)
{
    TimedSize timed[MOST_SIZES] = {{0}};
    int count = refine_fully(timed, 1e-6), after = 0;
    while (timed[after].bytes < STEP_BYTES)
        after++;
    assert_near((double)timed[after].bytes, (double)timed[after - 1].bytes, 0.05);
    for (int i = 1; i < count; i++)
        assert_true(timed[i].bytes > timed[i - 1].bytes);
}

static void a_payload_tells_sender_place_and_every_byte(void **state)
{
    Buffers buffers;
    assert_true(buffers_open(&buffers, 4096, false, 7));
    memcpy(buffers.receive + 64, buffers.send + 64, 21);
    memcpy(buffers.receive + 128, buffers.send + 64, 21);
    assert_true(buffers_received(&buffers, 64, 21, 7));
    assert_false(buffers_received(&buffers, 64, 21, 6));
    assert_false(buffers_received(&buffers, 128, 21, 7));
    for (size_t i = 64; i < 64 + 21; i++) {
        buffers.receive[i] ^= 1;
        assert_false(buffers_received(&buffers, 64, 21, 7));
        buffers.receive[i] ^= 1;
    }
    assert_int_equal(buffers_next(&buffers, 100) + buffers_next(&buffers, 100), 0);
    buffers_close(&buffers);
}

static void cold_messages_cover_the_memory_and_stay_inside(void **state)
{
    enum { BYTES = 1 << 18, LINES = BYTES / 64 };
    Buffers buffers;
    assert_true(buffers_open(&buffers, BYTES, true, 0));
    bool used[LINES] = {false};
    int distinct = 0;
    for (int i = 0; i < LINES; i++) {
        size_t line = buffers_next(&buffers, 8) / 64;
        distinct += !used[line];
        used[line] = true;
    }
    assert_int_equal(distinct, LINES);
    for (int i = 0; i < 100; i++)
        assert_true(buffers_next(&buffers, 100000) + 100000 <= BYTES);
    buffers_close(&buffers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ladder_runs_from_nothing_to_the_largest),
        cmocka_unit_test(a_line_gets_no_more_sizes),
        cmocka_unit_test(a_step_is_closed_in_on),
        cmocka_unit_test(a_payload_tells_sender_place_and_every_byte),
        cmocka_unit_test(cold_messages_cover_the_memory_and_stay_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

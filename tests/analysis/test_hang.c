/* The diagnosis of hangs, on made-up reports. */
#include <string.h>

#include "analysis/hang/diagnosis.h"
#include "analysis/hang/ranks.h"
#include "tests/support/unit.h"

#define IN_BARRIER                                                                                           \
    ",\"call\":\"MPI_Barrier\",\"collectives\":[[1,5]],\"communicators\":[[1,0,5,\"MPI_Barrier\"]]"
#define BEHIND ",\"communicators\":[[1,0,4,\"MPI_Barrier\"]]"

static void report(Stacks *stacks, int rank, int ranks, int thread, const char *frames, const char *rest)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "[1,%d]<stderr>:" STACK_LINE_START
                    ",\"version\":1,\"rank\":%d,\"ranks\":%d,\"thread\":%d,"
                    "\"cause\":\"asked\",\"code\":0,\"host\":\"node%d\",\"frames\":[%s]%s}\r\n",
                    rank, rank, ranks, thread, rank / 128, frames, rest);
    stacks_take_lines(stacks, text);
    assert_int_equal(text->len, 0);
}

static void expect(const Stacks *stacks, Blame blame, const char *culprits, const char *words)
{
    g_autoptr(Diagnosis) diagnosis = diagnosis_new(stacks, true);
    g_autofree char *line = diagnosis_line(diagnosis);
    assert_int_equal(diagnosis->blame, blame);
    assert_string_equal(ranks_text(diagnosis->culprits).text, culprits);
    if (!strstr(line, words))
        fail_msg("%s", line);
}

static void a_large_job_has_few_groups(void **state)
{
    enum { RANKS = 65536 };
    g_autoptr(Stacks) stacks = stacks_new();
    for (int rank = 0; rank < RANKS; rank++) {
        /* Each spins somewhere else within MPI, in a stripped program. */
        Text spinning =
            text_of("\"/x/libuct.so\",%d,\"/x/libmpi.so.40\",7,\"/x/mpi.so\",9,\"/x/app\",32", rank % 97);
        report(stacks, rank, RANKS, 0, rank == 4711 ? "\"/x/app\",64,48" : spinning.text,
               rank == 4711 ? BEHIND : IN_BARRIER);
    }
    expect(stacks, BLAME_OUTSIDE, "rank 4711",
           "on node36, which stayed outside MPI while the others waited. Stack of rank 4711: app+0x40 < "
           "app+0x30. "
           "Stack of ranks 0-4710, 4712-65535: MPI_Barrier < app+0x20");
}

static void a_busy_rank_that_nobody_needs_is_not_blamed(void **state)
{
    g_autoptr(Stacks) stacks = stacks_new();
    for (int rank = 0; rank < 6; rank++)
        report(stacks, rank, 7, 0, "1",
               text_of(",\"call\":\"MPI_Ssend\",\"peers\":[%d]", (rank + 1) % 6).text);
    report(stacks, 6, 7, 0, "2", "");
    expect(stacks, BLAME_DEADLOCK, "ranks 0-5", "which waits for rank 4, and so on round 6 ranks");
}

static void the_stray_in_a_cycle_is_blamed(void **state)
{
    g_autoptr(Stacks) stacks = stacks_new();
    for (int rank = 0; rank < 4; rank++)
        report(stacks, rank, 4, 0, "1",
               rank == 2 ? ",\"call\":\"MPI_Recv\",\"peers\":[0]" BEHIND : IN_BARRIER);
    expect(stacks, BLAME_DEADLOCK, "rank 2", "rank 0 waits for rank 2, which waits for rank 0");
}

static void a_listening_thread_hides_no_busy_one(void **state)
{
    g_autoptr(Stacks) stacks = stacks_new();
    report(stacks, 0, 2, 0, "1", IN_BARRIER);
    report(stacks, 1, 2, 1, "2", ",\"call\":\"MPI_Recv\",\"peers\":[-1]");
    report(stacks, 1, 2, 0, "3", BEHIND);
    expect(stacks, BLAME_OUTSIDE, "rank 1", "stayed outside");
}

static void silence_comes_first_and_equals_are_not_blamed(void **state)
{
    g_autoptr(Stacks) stacks = stacks_new();
    expect(stacks, BLAME_NONE, "ranks", "No rank answered");
    report(stacks, 0, 3, 0, "1", "");
    expect(stacks, BLAME_SILENT, "ranks 1-2", "did not answer");
    report(stacks, 1, 3, 0, "1", "");
    report(stacks, 2, 3, 0, "2", "");
    expect(stacks, BLAME_NONE, "ranks", "may only have needed more time");
}

static void other_and_unfinished_lines_stay(void **state)
{
    g_autoptr(Stacks) stacks = stacks_new();
    g_autoptr(GString) text = g_string_new("one\n" STACK_LINE_START ",\"rank\":-1}\ntwo\n" STACK_LINE_START);
    stacks_take_lines(stacks, text);
    assert_string_equal(text->str, "one\ntwo\n" STACK_LINE_START);
    assert_int_equal(stacks->threads->len, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_large_job_has_few_groups),
                                       cmocka_unit_test(a_busy_rank_that_nobody_needs_is_not_blamed),
                                       cmocka_unit_test(the_stray_in_a_cycle_is_blamed),
                                       cmocka_unit_test(a_listening_thread_hides_no_busy_one),
                                       cmocka_unit_test(silence_comes_first_and_equals_are_not_blamed),
                                       cmocka_unit_test(other_and_unfinished_lines_stay)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Matrices read alike however they were saved, and bad ones are refused by name. */
#include <string.h>

#include "base/text.h"
#include "formats/traffic/traffic_file.h"
#include "tests/support/unit.h"

/* "RANKS: 0>1 BYTES xCOUNT, ..." and the notes, or the error. */
static char *describe(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Traffic) traffic = traffic_parse("m", text, &error);
    if (!traffic)
        return g_strdup(error->message);
    GString *found = g_string_new(text_of("%u:", traffic->ranks).text);
    for (uint32_t i = 0; i < traffic->pairs; i++) {
        Flow flow = traffic->flows[i];
        g_string_append_printf(found, " %u>%u %.0f%s", flow.source, flow.target, flow.bytes,
                               isnan(flow.count) ? "" : text_of(" x%.0f", flow.count).text);
    }
    for (guint i = 0; i < traffic->notes->len; i++)
        g_string_append_printf(found, " | %s", (const char *)traffic->notes->pdata[i]);
    return g_string_free(found, FALSE);
}

static void check(const char *const cases[][2], size_t count)
{
    int wrong = 0;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *found = describe(cases[i][0]);
        if (!g_pattern_match_simple(cases[i][1], found)) {
            print_error("%s\ngave \"%s\", not \"%s\"\n", cases[i][0], found, cases[i][1]);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

#define THREE "3: 0>1 1500 1>2 20 2>0 300"

static void dense_tables_read_alike(void **state)
{
    static const char *const cases[][2] = {
        {"0,1500,0\n0,0,20\n300,0,0\n", THREE},
        {"7,1500,0\r\n0,7,20\r\n300,0,7", THREE},
        {"0,1500,0,\n0,0,20,\n300,0,0,\n", THREE},
        {"0;1.500;0\n0;0;20,0\n3,0E+02;0;0\n", THREE},
        {"0\t1500\t\n\t\t20\n300\t\t0\n", THREE},
        {"# savetxt\n0.0e+00 1.5e+03 0.0e+00\n0.0e+00 0.0e+00 2.0e+01\n3.0e+02 0.0e+00 0.0e+00\n", THREE},
        {"    0  1500     0\n    0     0    20\n  300     0     0\n", THREE},
        {",0,1,2\n0,0,1500,0\n1,0,0,20\n2,300,0,0\n", THREE},
        {",0,,2\n0,0,1500,0\n1,0,0,20\n2,300,0,0\n", THREE},
        {"0,1,2\n0,1500,0\n0,0,20\n300,0,0\n", THREE},
        {"\"\",\"V1\",\"V2\",\"V3\"\n\"1\",NA,\"1,500\",0\n\"2\",0,NA,20\n\"3\",300,0,NA\n", THREE},
        {"from/to,r0,r1,r2\nr0,0,1500,0\nr1,0,0,20\nr2,300,0,0\n", THREE},
        {"Job 17 on 3 nodes\n0,1500,0\n0,0,20\n300,0,0\nreal 0m1.2s\n", THREE " | Passed over 1 line *"},
        {"0,5\n6,0\n", "2: 0>1 5 1>0 6"},
        {"0,0,0,0,0\n0,0,0,0,0\n0,0,0,0,0\n0,0,0,0,0\n0,0,0,0,0\n", "5:"},
        {"rank,0,1,2,3,4,5,6,7\n0,0,9,,,,,,\n1,0,0,0,0,0,0,0,0\n2,0,0,0,0,0,0,0,0\n3,0,0,0,0,0,0,0,0\n4,0,0,"
         "0,0,0,0,0,0\n"
         "5,0,0,0,0,0,0,0,0\n6,0,0,0,0,0,0,0,0\n7,0,0,0,0,0,0,4,0\n",
         "8: 0>1 9 7>6 4"},
        {"0,1,0,0,0\n0,0,1,0,0\n", "m has 2 rows of 5 columns: it is cut short*"},
        {"0,9,0,0,0\n0,0,1,0,0\n0,0,1\n", "m:3: the row has 3 cells, where the first has 5"},
        {"0,9,0,0,0\n0,0,-1,0,0\n", "m:2: \"-1\" is not a number of bytes*"},
        {"0,9,0,0,0\n0,0,x,0,0\n", "m:2: \"x\" is not a number of bytes*"},
    };
    check(cases, G_N_ELEMENTS(cases));
}

static void lists_read_alike(void **state)
{
    static const char *const cases[][2] = {
        {"2,0,300\n0,1,1000\n1,2,20\n0,1,500\n", THREE},
        {"0 1 1500\n1 2 20\n2 0 300\n", THREE " | The table was read as a list*"},
        {"source,target,bytes\n0,1,1500\n1,2,20\n2,0,300\n1,1,99\n", THREE},
        {"# src dst size\n0 1 1500\n1 2 20\n# more\n2 0 300\n", THREE},
        {",Bytes,To,From\n0,1500,1,0\n1,20,2,1\n2,300,0,2\n", THREE},
        {"send_rank;recv_rank;volume (kB)\n0;1;1,5\n1;2;0,02\n2;0;0,3\n", THREE},
        {"a,b,kB\n0,1,1.5\n1,0,2\n", "2: 0>1 1500 1>0 2000"},
        {"src,dst,messages,message bytes\n0,1,3,1500\n", "2: 0>1 1500 x3"},
        {"0,1,1500,3\n1,0,0,2\n", "2: 0>1 1500 x3 1>0 0 x2"},
        {"1,2,10\n2,1,10\n", "3: 1>2 10 2>1 10 | Rank 0 is in no line*"},
        {"a,b,c\n0,1,5\n", "2: 0>1 5 | No heading names the columns*"},
        {"\x1b[1msrc\x1b[0m\u00a0dst kB\n0 1 5\n", "2: 0>1 5000"},
        {"source,target,bytes\n0,1,5\n#DIV/0!,0,5\n", "m:3: \"#DIV/0!\" is not a rank*"},
        {"source,target,count\n0,1,5\n", "m: the heading names no column of bytes"},
        {"source,target,bytes\n0,1,5\n1,-2,5\n", "m:3: \"-2\" is not a rank*"},
        {"source,target,bytes\n0,1,5\n1,x,5\n", "m:3: \"x\" is not a rank*"},
        {"source,target,bytes\n0,1,5\n1,0\n", "m:3: \"\" is not a number of bytes*"},
        {"source,target,bytes\n0,1,5\n1,0,1,500\n", "m:3: the row has 4 cells*"},
        {"source,target,bytes\n0,1,18446744073709551615\n", "m:2: * is not a number of bytes*"},
        {"source,target,bytes\n0,4000000000,5\n", "m:2: rank 4000000000 is past the limit of 1048576 ranks"},
        {"%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 5\n", "m is a Matrix Market file*"},
        {"hello\n", "m is no communication matrix*"},
        {"\n", "m is empty"},
        {"[machine]\nname = x\n", "m is a spec sheet, not a communication matrix"},
    };
    check(cases, G_N_ELEMENTS(cases));
}

#define MPIP                                                                                                 \
    "@ mpiP\n@ MPI Task Assignment : 0 a\n@ MPI Task Assignment : 1 a\n@ MPI Task Assignment : 2 a\n 0 1 2 " \
    "3\n"
#define MPIP_ROWS                                                                                            \
    MPIP "--- Start Communication Matrix ---\nSource\tTarget\tTotal Amount\tTotal "                          \
         "Count\n0\t0\t50\t2\n0\t1\t50\t2\n"
#define RANK_0                                                                                               \
    "# POINT TO POINT\nE\t0\t1\t50 bytes\t2 msgs sent\t0,2\nI\t0\t1\t8 bytes\t1 msgs sent\n# OSC\n"          \
    "# COLLECTIVES\nC\t0\t1\t8 bytes\t1 msgs sent\nD\tMPI_COMM_WORLD\tprocs: 0,1\nA2A\t0\t8 bytes\t1 msgs "  \
    "sent\n"
#define RANK_1 "# POINT TO POINT\nE\t1\t0\t70 bytes\t1 msgs sent\n# OSC\n"

static void tools_reports_read(void **state)
{
    static const char *const cases[][2] = {
        {MPIP_ROWS "--- End Communication Matrix ---\n1 0 9 9\n", "3: 0>1 50 x2 | This mpiP * each rank."},
        {MPIP_ROWS "1\t0\t12", "3: 0>1 50 x2 | * | The matrix is partial*"},
        {MPIP_ROWS "1\t0\t-12\t1\n", "m:10: \"-12\" is not a number of bytes*"},
        {MPIP, "m is an mpiP report without a communication matrix*"},
        {"job starts\n" RANK_0 RANK_1 "done\n",
         "2: 0>1 50 x2 1>0 70 x1 | The 8 B that collectives sent are left out*"},
        {RANK_0, "2: 0>1 50 x2 | The matrix is partial: only 1 of the 2 *"},
        {RANK_0 "# POINT TO POINT\nE\t1\t0\t70 bytes\t1",
         "2: 0>1 50 x2 | The matrix is partial: m is cut short*"},
        {RANK_0 RANK_1 RANK_0 RANK_1, "m: there are more reports than the 2 ranks*"},
        {RANK_0 RANK_1 "D\tMPI_COMM_WORLD\tprocs: 0,1,2\n", "m:12: this is of a run on 3 ranks*"},
    };
    check(cases, G_N_ELEMENTS(cases));
}

static void flows_are_summed_and_sorted(void **state)
{
    enum { RANKS = 101 };
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    for (uint32_t i = 0; i < 2 * RANKS * RANKS; i++) {
        uint32_t pair = i * 7919 % (RANKS * RANKS);
        assert_true(traffic_builder_add(builder, (Flow){pair / RANKS, pair % RANKS, pair, 1}, NULL));
    }
    g_autoptr(Traffic) traffic = traffic_builder_finish(builder, 200);
    assert_int_equal(traffic->ranks, 200);
    assert_int_equal(traffic->pairs, RANKS * (RANKS - 1));
    assert_near(traffic->self_count, 2 * RANKS, 0);
    for (uint32_t pair = 0; pair < RANKS * RANKS; pair++)
        if (pair / RANKS == pair % RANKS)
            assert_null(traffic_flow(traffic, pair / RANKS, pair % RANKS));
        else
            assert_near(traffic_flow(traffic, pair / RANKS, pair % RANKS)->bytes, 2.0 * pair, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_tables_read_alike),
        cmocka_unit_test(lists_read_alike),
        cmocka_unit_test(tools_reports_read),
        cmocka_unit_test(flows_are_summed_and_sorted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* likwid's rows on each processor, and the joining of its runs. */
#include "tests/support/points.h"

#define GROUP(name, rows)                                                                                    \
    "TABLE,Group 1 Metric," name ",2\nMetric,HWThread 0\nRuntime (RDTSC) [s],2\n" rows "\n"
#define FLOPS GROUP("FLOPS_DP", "DP [MFLOP/s],100")
#define MEMORY GROUP("MEM", "Memory bandwidth [MBytes/s],400")
#define A64FX                                                                                                \
    GROUP("FLOPS_SP", "SP (FP) [MFLOP/s],10\nSP (FP+SVE128) [MFLOP/s],40\nSP (FP+SVE256) [MFLOP/s],60\n"     \
                      "SP (FP+SVE512) [MFLOP/s],100")

static void each_processors_flops_have_their_precision(void **state)
{
    static const char *const cases[][2] = {
        {GROUP("MEM_SP", "MFLOP/s,100\nAVX [MFLOP/s],80"), "fp32"},
        {GROUP("MEM_DP", "MFLOP/s,100\nAVX [MFLOP/s],80"), "fp64"},
        {"Group: 1\n| Event | Counter | a:0:0 |\n| FP_ARITH_INST_RETIRED_SCALAR_SINGLE | PMC1 | 5 |\n"
         "| Metric | a:0:0 |\n| Runtime (RDTSC) [s] | 2 |\n| MFLOP/s | 100 |\n",
         "fp32"},
        {A64FX, "fp32"},
        {GROUP("FLOPS_HP", "HP (FP) [MFLOP/s],10\nHP (FP+SVE512) [MFLOP/s],100"), "fp16"},
        {GROUP("FLOPS_DP", "DP [MFLOP/s] (SSE assumed),25\nDP [MFLOP/s] (AVX512 assumed),100"), "fp64"},
        {GROUP("FLOPS", "SP/DP [MFLOP/s] (scalar assumed),50\nSP [MFLOP/s] (vector assumed),200\n"
                        "DP [MFLOP/s] (vector assumed),100"),
         "fp64"},
        {GROUP("FLOPS", "FP rate [MFLOP/s],100\nSVE FP rate [MFLOP/s],70"), NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(cases[i][0], MEMORY, NULL);
        g_autoptr(Points) points = parse(text);
        assert_point(points, 100e6, "dram", 0.25);
        assert_int_equal(g_strcmp0(points_at(points, 0)->precision, cases[i][1]), 0);
    }
}

static void an_assumed_row_is_named_and_can_be_chosen(void **state)
{
    g_autoptr(Points) widest = parse(A64FX MEMORY);
    assert_noted(widest, "SP (FP+SVE512)");
    g_autoptr(Points) chosen = parse_with(A64FX MEMORY, (PointsOptions){.flops_row = "sve128"});
    assert_point(chosen, 40e6, "dram", 0.1);
    assert_int_equal(chosen->notes->len, 0);
}

static void each_processors_bytes_have_their_level(void **state)
{
#define LOW GROUP("MEM1", "Memory bandwidth (channels 0-3) [MBytes/s],300")
    static const char *const cases[][2] = {
        {FLOPS GROUP("L3", "L3 access bandwidth [MBytes/s],400\nL3 access rate [%],9"), "l3"},
        {FLOPS GROUP("L3", "L3 load bandwidth [MBytes/s],300\nL3 bandwidth [MBytes/s],400"), "l3"},
        {FLOPS GROUP("L2", "L1D<-L2 load bandwidth [MBytes/s],300\nL1<->L2 bandwidth [MBytes/s],400"), "l2"},
        {FLOPS GROUP("L2LOAD", "L2 load bandwidth [MBytes/s],300")
             GROUP("L2STORE", "L2 store bandwidth [MBytes/s],100"),
         "l2"},
        {FLOPS GROUP("HBM", "Memory read bandwidth [MBytes/s],300\nMemory bandwidth [MBytes/s],400"), "hbm"},
        {LOW FLOPS GROUP("MEM2", "Memory bandwidth (channels 4-7) [MBytes/s],100"), "dram"},
        {FLOPS GROUP("MEM", "Memory data volume [GBytes],0.8"), "dram"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Points) points = parse(cases[i][0]);
        assert_point(points, 100e6, cases[i][1], 0.25);
    }
    assert_refused(FLOPS LOW, "run both MEM1 and MEM2");
}

static void a_part_of_the_flops_is_not_taken_for_all(void **state)
{
    assert_refused(GROUP("FLOPS_AVX", "Packed DP [MFLOP/s],100") MEMORY, "no flop count");
    assert_refused(GROUP("FLOPS_FMA", "[MFLOP/s],100") MEMORY, "no flop count");
}

static void precisions_add_up_only_where_the_counters_tell_them_apart(void **state)
{
#define ZEN_EVENTS "TABLE,Group 1 Raw,FLOPS,1\nEvent,Counter,HWThread 0\nRETIRED_SSE_AVX_FLOPS_ALL,PMC2,5\n"
#define SINGLE GROUP("FLOPS_SP", "SP [MFLOP/s],300")
    g_autoptr(Points) apart = parse(FLOPS SINGLE MEMORY);
    assert_point(apart, 400e6, "dram", 1);
    assert_string_equal(points_at(apart, 0)->precision, "fp32");
    g_autoptr(Points) alike = parse(ZEN_EVENTS FLOPS ZEN_EVENTS SINGLE MEMORY);
    assert_point(alike, 100e6, "dram", 0.25);
}

static void repeated_runs_pair_up_in_order(void **state)
{
    g_autoptr(Points) points = parse(GROUP("G", "SP MFLOP/s,100") GROUP("G", "SP MFLOP/s,300") GROUP(
        "G", "L2 data volume [GBytes],1") GROUP("G", "L2 bandwidth [MBytes/s],100"));
    assert_int_equal(points_count(points), 2);
    assert_string_equal(points_at(points, 1)->name, "whole program (run 2)");
    assert_string_equal(points_at(points, 0)->precision, "fp32");
    assert_near(points_at(points, 0)->intensities[0].value, 0.2, 1e-12);
    assert_near(points_at(points, 1)->intensities[0].value, 3, 1e-12);
}

static void likwid_mpirun_gives_a_point_per_node(void **state)
{
    g_autoptr(Points) points = parse(
        "TABLE,Region solve,Group 1 Metric,MEM_DP,3\nMetric,a:0:0,a:1:8,b:2:0\nRuntime (RDTSC) [s],2,1,4\n"
        "DP [MFLOP/s],100,200,50\nMemory bandwidth [MBytes/s],800,0,50\n"
        "TABLE,Region solve,Group 1 Metric STAT,MEM_DP,1\nMetric,Sum,Min,Max\nDP [MFLOP/s] "
        "STAT,350,50,200\n");
    assert_int_equal(points_count(points), 2);
    assert_string_equal(points_at(points, 0)->name, "solve on a");
    assert_near(points_at(points, 0)->rate, 200e6, 1e-12);
    assert_near(points_at(points, 0)->intensities[0].value, 0.25, 1e-12);
    assert_string_equal(points_at(points, 1)->name, "solve on b");
    assert_near(points_at(points, 1)->rate, 50e6, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_processors_flops_have_their_precision),
        cmocka_unit_test(an_assumed_row_is_named_and_can_be_chosen),
        cmocka_unit_test(each_processors_bytes_have_their_level),
        cmocka_unit_test(a_part_of_the_flops_is_not_taken_for_all),
        cmocka_unit_test(precisions_add_up_only_where_the_counters_tell_them_apart),
        cmocka_unit_test(repeated_runs_pair_up_in_order),
        cmocka_unit_test(likwid_mpirun_gives_a_point_per_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Nsight Compute's metrics, in each of the forms and names that it gives them. */
#include "tests/support/points.h"

#define HEADER "ID,Kernel Name,Block Size,CC,Metric Name,Metric Unit,Metric Value\n"
#define ROW_ON(capability, metric, unit, value)                                                              \
    "0,k,\"(256, 1, 1)\"," capability "," metric "," unit "," value "\n"
#define ROW(metric, unit, value) ROW_ON("8.0", metric, unit, value)
#define OPERATION(name) "sm__sass_thread_inst_executed_op_" name "_pred_on.sum"
#define COUNT(name, value) ROW(OPERATION(name), "inst", value)
#define TENSOR(value) ROW("sm__inst_executed_pipe_tensor.sum", "inst", value)
#define TIME ROW("gpu__time_duration.sum", "s", "1")
#define BYTES ROW("dram__bytes.sum", "byte", "1000")
/* The first row tells the GPU. */
#define LAUNCH_ON(capability) HEADER ROW_ON(capability, "gpu__time_duration.sum", "s", "1") BYTES
#define LAUNCH LAUNCH_ON("8.0")

static void instructions_count_as_in_nvidias_rooflines(void **state)
{
    static const struct {
        const char *text, *precision;
        double flops;
    } cases[] = {
        {LAUNCH COUNT("dadd", "1") COUNT("dmul", "10") COUNT("dfma", "100"), "fp64", 211},
        {LAUNCH COUNT("fadd", "1") COUNT("fmul", "10") COUNT("ffma", "100"), "fp32", 211},
        {LAUNCH COUNT("hadd", "1") COUNT("hmul", "10") COUNT("hfma", "100"), "fp16", 422},
        {LAUNCH_ON("10.0") COUNT("fadd2", "1") COUNT("fmul2", "10") COUNT("ffma2", "100")
             COUNT("ffma", "500"),
         "fp32", 1422},
        {LAUNCH COUNT("dfma", "100") COUNT("ffma", "101"), "fp32", 402},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Points) points = parse(cases[i].text);
        assert_point(points, cases[i].flops, "dram", cases[i].flops / 1000);
        assert_string_equal(points_at(points, 0)->precision, cases[i].precision);
    }
}

static void every_form_of_a_metric_gives_the_same_point(void **state)
{
#define WORK COUNT("dfma", "1000")
#define CYCLES(unit)                                                                                         \
    ROW(unit "__cycles_elapsed.avg", "cycle", "500") ROW(unit "__cycles_elapsed.avg.per_second", "Khz", "0.5")
    static const char *const texts[] = {
        HEADER CYCLES("sm") BYTES WORK,
        HEADER CYCLES("smsp")
            BYTES ROW("smsp__sass_thread_inst_executed_op_dfma_pred_on.sum", "inst", "1000"),
        HEADER CYCLES("sm") CYCLES("smsp")
            BYTES WORK ROW("smsp__sass_thread_inst_executed_op_dfma_pred_on.sum", "inst", "1000"),
        HEADER CYCLES("smsp") BYTES ROW(OPERATION("dfma") ".per_cycle_elapsed", "inst/cycle", "2"),
        LAUNCH ROW("sm__cycles_elapsed.avg.per_second", "cycle/msecond", "0.5")
            ROW(OPERATION("dfma") ".per_cycle_elapsed", "inst/cycle", "2"),
        LAUNCH ROW(OPERATION("dfma") ".per_second", "inst/ms", "1"),
        LAUNCH ROW(OPERATION("dfma") ".per_second", "inst/ms", "1.01") WORK,
        LAUNCH ROW(OPERATION("dfma") ".peak_sustained", "inst/cycle", "3456") WORK,
        HEADER TIME WORK ROW("dram__bytes.sum.per_second", "Kbyte/s", "1"),
        HEADER TIME WORK ROW("dram__bytes_read.sum", "Kbyte", "0.75")
            ROW("dram__bytes_write.sum", "byte", "250"),
        HEADER BYTES WORK ROW("Duration (gpu__time_duration.sum)", "usecond", "\"1,000,000\""),
        "step 1, \"warm\n==PROF== Connected\n" HEADER TIME "1,2,3,4,5,6,7\nsolver: \"done\n" BYTES WORK
        "real 0m3s\n",
        "0: " HEADER "1: hello\n0: " TIME "0: " BYTES "0: " WORK,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Points) points = parse(texts[i]);
        assert_point(points, 2000, "dram", 2);
    }
}

static void sectors_and_return_paths_stand_in_for_a_caches_bytes(void **state)
{
    static const struct {
        const char *text, *level;
        double bytes;
    } cases[] = {
        {HEADER TIME WORK ROW("lts__t_sectors.sum", "sector", "10"), "l2", 320},
        {HEADER TIME WORK ROW("lts__lts2xbar_cycles_active.sum", "cycle", "10"), "l2", 320},
        {HEADER TIME WORK ROW("l1tex__lsu_writeback_active_mem_lg.sum", "cycle", "10"), "l1", 1280},
        {HEADER TIME WORK ROW("lts__t_bytes.sum", "byte", "500") ROW("lts__t_sectors.sum", "sector", "10"),
         "l2", 500},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Points) points = parse(cases[i].text);
        assert_point(points, 2000, cases[i].level, 2000 / cases[i].bytes);
    }
}

static void only_matrix_instructions_need_a_factor(void **state)
{
#define MOVES(value) ROW("sm__inst_executed_pipe_tensor_op_hmma_type_hfma2.sum", "inst", value)
    static const struct {
        const char *text;
        double flops;
    } plain[] = {
        {LAUNCH WORK TENSOR("0"), 2000},
        {LAUNCH WORK TENSOR("10") COUNT("hfma", "320"), 2000},
        {LAUNCH_ON("9.0") WORK TENSOR("10") COUNT("hfma", "310"), 2000},
        {LAUNCH WORK TENSOR("10") MOVES("10") COUNT("hfma", "20"), 2000},
        {LAUNCH TENSOR("10") MOVES("10") COUNT("hfma", "640"), 2560},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++) {
        g_autoptr(Points) points = parse(plain[i].text);
        assert_point(points, plain[i].flops, "dram", plain[i].flops / 1000);
    }
    assert_refused(LAUNCH WORK TENSOR("10") COUNT("hfma", "32"), "it ran on tensor cores");
    assert_refused(LAUNCH_ON("7.0") WORK TENSOR("10") COUNT("hfma", "320"), "it ran on tensor cores");
    assert_refused(LAUNCH WORK TENSOR("10") COUNT("hfma", "640"), "may be matrix products or plain FP16");
    assert_refused(
        LAUNCH WORK ROW("sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active", "%", "80"),
        "it used the tensor pipe");
    g_autoptr(Points) points = parse_with(LAUNCH TENSOR("10") MOVES("4") COUNT("hfma", "128"),
                                          (PointsOptions){.tensor_flops = (char *[]){"512", NULL}});
    assert_point(points, 6 * 512, "dram", 6 * 0.512);
    assert_int_equal(points_at(points, 0)->held_to, HELD_TO_TENSOR);
}

static void doubts_about_the_flops_are_noted(void **state)
{
    static const char *const cases[][2] = {
        {LAUNCH WORK, "lacks one of the add, mul and fma metrics"},
        {LAUNCH_ON("10.0") COUNT("ffma", "1"), "fadd2, fmul2 and ffma2"},
        {LAUNCH WORK TENSOR("10") COUNT("hfma", "320"), "as flops they would add 64%"},
        {LAUNCH WORK "1,k,,8.0,dram__bytes.sum,byte,\"10", "1 of the 2 launches"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Points) points = parse(cases[i][0]);
        assert_noted(points, cases[i][1]);
    }
}

static void a_unit_must_fit_its_metric(void **state)
{
    assert_refused(HEADER ROW("dram__bytes.sum", "byte/s", "1"), "f:2: the unit \"byte/s\"");
    assert_refused(HEADER ROW("dram__bytes.sum.per_second", "byte", "1"), "the unit \"byte\"");
    assert_refused(HEADER ROW("gpu__time_duration.sum", "%", "1"), "the unit \"%\"");
    assert_refused(HEADER ROW("gpu__time_duration.sum", "", "1"), "the unit \"\"");
}

static void a_metric_under_a_label_is_not_called_uncollected(void **state)
{
    assert_refused(HEADER BYTES WORK ROW("Duration", "us", "5"), "names no metric for its time; export");
}

static void joined_reports_keep_their_launches_apart(void **state)
{
    g_autoptr(Points) points = parse(LAUNCH WORK LAUNCH COUNT("dfma", "3000"));
    assert_point(points, 4000, "dram", 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instructions_count_as_in_nvidias_rooflines),
        cmocka_unit_test(every_form_of_a_metric_gives_the_same_point),
        cmocka_unit_test(sectors_and_return_paths_stand_in_for_a_caches_bytes),
        cmocka_unit_test(only_matrix_instructions_need_a_factor),
        cmocka_unit_test(doubts_about_the_flops_are_noted),
        cmocka_unit_test(a_unit_must_fit_its_metric),
        cmocka_unit_test(a_metric_under_a_label_is_not_called_uncollected),
        cmocka_unit_test(joined_reports_keep_their_launches_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

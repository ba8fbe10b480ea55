/* Reading points from text, and their places under a roofline with round figures. */
#include "formats/text/rows.h"
#include "suites/suites.h"
#include "tests/support/points.h"

#define HEADER "name,flops,bytes,seconds\n"
#define RANKED "name,flops,bytes,seconds,hostname,rank,ranks\n"

static void numbers_follow_their_decimal_mark(void **state)
{
    assert_near(cell_number("1,234,567.5", '.'), 1234567.5, 0);
    assert_near(cell_number("1.234.567,5", ','), 1234567.5, 0);
    assert_near(cell_number("1\u202f234,5E+03", ','), 1234500, 0);
    assert_near(cell_number(".5", '.'), 0.5, 0);
    static const char *const bad[] = {"",     "0,125", "1,23",  "1234,567", "1,2345", "1.2.3",
                                      "0x10", "inf",   "1e999", "3 s",      "-"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_true(isnan(cell_number(bad[i], '.')));
}

static void every_writing_gives_the_same_point(void **state)
{
    static const char *const texts[] = {
        HEADER "k,3e9,12e9,1.5",
        "Seconds;BYTES;Name;Flops\r\n\r\n1,5;12.000.000.000;k;3,00E+09\r\n;;;\r\n",
        "Results, \"March\n\ntime, flops, more\n" HEADER "k,\"3,000,000,000\",12e9,1.500\n",
        "\tkernel\tGFLOP\tData (GB)\tTime [ms]\tnote\r\tk\t3\t12\t1500\tfine\r",
        "name;flops;bytes;seconds\nk;3e9;12e9;1,500\n",
        "name , Arithmetic intensity (FLOP/byte) , Performance (MFLOP/s)\n# a comment, 1, 2\n k , 0.25 , "
        "2000\n",
        "label,AI,GFLOPS\nk,0.25,2\nSource: a notebook\n",
        "name,AI,GFLOPS\nk,0.25,2\nTotal,0.25,2\n",
        "ID,Kernel "
        "Name,dram__bytes.sum,gpu__time_duration.sum,sm__sass_thread_inst_executed_op_dfma_pred_on.sum\n,,"
        "Mbyte,s,inst\n0,k,12.000,\"1,5\",1.500.000.000\n",
        "name,GFLOP/s,bytes,runtime\nk,2,12e9,1.5\n",
        "name,flops,bytes,seconds,intensity,gflops\nk,3e9,12e9,1.5,0.3,2.1\n",
        "job 7 starts\nFLOPS 12\n" HEADER "k,3e9,12e9,1.5\nreal 0m3s, user 0m2s\n",
        "name,flops,bytes,seconds,\nk,3e9,12e9,1.5,a remark\n",
        "# " HEADER "k,3e9,12e9,1.5\n",
        "FLOPS 2\r\nAI 0.25\r\nlabels 'k'\r\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Points) points = parse(texts[i]);
        assert_int_equal(points_count(points), 1);
        assert_string_equal(points_at(points, 0)->name, "k");
        assert_int_equal(points_at(points, 0)->levels, 1);
        assert_near(points_at(points, 0)->rate, 2e9, 1e-12);
        assert_near(points_at(points, 0)->intensities[0].value, 0.25, 1e-12);
    }
}

static void faults_name_the_line_and_the_cause(void **state)
{
    static const char *const cases[][2] = {
        {HEADER, "no points in f"},
        {"name,flops,bytes\nk,1,1\n", "f:1: there is no column \"seconds\""},
        {"title\n\nflops,bytes,seconds\n1,1,1\n", "f:3: there is no column \"name\""},
        {"name,flops,bytes,seconds,time (ms)\n", "mean the same"},
        {"name,GFLOPS,bytes,seconds\nk,1,1,1\n", "may be a count or a rate"},
        {HEADER "\nk,1,1,\"1,500\"\n", "f:3: \"1,500\" under \"seconds\" may be 1.5 or 1500"},
        {"name;flops;bytes;seconds\nk;1;1;1.500\n", "may be 1.5 or 1500"},
        {"name;flops;bytes;seconds\nk;0.5;0,5;1,500\n", "may be 1.5 or 1500"},
        {HEADER "k,1,1,1,5\n", "f:2: the row has 5 cells"},
        {HEADER "\"two\nlines\",1,1,1\nk,many,1,1\n", "f:4: \"many\" under \"flops\" is not a number"},
        {"name,flops,bytes,seconds,\nk,1,1,1,5,\n", "f:2: the row has 5 cells"},
        {"name,flops,bytes,time\n,,,ms\nk,1,1,1\n", "f:2: the row below the header has no figures"},
        {HEADER "k,-1,1,1\n", "negative"},
        {HEADER "k,1,1,0\n", "took 0 seconds"},
        {HEADER "k,1,,1\n", "needs flops and bytes"},
        {HEADER ",1,1,1\n", "no name"},
        {HEADER "k,1e300,1,1e-300\n", "outside"},
        {HEADER "\"k,1,1,1\nl,1,1,1\n", "f:2: a quotation mark"},
        {HEADER "\"fast\" loop,1,1,1\n\"slow\",2,2,2\n", "f:2: a quotation mark"},
        {"name,ai,gflops,counting\nk,1,1,both\n", "not one of named, traffic"},
        {RANKED "k,1,1,1,a,0,2\nk,1,1,1,a,0,2\n", "twice"},
        {RANKED "k,1,1,1,a,0,2\nk,1,1,1,a,2,4\n", "a run of 4 ranks"},
        {"FLOPS 1 2\nAI 1\n", "AI has 1 values and FLOPS has 2"},
        {"FLOPS 1\nAI x\n", "f:2: \"x\""},
        {"memroofs 100\n", "rafter import"},
        {"==PROF== Connected\n", "--csv"},
        {"ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n0,k,Duration,ns,5\n", "--metrics"},
        {"ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n0,k,dram__bytes.sum,sector,5\n",
         "f:2: the unit"},
        {"ID,Kernel Name,dram__bytes.sum\n0,k,5\n", "row of units"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static void the_limit_is_exact(void **state)
{
    g_autoptr(GString) text = g_string_new(HEADER);
    for (int i = 0; i < POINTS_MOST; i++)
        g_string_append(text, "k,1,1,1\n");
    g_autoptr(Points) points = parse(text->str);
    assert_int_equal(points_count(points), POINTS_MOST);
    assert_refused(g_string_append(text, "k,1,1,1\n")->str, "more than 100000 points");
}

static void ranks_are_summed_per_node(void **state)
{
    g_autoptr(Points) points =
        parse(RANKED "k,10,40,1,a,0,4\n" RANKED "k,30,40,2,a,1,4\n" RANKED "k,7,7,7,b,2,4\n");
    assert_int_equal(points_count(points), 2);
    assert_string_equal(points_at(points, 0)->name, "k on a");
    assert_near(points_at(points, 0)->rate, 20, 1e-12);
    assert_near(points_at(points, 0)->intensities[0].value, 0.5, 1e-12);
    assert_non_null(strstr(points->notes->pdata[0], "Only 3 of the run's 4 ranks"));
}

static void a_column_without_a_unit_of_its_quantity_is_not_read(void **state)
{
    static const char *const headers[][2] = {
        {"name,flops,bytes,Time (%)", "time"},         {"name,flops,bytes,time (cycles)", "time"},
        {"name,flops,bytes,Time [GB]", "time"},        {"name,flops,bytes,time (毫秒)", "time"},
        {"name,flops,Data (words),seconds", "bytes"},  {"name,flops,bytes (ms),seconds", "bytes"},
        {"name,flops,bytes/s,seconds", "bytes"},       {"name,FLOPs (%),bytes,seconds", "flops"},
        {"name,AI (flop/word),GFLOP/s", "intensity"},  {"name,AI (byte/flop),GFLOP/s", "intensity"},
        {"name,AI,Performance (GB/s)", "a flop rate"}, {"name,AI,Performance", "a flop rate"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autofree char *text = g_strconcat(headers[i][0], "\nk,1,1,1\n", NULL);
        assert_refused(text, text_of("has no known unit of %s", headers[i][1]).text);
    }
    assert_refused("name,flops,bytes,time,unit\nk,1,1,1,ms\n", "put the unit in the heading");
    g_autoptr(Points) points = parse("name,flops,bytes,L2 data (lines),seconds\nk,1,4,1,1\n");
    assert_point(points, 1, "", 0.25);
    assert_noted(points, "L2 data (lines)");
}

static void optional_values_may_be_missing(void **state)
{
    static const char *const marks[] = {"", "NA", "n/a", "#N/A", "NaN", "-", "null", "None"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *text = g_strdup_printf(
            "name,flops,L2 bytes,precision,counting,GFLOP/s,bytes,seconds\nk,1,%s,%s,%s,%s,4,1\n", marks[i],
            marks[i], marks[i], marks[i]);
        g_autoptr(Points) points = parse(text);
        assert_point(points, 1, "", 0.25);
    }
    assert_refused(HEADER "k,1,1,NA\n", "needs flops and seconds");
}

static void a_refusal_names_what_the_file_is(void **state)
{
    static const char *const cases[][2] = {
        {" \n", "is empty"},
        {"NVR\uFFFD", "binary report"},
        {"STREAM version $Revision: 5.10 $\n", "is STREAM output"},
        {"{\"format\": \"rafter-machine\"}", "is a machine.json"},
        {"{\"empirical\": {}}", "ERT's roofline.json"},
        {"# OSU MPI Latency Test\n0 1.5\n", "OSU"},
        {"  Metric Name  Metric Unit Metric Value\n", "text output"},
        {"Kernel,dram__bytes_read.sum,dram__bytes_write.sum\n,Mbyte,Mbyte\nk,1,1\n", "ID and Kernel Name"},
        {"==12== NVPROF is profiling\n", "nvprof"},
        {"Time (%),Total Time (ns),Instances,Name\n50,1,1,k\n", "Nsight Systems"},
        {"CPU name:\tEPYC\nCPU type:\tZen\n", "likwid"},
        {"FLOPS 12\n", "no line AI"},
        {"Dear all,\nsee below.\n", "has no header"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static Machine *round_machine(void)
{
    Machine *machine = machine_new("round", suites_vocabulary);
    machine_add(machine, key_of("cpu.fp64.fma"), (Figure){.value = 100e9, .unit = UNIT_FLOPS_PER_SECOND});
    Figure level = {.value = 400e9, .unit = UNIT_BYTES_PER_SECOND, .counting = COUNTING_NAMED};
    machine_add(machine, key_of("cpu.l2.bandwidth"), level);
    level.value = 50e9;
    machine_add(machine, key_of("cpu.dram.bandwidth"), level);
    return machine;
}

static void the_lowest_roof_binds(void **state)
{
    static const struct {
        const char *row, *level, *binding, *exceeded;
        double bound;
    } cases[] = {
        {"k,10,0.5,,,", NULL, "dram", NULL, 25e9},
        {"k,10,2,,,", NULL, "fma", NULL, 100e9},
        {"k,10,0.125,,,", "l2", "l2", NULL, 50e9},
        {"k,10,1,0.05,,", NULL, "l2", NULL, 20e9},
        {"k,10,1,0.05,,", "dram", "dram", NULL, 50e9},
        {"k,10,0.01,0.05,,", "l2", "l2", NULL, 20e9},
        {"k,25,0.5,,,", NULL, "dram", NULL, 25e9},
        {"k,30,0.5,,,", NULL, "dram", "dram", 25e9},
        {"k,30,0.5,,,traffic", NULL, "dram", NULL, 25e9},
        {"k,101,9,,,traffic", NULL, "fma", "fma", 100e9},
        {"k,10,,,1,", NULL, NULL, NULL, NAN},
    };
    g_autoptr(Machine) machine = round_machine();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("name,GFLOP/s,AI,AI_L2,AI_L4,counting\n", cases[i].row, NULL);
        g_autoptr(Points) points = parse(text);
        g_autoptr(Roofline) roofline = roofline_new(machine, &(RoofChoice){.level = cases[i].level}, NULL);
        Place place = point_place(points_at(points, 0), roofline);
        double share = points_at(points, 0)->rate / cases[i].bound;
        assert_int_equal(g_strcmp0(place.binding ? place.binding->name.text : NULL, cases[i].binding), 0);
        assert_int_equal(g_strcmp0(place.exceeded ? place.exceeded->name.text : NULL, cases[i].exceeded), 0);
        assert_int_equal(place.counts_otherwise, share > 1 && !cases[i].exceeded);
        assert_true(isnan(share) ? isnan(place.share) : fabs(place.share - share) < 1e-12);
        assert_true(share <= 1 ? fabs(place.gain * share - 1) < 1e-12 : isnan(place.gain));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_follow_their_decimal_mark),
        cmocka_unit_test(every_writing_gives_the_same_point),
        cmocka_unit_test(faults_name_the_line_and_the_cause),
        cmocka_unit_test(the_limit_is_exact),
        cmocka_unit_test(ranks_are_summed_per_node),
        cmocka_unit_test(a_column_without_a_unit_of_its_quantity_is_not_read),
        cmocka_unit_test(optional_values_may_be_missing),
        cmocka_unit_test(a_refusal_names_what_the_file_is),
        cmocka_unit_test(the_lowest_roof_binds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

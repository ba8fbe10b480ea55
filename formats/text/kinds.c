/* The kinds of text that users have at hand. A pattern is a tool's own words, so that no name is a guess. */
#include "formats/text/kinds.h"

#include <glib.h>
#include <string.h>

#include "common/records.h"
#include "common/size.h"

#define MACHINE_USE "commands take it as their MACHINE"
#define POINTS_USE "give it to plot, report or predict kernel with --points"
#define NO_USE "Rafter does not read it"
/* Between two words, also once a spreadsheet has saved them. */
#define GAP "[ \\t\";,]++"

const TextKind text_kind_machine = {"a machine.json", MACHINE_USE, "\"format\"\\s*+:\\s*+\"rafter-machine\""};
const TextKind text_kind_spec_sheet = {"a spec sheet", MACHINE_USE,
                                       "^[ \\t]*+\\[ *+(machine|spec|published) *+[\\]@]"};

const TextKind text_kind_imb = {"Intel MPI Benchmarks output", IMPORT_USE,
                                "Intel ?\\(R\\) MPI Benchmark|#repetitions" GAP "t"};
const TextKind text_kind_nccl = {"nccl-tests output", IMPORT_USE,
                                 "# nThread \\d++ nGpus|\\balgbw" GAP "busbw\\b"};
const TextKind text_kind_babelstream = {
    "BabelStream output", IMPORT_USE,
    "\\b(Babel|GPU-)Stream[ \\t\";,]*+\\R.{0,80}\\bVersion:|\\bFunction" GAP
    "([MG]i?B(ytes)?/s|num_times\\b)"};
const TextKind text_kind_stream = {"STREAM output", IMPORT_USE,
                                   "\\bSTREAM version \\$Revision|\\bFunction" GAP "(Best" GAP ")?Rate" GAP
                                   "\\(?[MG]B/s"};
const TextKind text_kind_hpl = {"HPL output", IMPORT_USE,
                                "\\bHPLinpack \\d|\\bT/V" GAP "N" GAP "NB" GAP "P" GAP "Q\\b"};
const TextKind text_kind_clpeak = {
    "clpeak output", IMPORT_USE,
    "\\b((Global memory|Transfer) bandwidth|(Single|Double|Half)-precision compute)"
    "( \\((GBPS|[GT]FLOPS)\\)|( \\(GB/s\\))?[ \\t\";,]*+\\R.{0,80}\\b(float|double|half)\\d*+" GAP
    ":)|\\bKernel launch latency :"};
const TextKind text_kind_kerncraft = {"a Kerncraft machine file", IMPORT_USE,
                                      "^(kerncraft version|memory hierarchy):"};

static const TextKind *const imported[] = {&text_kind_imb,      &text_kind_nccl, &text_kind_babelstream,
                                           &text_kind_stream,   &text_kind_hpl,  &text_kind_clpeak,
                                           &text_kind_kerncraft};

static const TextKind others[] = {
    {"a run's samples", "rafter fit makes a machine.json of them", "\"format\" *+: *+\"" SAMPLES_FORMAT "\""},
    {"a report of Rafter's", "give the run folder or machine.json behind it", "^<title>Rafter report: "},
    {"a file of settings", "rafter run takes it with --config",
     "^[ \\t]*+\\[(run|roofs|memory|cores|openmp|libraries|files|mpi|gpu)\\][ \\t]*+$"},
    {"Nsight Compute output", POINTS_USE, "^==PROF==|^\"?(Process )?ID\"?[,;].{0,80}\\bKernel Name\\b"},
    {"likwid-perfctr output", POINTS_USE,
     "^STRUCT,Info,|^TABLE,.{0,200}Group \\d|^(Region .{1,200}, )?Group \\d++: \\w++\\R\\+-|^Group: "
     "\\d++\\R[+|]"},
    {"a table of application points", POINTS_USE,
     "\\A\\s*+(?=[^#{\\n]*[,;\\t])(?=.{0,200}\\b[gm]?flops?\\b).{0,200}\\b(name|region|kernel|label|bytes|AI)"
     "\"?[,;\\t]"},
    {"an hwloc topology", "HWLOC_XMLFILE gives it to rafter run --dry-run", "<!DOCTYPE topology\\b"},
    {"a SimGrid platform", NO_USE, "<!DOCTYPE platform\\b"},
    {"a Dimemas configuration", NO_USE, "\\A#DIMEMAS_CONFIGURATION"},
    {"a Paraver trace", "give it to rafter analyze", "\\A#Paraver \\("},
    {"an mpiP report", "give it to rafter analyze", "\\A@ mpiP\\b"},
    {"an SVG picture", NO_USE, "\\A<\\?xml[^>]*+>\\s*+(<![^>]*+>\\s*+)*+<svg\\b"},
};

bool text_matches(const char *text, const char *pattern)
{
    size_t length = strnlen(text, 4 * MIB);
    /* Compiling to machine code pays only on a long text. */
    GRegexCompileFlags speed = length > 64 * KIB ? G_REGEX_OPTIMIZE : 0;
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW | speed, 0, NULL);
    return g_regex_match_full(regex, text, (gssize)length, 0, 0, NULL, NULL);
}

const TextKind *text_kind_of(const char *text)
{
    if (text_matches(text, text_kind_machine.pattern))
        return &text_kind_machine;
    if (text_matches(text, text_kind_spec_sheet.pattern))
        return &text_kind_spec_sheet;
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (text_matches(text, others[i].pattern))
            return &others[i];
    for (size_t i = 0; i < G_N_ELEMENTS(imported); i++)
        if (text_matches(text, imported[i]->pattern))
            return imported[i];
    return NULL;
}

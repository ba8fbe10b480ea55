/* Writes a Dimemas machine configuration. */
#include <math.h>

#include "common/size.h"
#include "formats/export/export.h"
#include "model/parameter.h"

/* The line is held against the curve up to this size. */
enum { LARGEST_OCTAVE = 24 };

typedef struct {
    double latency, mebibytes_per_second; /* to Dimemas, a bandwidth of 0 is infinite */
    double worst_error;
} Line;

/* The single-line fit's part, unless there is none or --set gave the plain key alone. */
static double line_part(Export *job, const char *scope, const char *part, double otherwise)
{
    const Figure *line = machine_figure(job->machine, key_of("mpi.%s.line.%s", scope, part));
    const Figure *plain = machine_figure(job->machine, key_of("mpi.%s.%s", scope, part));
    if (!line || isnan(line->value) || (plain && plain->source == SOURCE_SET && line->source != SOURCE_SET))
        return otherwise;
    doubts_add_figure(job->doubts, line);
    return line->value;
}

static bool line_of(Export *job, const char *scope, Line *line, GError **error)
{
    Segments curve;
    if (!export_curve(job, scope, &curve, error))
        return false;
    double latency = line_part(job, scope, "latency", curve.segments[0].latency);
    double bandwidth = line_part(job, scope, "bandwidth", curve.segments[curve.count - 1].bandwidth);
    if (isinf(latency) || bandwidth < 1)
        return error_set(error, STATUS_BAD_INPUT,
                         "no message would arrive: mpi.%s.line needs a finite latency and at least 1 B/s",
                         scope);
    *line = (Line){latency, isinf(bandwidth) ? 0 : bandwidth / (double)MIB, 0};
    for (int octave = 0; octave <= LARGEST_OCTAVE; octave++) {
        double bytes = ldexp(1, octave), seconds = segments_seconds(&curve, bytes);
        if (seconds > 0)
            line->worst_error = fmax(line->worst_error, fabs((latency + bytes / bandwidth) / seconds - 1));
    }
    return true;
}

static void print_error(Export *job, const char *where, Line line)
{
    if (line.worst_error >= 0.005)
        export_print(job, "// %s this line misses the segmented fit by up to %.0f%%.\n", where,
                     line.worst_error * 100);
}

/* A run of the MPI suite alone has no topology, but knows how many ranks a node held. */
static double processors_of(const Machine *machine, GError **error)
{
    double ranks =
        ceil(facts_number(machine->hardware, "mpi.ranks") / facts_number(machine->hardware, "mpi.nodes"));
    if (isnan(facts_number(machine->hardware, "cpu.cores")) && ranks > 0 && isfinite(ranks))
        return ranks;
    return parameter_require_fact(machine, key_of("cpu.cores"), error);
}

bool write_dimemas(Export *job, GError **error)
{
    Line intra = {0}, inter = {0};
    int nodes = export_nodes(job, error);
    if (!nodes || !line_of(job, "intra", &intra, error) ||
        !line_of(job, nodes > 1 ? "inter" : "intra", &inter, error))
        return false;
    double cores = processors_of(job->machine, error);
    if (isnan(cores))
        return false;
    g_autofree char *name = text_plain(job->machine->name, ",{}/\"\\;");
    export_print(
        job,
        "#DIMEMAS_CONFIGURATION\n"
        "// Written by Rafter. Latencies are one way in seconds; bandwidths are in MiB/s and 0 is infinite.\n"
        "// Dimemas takes one line L + n/B for all sizes. On measured curves such a line was off by 46 to "
        "77%%.\n");
    print_error(job, "Within a node", intra);
    if (nodes > 1)
        print_error(job, "Between nodes", inter);
    else
        export_print(job, "// There is one node. The unused fields for other nodes repeat its figures.\n");
    /* Limiting the links within a node would make an exchange there take twice as long. */
    export_print(
        job,
        "\"wide area network information\" {\"\", 1, 0, 4, 0.0, 0.0, 1};;\n"
        "\"environment information\" {\"%s\", 0, \"\", %d, %.9f, 0, 3};;\n"
        "\"multi node information\" {0, %d, \"\", %.0f, 1.0, %.12f, %.9f, 0, 0, 0, %.12f, 1, 1, 0.0};;\n"
        "\"predefined mapping information\" {\"%.0f TASKS_PER_NODE\"};;\n",
        name, nodes, inter.mebibytes_per_second, nodes, cores, intra.latency, intra.mebibytes_per_second,
        inter.latency, cores);
    return true;
}

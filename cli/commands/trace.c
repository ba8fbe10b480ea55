/* rafter trace: runs an MPI program with the probe, and explains its time, its hang or its crash. */
#include <glib/gstdio.h>
#include <math.h>

#include "analysis/hang/diagnosis.h"
#include "base/file.h"
#include "cli/analysis_results.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/flag.h"
#include "cli/launch/hang_watch.h"
#include "cli/launch/mpi_probes.h"
#include "cli/launch/program.h"
#include "cli/machines.h"
#include "cli/outputs.h"
#include "cli/run_folder.h"
#include "common/copies.h"
#include "common/trace_events.h"
#include "common/trace_watch.h"

#define LIST_VARIABLE "OMPI_MCA_mca_base_env_list"
#define FORWARDING_FILE "open-mpi.conf"
#define FORWARDING_VARIABLE "OMPI_MCA_mca_base_envar_file_prefix"

typedef struct {
    char *machine_name, *out, *ranks, *launcher, *hang, *probe;
    gboolean json, no_samples, no_analysis;

    GStrv words, probes;
    Machine *machine;
    char *preloaded, *folder;
    bool is_new_folder;
    Program program;
    HangWatch watch;
} Tracing;

static void tracing_clear(Tracing *tracing)
{
    char *texts[] = {tracing->machine_name, tracing->out,   tracing->ranks,     tracing->launcher,
                     tracing->hang,         tracing->probe, tracing->preloaded, tracing->folder};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(tracing->words);
    g_strfreev(tracing->probes);
    g_clear_pointer(&tracing->machine, machine_free);
    g_clear_pointer(&tracing->watch.stacks, stacks_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tracing, tracing_clear)

static bool parse(Tracing *tracing, int argc, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("ranks", &tracing->ranks, "N",
                      "Start this many ranks, through mpirun or the job's launcher"),
        ARGUMENT_TEXT("launcher", &tracing->launcher, "CMD",
                      "Start the program through this, such as \"srun -n 64\""),
        ARGUMENT_TEXT("out", &tracing->out, "DIR", "The trace's folder (default: a new one under results/)"),
        ARGUMENT_TEXT("machine", &tracing->machine_name, "MACHINE",
                      "Hold the messages against this machine's network"),
        ARGUMENT_TEXT("hang", &tracing->hang, "SECONDS",
                      "When no rank completes an MPI call for this long, show the stacks and end the job"),
        ARGUMENT_TEXT("probe", &tracing->probe, "FILE", "A probe that you have built for the program's MPI"),
        ARGUMENT_FLAG("no-samples", &tracing->no_samples, "Take no timer samples between the calls"),
        ARGUMENT_FLAG("no-analysis", &tracing->no_analysis, "Only record; rafter analyze does the rest"),
        ARGUMENT_JSON(&tracing->json),
        ARGUMENTS_END};
    const Option hang = {.name = "hang", .type = OPTION_NUMBER, .least = 0.1, .most = 1e6};
    tracing->words = arguments_parse_program(
        argc, argv, "Records an MPI program's calls, and explains where its time goes.", entries, error);
    return tracing->words &&
           flag_read_count("ranks", tracing->ranks, MOST_RANKS, &tracing->program.ranks, error) &&
           flag_read(&hang, tracing->hang, &tracing->watch.seconds, error);
}

static char *in_folder(const char *folder, const char *name)
{
    return g_build_filename(folder, name, NULL);
}

/* The report is checked now, so that a long run does not end in a refusal. */
static bool check_folder(const char *folder, GError **error)
{
    for (const char *const *name = (const char *const[]){"hang.json", "crash.json", TRACE_STACKS_FOLDER,
                                                         TRACE_WATCH_FILE, FORWARDING_FILE, NULL};
         *name; name++) {
        g_autofree char *path = in_folder(folder, *name), *events = in_folder(folder, TRACE_EVENTS_FOLDER);
        if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(events, G_FILE_TEST_EXISTS))
            return error_set(error, STATUS_BAD_INPUT, "%s is in the way; give --out another folder", path);
    }
    g_autofree char *report = in_folder(folder, "report.html");
    return outputs_check_report(report, false, (Inputs){NULL, NULL}, error);
}

static bool prepare(Tracing *tracing, GError **error)
{
    if (may_be_one_of_many_copies())
        return error_set(
            error, STATUS_BAD_INPUT,
            "start rafter once, outside the launcher; it starts the ranks itself, through --launcher");
    if (tracing->machine_name && !(tracing->machine = machines_open(tracing->machine_name, NULL, error)))
        return false;
    Program *program = &tracing->program;
    program->words = tracing->words;
    program->launcher = tracing->launcher;
    program->probe = tracing->preloaded = mpi_probes_preloaded(error);
    g_autofree char *path = program->probe ? program_check(program, error) : NULL;
    if (!path || !(tracing->probes = mpi_probes_choose(path, tracing->probe, error)) ||
        (tracing->out && !check_folder(tracing->out, error)))
        return false;
    if (program->ranks && !program->launcher)
        program->launcher = mpi_probes_launcher(path);
    g_autofree char *name = g_path_get_basename(tracing->words[0]);
    tracing->is_new_folder = !tracing->out || !g_file_test(tracing->out, G_FILE_TEST_EXISTS);
    tracing->folder =
        folder_create((FolderKind){"trace", TRACE_EVENTS_FOLDER, "analysis.json"}, tracing->out, name, error);
    return tracing->folder != NULL;
}

/* The command may be mpirun, or a script around it. Of all launchers only Open MPI's keeps the environment
 * from other nodes, whose ranks would then lack the probe. It has two ways to pass variables on, and refuses
 * a mix of them: a list, and -x, which a file can hold. */
static bool forward_variables(GPtrArray *variables, const char *path, GError **error)
{
    const char *list = g_getenv(LIST_VARIABLE), *earlier = g_getenv(FORWARDING_VARIABLE),
               *delimiter = g_getenv(LIST_VARIABLE "_delimiter");
    const char *before = !list ? "\n-x " : delimiter ? delimiter : ";";
    g_autoptr(GString) text = g_string_new(list);
    g_string_append_printf(text, "%sLD_PRELOAD", before);
    for (guint i = 0; i < variables->len; i++)
        g_string_append_len(g_string_append(text, before), variables->pdata[i],
                            (gssize)strcspn(variables->pdata[i], "="));
    if (list)
        g_ptr_array_add(variables, g_strconcat(LIST_VARIABLE "=", text->str, NULL));
    if (list || strchr(path, ','))
        return true;
    g_ptr_array_add(variables,
                    g_strconcat(FORWARDING_VARIABLE "=", path, earlier ? "," : NULL, earlier, NULL));
    g_string_append_c(text, '\n');
    return file_write(path, text->str, text->len, error);
}

static bool record(Tracing *tracing, ProgramEnd *end, GError **error)
{
    g_autofree char *folder = g_canonicalize_filename(tracing->folder, NULL),
                    *probes = g_strjoinv(":", tracing->probes),
                    *forwarding = in_folder(folder, FORWARDING_FILE);
    g_autoptr(GPtrArray) variables = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(variables, g_strconcat(TRACE_FOLDER_VARIABLE "=", folder, NULL));
    g_ptr_array_add(variables, g_strconcat(TRACE_PROBES_VARIABLE "=", probes, NULL));
    g_ptr_array_add(variables,
                    g_strdup_printf(TRACE_HANG_VARIABLE "=%ld", lround(tracing->watch.seconds * 1000)));
    g_ptr_array_add(variables, g_strdup_printf(TRACE_SAMPLES_VARIABLE "=%d", !tracing->no_samples));
    Program program = tracing->program;
    tracing->watch.folder = tracing->folder;
    tracing->watch.stacks = stacks_new();
    if (tracing->hang) {
        program.may_go_on = hang_watch_may_go_on;
        program.data = &tracing->watch;
    }
    bool ok = (program.ranks || program.launcher || forward_variables(variables, forwarding, error)) &&
              (!tracing->hang || hang_watch_begin(&tracing->watch, error));
    g_ptr_array_add(variables, NULL);
    program.variables = (char *const *)variables->pdata;
    ok = ok && program_run(&program, end, error);
    hang_watch_end(&tracing->watch);
    g_unlink(forwarding);
    return ok;
}

/* False if the rank was killed, or could not write. */
static bool has_end(const char *folder, int rank, TraceHeader *header)
{
    g_autofree char *path =
        g_strdup_printf("%s/" TRACE_EVENTS_FOLDER "/%d" TRACE_EVENTS_SUFFIX, folder, rank);
    g_autoptr(FILE) file = fopen(path, "re");
    TraceRecord last;
    return file && fread(header, sizeof *header, 1, file) == 1 &&
           fseek(file, -(long)sizeof last, SEEK_END) == 0 && ftell(file) % (long)sizeof last == 0 &&
           fread(&last, sizeof last, 1, file) == 1 && last.type == TRACE_END;
}

static bool check_whole(const Tracing *tracing, GError **error)
{
    TraceHeader first = {.ranks = 1}, other;
    int cut = !has_end(tracing->folder, 0, &first);
    for (int rank = 1; rank < MIN(first.ranks, MOST_RANKS); rank++)
        cut += !has_end(tracing->folder, rank, &other);
    if (cut > 0)
        return error_set(error, STATUS_FAILED,
                         "the trace in %s is partial: the events of %d rank%s are cut short or missing",
                         tracing->folder, cut, cut == 1 ? "" : "s");
    return first.ranks > 1 || tracing->program.ranks <= 1 ||
           error_set(error, STATUS_FAILED,
                     "the %d copies did not see each other, so the trace is of a job with one rank",
                     tracing->program.ranks);
}

static bool discard_if_empty(const Tracing *tracing)
{
    g_autofree char *events = in_folder(tracing->folder, TRACE_EVENTS_FOLDER);
    if (g_rmdir(events) != 0)
        return false;
    if (tracing->is_new_folder)
        g_rmdir(tracing->folder);
    return true;
}

static void warn(GError **problem)
{
    if (*problem)
        fprintf(stderr, "warning: %s\n", (*problem)->message);
    g_clear_error(problem);
}

static void diagnose(const Tracing *tracing)
{
    const HangWatch *watch = &tracing->watch;
    /* Ending a job wakes a stopped rank, whose late answer would hide that it was the one. */
    if (!watch->has_hung)
        stacks_read_folder(watch->stacks, tracing->folder);
    if (!watch->has_hung && watch->stacks->threads->len == 0)
        return;
    g_autoptr(Diagnosis) diagnosis = diagnosis_new(watch->stacks, watch->has_hung);
    g_autoptr(json_t) json = diagnosis_json(diagnosis);
    g_autofree char *path = in_folder(tracing->folder, watch->has_hung ? "hang.json" : "crash.json"),
                    *text = json_text(json);
    g_autoptr(GError) problem = NULL;
    if (!tracing->json) {
        fputc('\n', stderr);
        diagnosis_print(diagnosis, stderr);
        fputc('\n', stderr);
    }
    if (file_write(path, text, strlen(text), &problem) && !tracing->json)
        fprintf(stderr, "Wrote %s\n", path);
    warn(&problem);
}

static bool analyse(const Tracing *tracing, GError **error)
{
    if (!tracing->no_analysis)
        return analysis_results_make(tracing->folder, tracing->machine, tracing->json, stderr, error);
    fprintf(stderr, "Wrote %s; rafter analyze explains it\n", tracing->folder);
    return true;
}

/* A hang or the program's own failure matters more than what became of the trace. */
static bool conclude(const Tracing *tracing, const ProgramEnd *end, GError **error)
{
    g_autoptr(GError) problem = NULL;
    if (discard_if_empty(tracing))
        error_set(&problem, STATUS_FAILED, "no trace was recorded: %s",
                  end->status
                      ? "the program did not get through MPI_Init"
                      : "the program did not call MPI_Init in a shared library that has a probe, or its "
                        "nodes do not see the folder");
    else if (analyse(tracing, &problem) && !end->status)
        check_whole(tracing, &problem);
    if (tracing->watch.has_hung || end->status)
        warn(&problem);
    diagnose(tracing);
    if (tracing->watch.has_hung)
        return error_set(error, STATUS_FAILED, "no rank completed an MPI call for %g s, so the job was ended",
                         tracing->watch.seconds);
    if (!problem)
        return error_pass_status(error, end->status);
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

bool command_trace(int argc, char **argv, GError **error)
{
    g_auto(Tracing) tracing = {0};
    ProgramEnd end = {0};
    if (!parse(&tracing, argc, argv, error) || !prepare(&tracing, error))
        return false;
    if (record(&tracing, &end, error))
        return conclude(&tracing, &end, error);
    discard_if_empty(&tracing);
    return false;
}

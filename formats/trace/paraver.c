/* Reads what surrounds a Paraver trace's records: its header, and the names of its calls. */
#include "formats/trace/paraver.h"

#include <string.h>

#include "base/file.h"
#include "formats/trace/lines.h"

#define SIGNATURE "#Paraver"

static const char *const usual_names[] = {
    [1] = "MPI_Send",
    "MPI_Recv",
    "MPI_Isend",
    "MPI_Irecv",
    "MPI_Wait",
    "MPI_Waitall",
    "MPI_Bcast",
    "MPI_Barrier",
    "MPI_Reduce",
    "MPI_Allreduce",
    "MPI_Alltoall",
    "MPI_Alltoallv",
    "MPI_Gather",
    "MPI_Gatherv",
    "MPI_Scatter",
    "MPI_Scatterv",
    "MPI_Allgather",
    "MPI_Allgatherv",
    "MPI_Comm_rank",
    "MPI_Comm_size",
    "MPI_Comm_create",
    "MPI_Comm_dup",
    "MPI_Comm_split",
    "MPI_Comm_group",
    "MPI_Comm_free",
    [30] = "MPI_Scan",
    "MPI_Init",
    "MPI_Finalize",
    "MPI_Bsend",
    "MPI_Ssend",
    "MPI_Rsend",
    "MPI_Ibsend",
    "MPI_Issend",
    "MPI_Irsend",
    "MPI_Test",
    "MPI_Cancel",
    "MPI_Sendrecv",
    "MPI_Sendrecv_replace",
    "MPI_Cart_create",
    [59] = "MPI_Waitany",
    "MPI_Waitsome",
    "MPI_Probe",
    "MPI_Iprobe",
    [63] = "MPI_Win_create",
    "MPI_Win_free",
    "MPI_Put",
    "MPI_Get",
    "MPI_Accumulate",
    "MPI_Win_fence",
    [74] = "MPI_Win_lock",
    "MPI_Win_unlock",
    [80] = "MPI_Reduce_scatter",
    [115] = "MPI_Request_free",
    "MPI_Recv_init",
    "MPI_Send_init",
    [123] = "MPI_Start",
    "MPI_Startall",
    "MPI_Testall",
    "MPI_Testany",
    [128] = "MPI_Testsome",
    [141] = "MPI_File_open",
    "MPI_File_close",
    "MPI_File_read",
    "MPI_File_read_all",
    "MPI_File_write",
    "MPI_File_write_all",
    "MPI_File_read_at",
    "MPI_File_read_at_all",
    "MPI_File_write_at",
    "MPI_File_write_at_all",
    [154] = "MPI_Ireduce",
    "MPI_Iallreduce",
    "MPI_Ibarrier",
    "MPI_Ibcast",
    "MPI_Ialltoall",
    "MPI_Ialltoallv",
    "MPI_Iallgather",
    "MPI_Iallgatherv",
    "MPI_Igather",
    "MPI_Igatherv",
    "MPI_Iscatter",
    "MPI_Iscatterv",
    "MPI_Ireduce_scatter",
    "MPI_Iscan",
    "MPI_Reduce_scatter_block",
    "MPI_Ireduce_scatter_block",
    "MPI_Alltoallw",
    "MPI_Ialltoallw",
};

const char *paraver_usual_name(uint64_t value)
{
    return value < G_N_ELEMENTS(usual_names) ? usual_names[value] : NULL;
}

uint32_t paraver_usual_value(const char *name)
{
    for (uint32_t value = 0; value < G_N_ELEMENTS(usual_names); value++)
        if (g_strcmp0(usual_names[value], name) == 0)
            return value;
    return 0;
}

bool paraver_is_trace(const char *path)
{
    g_autoptr(LineReader) lines = line_reader_open(path, NULL);
    const char *line = lines ? line_reader_next(lines, NULL) : NULL;
    return line && g_str_has_prefix(line, SIGNATURE);
}

char *paraver_beside(const char *path, const char *suffix)
{
    size_t length = strlen(path) - (g_str_has_suffix(path, ".gz") ? strlen(".gz") : 0),
           ending = strlen(".prv");
    if (length >= ending && strncmp(path + length - ending, ".prv", ending) == 0)
        length -= ending;
    return g_strdup_printf("%.*s%s", (int)length, path, suffix);
}

static bool take(const char **at, const char *text)
{
    bool is_there = g_str_has_prefix(*at, text);
    *at += is_there ? strlen(text) : 0;
    return is_there;
}

static bool take_number(const char **at, uint64_t *number)
{
    char *end = NULL;
    if (!g_ascii_isdigit(**at))
        return false;
    *number = g_ascii_strtoull(*at, &end, 10);
    *at = end;
    return true;
}

/* "TASKS(THREADS:NODE,...)" */
static bool take_tasks(const char **at, GArray *nodes)
{
    uint64_t tasks = 0, threads = 0, node = 0;
    if (!take_number(at, &tasks) || !take(at, "("))
        return false;
    do {
        if (!take_number(at, &threads) || !take(at, ":") || !take_number(at, &node))
            return false;
        uint32_t narrow = (uint32_t)node;
        g_array_append_val(nodes, narrow);
    } while (take(at, ","));
    return take(at, ")") && tasks == nodes->len;
}

/* "#Paraver (DATE):DURATION_ns:NODES(CPUS,...):APPLICATIONS:TASKS(...),COMMUNICATORS" */
bool paraver_read_header(const char *line, ParaverHeader *header, GError **error)
{
    if (!line || !g_str_has_prefix(line, SIGNATURE))
        return error_set(error, STATUS_BAD_INPUT,
                         "it does not start with " SIGNATURE ", as a Paraver trace does");
    const char *at = strstr(line, "):");
    uint64_t applications = 0;
    bool is_read = at && take(&at, "):") && take_number(&at, &header->duration);
    if (is_read) {
        header->nanoseconds = take(&at, "_ns") ? 1 : take(&at, "_ms") ? 1e6 : 1e3;
        take(&at, "_us");
        is_read = take(&at, ":");
        at += strspn(at, "0123456789(,)");
    }
    if (!is_read || !take(&at, ":") || !take_number(&at, &applications) || !take(&at, ":") ||
        !take_tasks(&at, header->nodes))
        return error_set(error, STATUS_BAD_INPUT, "line 1 is not a whole Paraver header");
    if (applications != 1)
        return error_set(error, STATUS_BAD_INPUT,
                         "it holds %" G_GUINT64_FORMAT " applications, and Rafter reads traces of one",
                         applications);
    return (double)header->duration * header->nanoseconds < (double)TRACE_LATEST ||
           error_set(error, STATUS_BAD_INPUT, "it is longer than the limit of six days");
}

/* A block is "EVENT_TYPE", lines of "COLOUR TYPE LABEL", "VALUES", and lines of "VALUE LABEL". */
GHashTable *paraver_read_names(const char *path, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autofree char *labels = paraver_beside(path, ".pcf");
    if (!g_file_test(labels, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&names);
    g_autoptr(GError) cause = NULL;
    g_autoptr(LineReader) lines = line_reader_open(labels, &cause);
    bool is_mpi = false, in_values = false;
    for (char *line = NULL; lines && (line = line_reader_next(lines, &cause));) {
        char *rest = NULL;
        uint64_t number = g_ascii_strtoull(g_strstrip(line), &rest, 10);
        if (rest == line) {
            in_values = g_str_equal(line, "VALUES");
            is_mpi = is_mpi && in_values;
        } else if (!in_values) {
            uint64_t type = g_ascii_strtoull(rest, NULL, 10);
            is_mpi = is_mpi || (type >= PARAVER_POINT_TO_POINT && type <= PARAVER_FILE);
        } else if (is_mpi && number > 0) {
            g_hash_table_insert(names, GSIZE_TO_POINTER(number), g_strdup(g_strchug(rest)));
        }
    }
    if (!cause)
        return g_steal_pointer(&names);
    error_set(error, STATUS_BAD_INPUT, "%s: %s", labels, cause->message);
    return NULL;
}

/* make-archive FOLDER: an OTF2 trace of three ranks, in ticks of 1 us, as Score-P lays one out.
 *
 * After MPI_Init, rank r computes for r + 1 ms with 2 instructions a cycle. Rank 2 then sends 1000 B to rank
 * 0 on a communicator that numbers the two the other way round, rank 0 computes for 2 ms, and all sum 8 B.
 * The run takes 6 ms, and would take 5 on an ideal network. */
#include <otf2/otf2.h>

enum { RANKS = 3, START = 7000, FIRST_LOCATION = 10 };
enum { MAIN, INIT, FINALIZE, ISEND, IRECV, WAIT, ALLREDUCE, REGIONS, INSTRUCTIONS = REGIONS, CYCLES, NODE };
enum { WORLD, PAIR, LOCATIONS };

static const char *const texts[] = {"main",     "MPI_Init",      "MPI_Finalize", "MPI_Isend",    "MPI_Irecv",
                                    "MPI_Wait", "MPI_Allreduce", "PAPI_TOT_INS", "PAPI_TOT_CYC", "node"};

static OTF2_FlushType always(void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller,
                             bool is_final)
{
    return OTF2_FLUSH;
}

static void count(OTF2_EvtWriter *writer, uint64_t time)
{
    OTF2_EvtWriter_Metric(writer, NULL, START + time, 0, 2, (OTF2_Type[]){OTF2_TYPE_UINT64, OTF2_TYPE_UINT64},
                          (OTF2_MetricValue[]){{.unsigned_int = 2000 * time}, {.unsigned_int = 1000 * time}});
}

static void enter(OTF2_EvtWriter *writer, uint64_t time, OTF2_RegionRef region)
{
    count(writer, time);
    OTF2_EvtWriter_Enter(writer, NULL, START + time, region);
}

static void leave(OTF2_EvtWriter *writer, uint64_t time, OTF2_RegionRef region)
{
    count(writer, time);
    OTF2_EvtWriter_Leave(writer, NULL, START + time, region);
}

static void write_rank(OTF2_EvtWriter *writer, uint64_t rank)
{
    enter(writer, 0, MAIN);
    enter(writer, 0, INIT);
    leave(writer, 1000, INIT);
    if (rank == 0) {
        enter(writer, 2000, IRECV);
        OTF2_EvtWriter_MpiIrecvRequest(writer, NULL, START + 2000, 77);
        leave(writer, 2000, IRECV);
        enter(writer, 2000, WAIT);
        OTF2_EvtWriter_MpiIrecv(writer, NULL, START + 4500, 0, PAIR, 5, 1000, 77);
        leave(writer, 4500, WAIT);
    } else if (rank == 2) {
        enter(writer, 4000, ISEND);
        OTF2_EvtWriter_MpiIsend(writer, NULL, START + 4000, 1, PAIR, 5, 1000, 1);
        leave(writer, 4000, ISEND);
        enter(writer, 4000, WAIT);
        OTF2_EvtWriter_MpiIsendComplete(writer, NULL, START + 4500, 1);
        leave(writer, 4500, WAIT);
    }
    enter(writer, (uint64_t[]){6500, 3000, 4500}[rank], ALLREDUCE);
    OTF2_EvtWriter_MpiCollectiveEnd(writer, NULL, START + 7000, OTF2_COLLECTIVE_OP_ALLREDUCE, WORLD,
                                    OTF2_UNDEFINED_UINT32, 8 * RANKS, 8 * RANKS);
    leave(writer, 7000, ALLREDUCE);
    enter(writer, 7000, FINALIZE);
    leave(writer, 9000, FINALIZE);
    leave(writer, 9500, MAIN);
}

static void write_definitions(OTF2_GlobalDefWriter *writer)
{
    OTF2_GlobalDefWriter_WriteClockProperties(writer, 1000000, START, 9500, OTF2_UNDEFINED_TIMESTAMP);
    for (uint32_t i = 0; i <= NODE; i++)
        OTF2_GlobalDefWriter_WriteString(writer, i, texts[i]);
    for (uint32_t i = 0; i < REGIONS; i++)
        OTF2_GlobalDefWriter_WriteRegion(writer, i, i, i, i, OTF2_REGION_ROLE_FUNCTION,
                                         i ? OTF2_PARADIGM_MPI : OTF2_PARADIGM_USER, 0, MAIN, 0, 0);
    OTF2_GlobalDefWriter_WriteSystemTreeNode(writer, 0, NODE, NODE, OTF2_UNDEFINED_SYSTEM_TREE_NODE);
    for (uint32_t rank = 0; rank < RANKS; rank++) {
        OTF2_GlobalDefWriter_WriteLocationGroup(writer, rank, MAIN, OTF2_LOCATION_GROUP_TYPE_PROCESS, 0,
                                                OTF2_UNDEFINED_LOCATION_GROUP);
        OTF2_GlobalDefWriter_WriteLocation(writer, FIRST_LOCATION + rank, MAIN, OTF2_LOCATION_TYPE_CPU_THREAD,
                                           0, rank);
    }
    OTF2_GlobalDefWriter_WriteGroup(writer, WORLD, MAIN, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI, 0,
                                    RANKS, (uint64_t[]){0, 1, 2});
    OTF2_GlobalDefWriter_WriteGroup(writer, PAIR, MAIN, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI, 0, 2,
                                    (uint64_t[]){2, 0});
    OTF2_GlobalDefWriter_WriteGroup(writer, LOCATIONS, MAIN, OTF2_GROUP_TYPE_COMM_LOCATIONS,
                                    OTF2_PARADIGM_MPI, 0, RANKS,
                                    (uint64_t[]){FIRST_LOCATION, FIRST_LOCATION + 1, FIRST_LOCATION + 2});
    for (uint32_t i = 0; i < 2; i++) {
        OTF2_GlobalDefWriter_WriteComm(writer, i, MAIN, i, OTF2_UNDEFINED_COMM, 0);
        OTF2_GlobalDefWriter_WriteMetricMember(writer, i, INSTRUCTIONS + i, MAIN, OTF2_METRIC_TYPE_PAPI,
                                               OTF2_METRIC_ACCUMULATED_START, OTF2_TYPE_UINT64,
                                               OTF2_BASE_DECIMAL, 0, MAIN);
    }
    OTF2_GlobalDefWriter_WriteMetricClass(writer, 0, 2, (OTF2_MetricMemberRef[]){0, 1},
                                          OTF2_METRIC_SYNCHRONOUS_STRICT, OTF2_RECORDER_KIND_CPU);
}

int main(int argc, char **argv)
{
    static const OTF2_FlushCallbacks flushing = {always, NULL};
    OTF2_Archive *archive =
        OTF2_Archive_Open(argv[1], "traces", OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN, OTF2_CHUNK_SIZE_MIN,
                          OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
    OTF2_Archive_SetFlushCallbacks(archive, &flushing, NULL);
    OTF2_Archive_SetSerialCollectiveCallbacks(archive);
    OTF2_Archive_SetCreator(archive, "Score-P, imitated");
    OTF2_Archive_OpenEvtFiles(archive);
    for (uint64_t rank = 0; rank < RANKS; rank++) {
        OTF2_EvtWriter *writer = OTF2_Archive_GetEvtWriter(archive, FIRST_LOCATION + rank);
        write_rank(writer, rank);
        OTF2_Archive_CloseEvtWriter(archive, writer);
    }
    OTF2_Archive_CloseEvtFiles(archive);
    write_definitions(OTF2_Archive_GetGlobalDefWriter(archive));
    return OTF2_Archive_Close(archive) != OTF2_SUCCESS;
}

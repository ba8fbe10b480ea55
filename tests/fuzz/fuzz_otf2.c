/* Fuzzes what Rafter makes of OTF2's definitions and events. The bytes of an archive are its library's to
 * parse, so the input chooses records, and the library writes them. */
#include <otf2/otf2.h>

#include "tests/fuzz/trace_use.h"

/* References are drawn from so few that they often hit, and sometimes miss. */
enum { LOCATIONS = 3, REFERENCES = 4, RECORD_BYTES = 6 };

static const char *const texts[] = {"main",     "MPI_Init",  "MPI_Finalize", "MPI_Ssend",
                                    "MPI_Wait", "MPI_Bcast", "PAPI_TOT_INS", "cycles"};

static OTF2_FlushType always(void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller,
                             bool is_final)
{
    return OTF2_FLUSH;
}

static void write_event(OTF2_EvtWriter *writer, uint64_t time, const uint8_t *record)
{
    uint32_t peer = record[2] % REFERENCES, group = record[3] % REFERENCES, request = record[4] % REFERENCES;
    uint64_t bytes = (uint64_t)record[5] << record[4] % 57;
    switch (record[0] % 12) {
    case 0:
        OTF2_EvtWriter_Enter(writer, NULL, time, record[2] % 7);
        break;
    case 1:
        OTF2_EvtWriter_Leave(writer, NULL, time, record[2] % 7);
        break;
    case 2:
        OTF2_EvtWriter_MpiSend(writer, NULL, time, peer, group, 0, bytes);
        break;
    case 3:
        OTF2_EvtWriter_MpiRecv(writer, NULL, time, peer, group, 0, bytes);
        break;
    case 4:
        OTF2_EvtWriter_MpiIsend(writer, NULL, time, peer, group, 0, bytes, request);
        break;
    case 5:
        OTF2_EvtWriter_MpiIsendComplete(writer, NULL, time, request);
        break;
    case 6:
        OTF2_EvtWriter_MpiIrecvRequest(writer, NULL, time, request);
        break;
    case 7:
        OTF2_EvtWriter_MpiIrecv(writer, NULL, time, peer, group, 0, bytes, request);
        break;
    case 8:
        OTF2_EvtWriter_MpiRequestCancelled(writer, NULL, time, request);
        break;
    case 9:
        OTF2_EvtWriter_MpiCollectiveEnd(writer, NULL, time, record[4] % 24, group, peer, bytes, record[5]);
        break;
    case 10:
        OTF2_EvtWriter_NonBlockingCollectiveComplete(writer, NULL, time, record[5] % 24, group, peer, bytes,
                                                     0, request);
        break;
    default:
        OTF2_EvtWriter_Metric(
            writer, NULL, time, group, 2, (OTF2_Type[]){OTF2_TYPE_UINT64, OTF2_TYPE_DOUBLE},
            (OTF2_MetricValue[]){{.unsigned_int = bytes}, {.floating_point = (double)time}});
    }
}

static void write_definitions(OTF2_GlobalDefWriter *writer, const uint8_t *choices)
{
    OTF2_GlobalDefWriter_WriteClockProperties(writer, (uint64_t)choices[0] << choices[1] % 40, choices[1], 0,
                                              0);
    for (uint32_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        OTF2_GlobalDefWriter_WriteString(writer, i, texts[i]);
        if (i < 6)
            OTF2_GlobalDefWriter_WriteRegion(writer, i, i, i, i, 0, 0, 0, 0, 0, 0);
        else
            OTF2_GlobalDefWriter_WriteMetricMember(writer, i, i, 0, 0, OTF2_METRIC_ACCUMULATED_START,
                                                   OTF2_TYPE_UINT64, 0, 0, 0);
    }
    OTF2_GlobalDefWriter_WriteMetricClass(writer, 0, 2, (OTF2_MetricMemberRef[]){6, 7}, 0, 0);
    uint64_t members[LOCATIONS];
    for (uint32_t i = 0; i < LOCATIONS; i++) {
        members[i] = (i + (choices[2] >> 2 * i)) % REFERENCES;
        OTF2_GlobalDefWriter_WriteLocation(writer, i, 0, OTF2_LOCATION_TYPE_CPU_THREAD, 0, i & choices[3]);
    }
    OTF2_GlobalDefWriter_WriteGroup(writer, 0, 0, OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_MPI, 0,
                                    choices[4] % (LOCATIONS + 1), members);
    OTF2_GlobalDefWriter_WriteGroup(writer, 1, 0, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI,
                                    choices[5] & 1, choices[5] / 2 % (LOCATIONS + 1), members);
    OTF2_GlobalDefWriter_WriteGroup(writer, 2, 0, OTF2_GROUP_TYPE_COMM_SELF, OTF2_PARADIGM_MPI, 0, 0,
                                    members);
    OTF2_GlobalDefWriter_WriteComm(writer, 0, 0, 1, 0, 0);
    OTF2_GlobalDefWriter_WriteComm(writer, 1, 0, 2, 0, 0);
    OTF2_GlobalDefWriter_WriteInterComm(writer, 2, 0, 1, choices[5] / 8 % REFERENCES, 0, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const OTF2_FlushCallbacks flushing = {always, NULL};
    if (size < RECORD_BYTES)
        return 0;
    g_autofree char *folder = g_dir_make_tmp("rafter-fuzz-XXXXXX", NULL);
    OTF2_Archive *archive =
        OTF2_Archive_Open(folder, "input", OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN, OTF2_CHUNK_SIZE_MIN,
                          OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
    OTF2_Archive_SetFlushCallbacks(archive, &flushing, NULL);
    OTF2_Archive_SetSerialCollectiveCallbacks(archive);
    OTF2_Archive_SetCreator(archive, data[3] & 128 ? "Score-P" : "");
    OTF2_Archive_OpenEvtFiles(archive);
    OTF2_Archive_OpenDefFiles(archive);
    for (uint64_t location = 0; location < LOCATIONS; location++) {
        OTF2_EvtWriter *writer = OTF2_Archive_GetEvtWriter(archive, location);
        uint64_t time = 1;
        for (const uint8_t *record = data + RECORD_BYTES; record + RECORD_BYTES <= data + size;
             record += RECORD_BYTES)
            if (record[0] / 12 % LOCATIONS == location)
                write_event(writer, time += record[1], record);
        OTF2_Archive_CloseEvtWriter(archive, writer);
        OTF2_Archive_CloseDefWriter(archive, OTF2_Archive_GetDefWriter(archive, location));
    }
    OTF2_Archive_CloseEvtFiles(archive);
    OTF2_Archive_CloseDefFiles(archive);
    write_definitions(OTF2_Archive_GetGlobalDefWriter(archive), data);
    OTF2_Archive_Close(archive);
    fuzz_use_trace(folder, folder);
    return 0;
}

/* Writes a rank's file of events without the probe, for made-up traces. Times are seconds. */
#ifndef RAFTER_TESTS_EVENTS_WRITER_H
#define RAFTER_TESTS_EVENTS_WRITER_H

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/trace_events.h"

typedef enum {
    NAME_INIT,
    NAME_FINALIZE,
    NAME_SEND,
    NAME_RECV,
    NAME_ISEND,
    NAME_IRECV,
    NAME_SENDRECV,
    NAME_WAITALL,
    NAME_PROBE,
    NAME_ALLREDUCE,
    NAME_BCAST,
    NAME_REDUCE,
    NAME_FILE_WRITE,
    NAMES
} Name;

static const struct {
    const char *text;
    TraceCallKind kind;
} written_calls[NAMES] = {{"MPI_Init", TRACE_CALL_INIT},        {"MPI_Finalize", TRACE_CALL_FINALIZE},
                          {"MPI_Send", TRACE_CALL_MESSAGE},     {"MPI_Recv", TRACE_CALL_MESSAGE},
                          {"MPI_Isend", TRACE_CALL_MESSAGE},    {"MPI_Irecv", TRACE_CALL_MESSAGE},
                          {"MPI_Sendrecv", TRACE_CALL_MESSAGE}, {"MPI_Waitall", TRACE_CALL_WAIT},
                          {"MPI_Probe", TRACE_CALL_MESSAGE},    {"MPI_Allreduce", TRACE_CALL_COLLECTIVE},
                          {"MPI_Bcast", TRACE_CALL_COLLECTIVE}, {"MPI_Reduce", TRACE_CALL_COLLECTIVE},
                          {"MPI_File_write", TRACE_CALL_FILE}};

static inline void write_record(FILE *file, TraceRecord record)
{
    if (fwrite(&record, sizeof record, 1, file) != 1)
        abort();
}

static inline uint64_t ticks_of(double seconds)
{
    return (uint64_t)(seconds * 1e9 + 0.5);
}

static inline void write_thread_call(FILE *file, uint32_t thread, Name name, double enter, double leave,
                                     uint32_t details)
{
    write_record(file, (TraceRecord){.call = {TRACE_CALL, (uint8_t)written_calls[name].kind, (uint16_t)name,
                                              thread, ticks_of(enter), ticks_of(leave), details, 1}});
}

static inline void write_call(FILE *file, Name name, double enter, double leave, uint32_t details)
{
    write_thread_call(file, 0, name, enter, leave, details);
}

static inline void write_message(FILE *file, TraceType type, int peer, int tag, uint64_t bytes,
                                 uint32_t request)
{
    write_record(
        file, (TraceRecord){
                  .message = {
                      .type = (uint8_t)type, .peer = peer, .tag = tag, .request = request, .bytes = bytes}});
}

static inline void write_completion(FILE *file, TraceOutcome outcome, int peer, int tag, uint64_t bytes,
                                    uint32_t request)
{
    write_record(file, (TraceRecord){.message = {.type = TRACE_COMPLETION,
                                                 .outcome = (uint8_t)outcome,
                                                 .peer = peer,
                                                 .tag = tag,
                                                 .request = request,
                                                 .bytes = bytes}});
}

static inline void write_collective(FILE *file, TraceOperation operation, uint32_t communicator, int root,
                                    uint64_t bytes)
{
    write_record(file, (TraceRecord){.collective = {TRACE_COLLECTIVE, (uint8_t)operation, 0, communicator,
                                                    root, 0, bytes, bytes}});
}

static inline void write_communicator(FILE *file, uint32_t number, uint64_t identity)
{
    write_record(
        file,
        (TraceRecord){.communicator = {.type = TRACE_COMMUNICATOR, .number = number, .identity = identity}});
}

/* The rank leaves MPI_Init at `start`. */
static inline FILE *write_start(const char *folder, int rank, int ranks, double start)
{
    char path[4096];
    mkdir(folder, 0777);
    snprintf(path, sizeof path, "%s/" TRACE_EVENTS_FOLDER, folder);
    mkdir(path, 0777);
    snprintf(path, sizeof path, "%s/" TRACE_EVENTS_FOLDER "/%d" TRACE_EVENTS_SUFFIX, folder, rank);
    FILE *file = fopen(path, "w");
    TraceHeader header = {.format = TRACE_FORMAT,
                          .version = TRACE_VERSION,
                          .rank = rank,
                          .ranks = ranks,
                          .job = 1,
                          .seconds_per_tick = 1e-9,
                          .host = "node",
                          .program = "/made/up"};
    if (!file || fwrite(&header, sizeof header, 1, file) != 1)
        abort();
    for (int name = 0; name < NAMES; name++) {
        TraceRecord record = {
            .text = {.type = TRACE_TEXT, .table = TRACE_TEXT_CALL, .number = (uint16_t)name}};
        snprintf(record.text.text, sizeof record.text.text, "%s", written_calls[name].text);
        write_record(file, record);
    }
    write_communicator(file, 0, TRACE_WORLD_IDENTITY);
    write_call(file, NAME_INIT, 0, start, 0);
    return file;
}

static inline void write_end(FILE *file, double end)
{
    write_call(file, NAME_FINALIZE, end, end, 0);
    write_record(file,
                 (TraceRecord){.end = {.type = TRACE_END, .ending = TRACE_FINALIZED, .time = ticks_of(end)}});
    if (fclose(file) != 0)
        abort();
}

#endif

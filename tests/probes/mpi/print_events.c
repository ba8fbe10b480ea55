/* Prints a file of events as lines of text: a call and its details on one, with its times last. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/trace_events.h"

enum { MOST_TEXTS = 1024, TEXT_BYTES = 1024, PIECE_BYTES = sizeof(TraceText) - 4 };

static char texts[2][MOST_TEXTS][TEXT_BYTES];

static void print_detail(const TraceRecord *record)
{
    static const char *const modes[] = {"send", "ssend", "bsend", "rsend"}, *const outcomes[] = {
                                                                                "done", "received",
                                                                                "cancelled", "freed"};
    const TraceMessage *message = &record->message;
    const TraceCollective *collective = &record->collective;
    uint32_t request = message->request;
    if (record->type == TRACE_COLLECTIVE) {
        printf(" | operation %d on %u root %d, %" PRIu64 " out %" PRIu64 " in", collective->operation,
               collective->communicator, collective->root, collective->sent, collective->received);
        request = collective->request;
    } else {
        printf(" | %s", record->type == TRACE_SEND      ? modes[message->mode]
                        : record->type == TRACE_RECEIVE ? "receive"
                        : record->type == TRACE_PROBE   ? "saw"
                                                        : outcomes[message->outcome]);
        if (record->type != TRACE_COMPLETION || message->outcome == TRACE_RECEIVED)
            printf(" %" PRIu64 " peer %d tag %d on %u", message->bytes, message->peer, message->tag,
                   message->communicator);
    }
    if (request)
        printf(" #%u", request);
}

static void print_call(const TraceHeader *header, const TraceCall *call, FILE *file)
{
    if (call->kind == TRACE_CALL_POLL)
        printf("polls %u ", call->count);
    printf("%s", texts[TRACE_TEXT_CALL][call->name]);
    TraceRecord detail;
    for (uint32_t i = 0; i < call->details && fread(&detail, sizeof detail, 1, file) == 1; i++)
        print_detail(&detail);
    printf(" @ %u %d %.9f %.9f\n", call->thread, call->kind, trace_seconds(header, call->enter),
           trace_seconds(header, call->leave));
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    TraceHeader header;
    if (!file || fread(&header, sizeof header, 1, file) != 1)
        return 1;
    printf("header %s %u rank %d of %d drift %.6f error %.9f host %s job %" PRIx64 " %s\n", header.format,
           header.version, header.rank, header.ranks, header.drift, header.clock_error, header.host,
           header.job, header.library);
    for (TraceRecord record; fread(&record, sizeof record, 1, file) == 1;) {
        const TraceCommunicator *communicator = &record.communicator;
        if (record.type == TRACE_CALL)
            print_call(&header, &record.call, file);
        else if (record.type == TRACE_TEXT)
            strncat(texts[record.text.table][record.text.number], record.text.text, PIECE_BYTES);
        else if (record.type == TRACE_COMMUNICATOR)
            printf("communicator %u %" PRIx64 " size %d rank %d remote %d\n", communicator->number,
                   communicator->identity, communicator->size, communicator->rank, communicator->remote_size);
        else if (record.type == TRACE_SAMPLE)
            printf("sample %.9f %" PRIx64 " %s\n", trace_seconds(&header, record.sample.time),
                   record.sample.address, texts[TRACE_TEXT_MODULE][record.sample.module]);
        else if (record.type == TRACE_END)
            printf("end %d code %d\n", record.end.ending, record.end.code);
        else
            printf("stray record of type %d\n", record.type);
    }
    return fclose(file) != 0;
}

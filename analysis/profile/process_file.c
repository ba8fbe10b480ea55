/* Walks the records, and trusts none of their sizes. */
#include "analysis/profile/process_file.h"

#include <string.h>

bool process_file_begin(ProcessFile *file, const char *bytes, size_t count)
{
    ProfileHeader *header = &file->header;
    *file = (ProcessFile){0};
    if (count < sizeof *header)
        return false;
    memcpy(header, bytes, sizeof *header);
    if (strncmp(header->format, PROFILE_RECORDS_NAME, sizeof header->format) != 0 ||
        header->version != PROFILE_RECORDS_VERSION)
        return false;
    header->host[sizeof header->host - 1] = header->problem[sizeof header->problem - 1] = '\0';
    while (file->event_count < PROFILE_MOST_EVENTS && header->events[file->event_count][0])
        header->events[file->event_count++][PROFILE_EVENT_NAME_BYTES - 1] = '\0';
    file->at = bytes + sizeof *header;
    file->end = bytes + count;
    file->modules = g_hash_table_new(NULL, NULL);
    return true;
}

void process_file_clear(ProcessFile *file)
{
    g_clear_pointer(&file->modules, g_hash_table_unref);
}

static bool is_whole(const ProcessFile *file, const RecordHead *head)
{
    const size_t least[] = {[RECORD_MODULE] = sizeof(ModuleRecord) + 1,
                            [RECORD_SAMPLE] =
                                sizeof(SampleRecord) + (size_t)file->event_count * sizeof(int64_t),
                            [RECORD_BLOCK] = sizeof(BlockRecord),
                            [RECORD_MISSES] = sizeof(MissesRecord),
                            [RECORD_CLOCK] = sizeof(ClockRecord)};
    return head->kind < G_N_ELEMENTS(least) && head->bytes >= least[head->kind] &&
           head->bytes % sizeof(uint64_t) == 0 && head->bytes <= file->end - file->at &&
           (head->kind != RECORD_MODULE || !file->at[head->bytes - 1]);
}

const RecordHead *process_file_next(ProcessFile *file, const char **module)
{
    while ((size_t)(file->end - file->at) >= sizeof(RecordHead)) {
        const RecordHead *head = (const RecordHead *)(const void *)file->at;
        if (head->kind == RECORD_PADDING) {
            file->at += sizeof(uint64_t);
            continue;
        }
        if (!is_whole(file, head))
            return NULL;
        file->at += head->bytes;
        if (head->kind == RECORD_MODULE)
            g_hash_table_insert(file->modules, GUINT_TO_POINTER(head->module),
                                (void *)((const ModuleRecord *)head)->path);
        else if ((*module = g_hash_table_lookup(file->modules, GUINT_TO_POINTER(head->module))))
            return head;
    }
    return NULL;
}

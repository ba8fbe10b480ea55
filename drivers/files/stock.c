/* Creates and fills the writers' files, the ranks' files, and a shared file for each striping. */
#include "drivers/files/stock.h"

#include "drivers/files/layout.h"
#include "drivers/files/ranks.h"

/* Of the budget, for all the files. Reading them back takes about as long again. */
#define FILL_SHARE 0.15

static bool open_writers(Stock *stock, const Folder *folder, Failure *failure)
{
    const FilesPlan *plan = stock->plan;
    FileSet *set = &stock->sets[stock->count++];
    *set = (FileSet){plan, stock->writer_streams, .count = plan->team->rank[TEAM_WORLD] ? 0 : plan->writers};
    for (int i = 0; i < set->count; i++) {
        stock->writer_buffers[i] = buffers_new(plan->largest, (uint64_t)i);
        set->streams[i] =
            (Stream){.buffers = &stock->writer_buffers[i], .place = plan->parent, .identity = (uint32_t)i};
        stream_open(&set->streams[i], folder->is_direct);
    }
    return file_set_is_open(set, failure);
}

/* Its stream is still to be opened. */
static FileSet *add_rank_set(Stock *stock)
{
    const FilesPlan *plan = stock->plan;
    int position = stock->count++, rank = plan->team->rank[TEAM_WORLD];
    stock->rank_streams[position] =
        (Stream){.buffers = &stock->rank_buffers,
                 .place = plan->parent,
                 .identity = (uint32_t)(MOST_WRITERS + rank * MOST_SETS + position)};
    stock->sets[position] = (FileSet){plan, &stock->rank_streams[position], 1, .spans_ranks = true};
    return &stock->sets[position];
}

static bool open_ranks(Stock *stock, const Folder *folder, Failure *failure)
{
    const Team *team = stock->plan->team;
    stock->rank_buffers = buffers_new(stock->plan->usual, MOST_WRITERS + (uint64_t)team->rank[TEAM_WORLD]);
    FileSet *set = add_rank_set(stock);
    stream_open(set->streams, folder->is_direct);
    if (!file_set_is_open(set, failure))
        return false;
    if (!folder->is_shared)
        return true;
    set = add_rank_set(stock);
    ranks_open_shared(set->streams, team, "shared", (Striping){0});
    return file_set_is_open(set, failure);
}

static void drop_last(Stock *stock)
{
    stream_close(stock->sets[--stock->count].streams);
}

/* Lustre grants no more stripes than it has targets. */
static bool last_repeats(const Stock *stock)
{
    const Striping *last = &stock->stripings[stock->count - 1];
    for (const Striping *other = &stock->stripings[SET_FIRST_STRIPED]; other < last; other++)
        if (other->count == last->count && other->size == last->size)
            return true;
    return false;
}

/* These files are only written and checked, so they need no filling. */
static bool open_striped(Stock *stock, Writer *writer, Failure *failure)
{
    const FilesPlan *plan = stock->plan;
    for (int i = 0; i < plan->stripings; i++) {
        char name[32];
        snprintf(name, sizeof name, "striped-%d", i);
        int position = stock->count;
        FileSet *set = add_rank_set(stock);
        stock->stripings[position] = plan->striping[i];
        ranks_open_shared(set->streams, plan->team, name, plan->striping[i]);
        if (!file_set_is_open(set, failure))
            return false;
        file_set_resize(set, plan->file_bytes);
        LayoutKind kind = layout_of(plan->team, name, &stock->stripings[position]);
        stock->is_confirmed[position] = kind == LAYOUT_PLAIN;
        if (kind == LAYOUT_OTHER || last_repeats(stock))
            drop_last(stock);
    }
    if (stock->count > SET_FIRST_STRIPED + 1)
        return true;
    if (stock->count > SET_FIRST_STRIPED)
        drop_last(stock);
    record_note(writer,
                "This MPI ignores the hints for Lustre's stripes, so they were not swept. Use one that "
                "was built for Lustre.");
    return true;
}

bool stock_open(Stock *stock, const FilesPlan *plan, const Folder *folder, Writer *writer, Failure *failure)
{
    stock->plan = plan;
    if (!open_writers(stock, folder, failure) || (plan->ranks > 1 && !open_ranks(stock, folder, failure)))
        return false;
    for (int i = 0; i < stock->count; i++)
        if (!file_set_fill(&stock->sets[i], FILL_SHARE * plan->settings->worker.seconds / stock->count,
                           failure))
            return false;
    return !folder->is_shared || !plan->stripings || open_striped(stock, writer, failure);
}

bool stock_check(const Stock *stock, Failure *failure)
{
    for (int i = 0; i < stock->count; i++)
        if (!file_set_check(&stock->sets[i], failure))
            return false;
    return true;
}

void stock_close(Stock *stock)
{
    for (int i = 0; i < stock->count; i++)
        for (int k = 0; k < stock->sets[i].count; k++)
            stream_close(&stock->sets[i].streams[k]);
    for (int i = 0; i < MOST_WRITERS; i++)
        buffers_free(&stock->writer_buffers[i]);
    buffers_free(&stock->rank_buffers);
}

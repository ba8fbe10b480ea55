/* Follows the waits to ranks that wait for nobody, or else round a cycle. */
#include "analysis/hang/blame.h"

#include <string.h>

#include "common/trace_events.h"

typedef enum { RANK_SILENT, RANK_OUTSIDE, RANK_FINISHED, RANK_WAITING } RankState;

typedef struct {
    RankState state;
    guint company; /* how many ranks its group has */
    int next;      /* one rank that it waits for, or -1 */
    bool is_awaited;
    int visit; /* of the search for a cycle */
} Rank;

/* All ranks in one collective wait for the same few, so that list is made once. */
typedef struct {
    GArray *missing;
    const Group *last_user;
} Absentees;

typedef struct {
    Diagnosis *diagnosis;
    Rank *ranks;
    GHashTable *absentees; /* by the collective's name as text; "" is MPI_Finalize */
    GArray *odd_ranks;
} Search;

static void absentees_free(void *data)
{
    g_array_unref(((Absentees *)data)->missing);
    g_free(data);
}

static bool is_finishing(const Group *group)
{
    return g_strcmp0(group->stack.call, "MPI_Finalize") == 0;
}

/* A thread that listens for any message does not hold up a main thread that is busy elsewhere. */
static RankState state_of(const Group *group, const ThreadStack *thread)
{
    if (!group->stack.call)
        return RANK_OUTSIDE;
    if (is_finishing(group))
        return RANK_FINISHED;
    bool listens =
        thread->origin.thread > 0 && thread->peers->len > 0 && rank_at(thread->peers, 0) == ANY_RANK;
    return listens ? RANK_OUTSIDE : RANK_WAITING;
}

/* MPI_Bcast_c matches MPI_Bcast. */
static bool is_same_call(const char *a, const char *b)
{
    size_t length = strlen(a) - (g_str_has_suffix(a, "_c") ? 2 : 0);
    return length == strlen(b) - (g_str_has_suffix(b, "_c") ? 2 : 0) && strncmp(a, b, length) == 0;
}

/* The usual call is found by a majority vote in one pass. */
static void note_mismatch(Search *search, const GArray *members, gint64 sequence)
{
    const Member *all = (const Member *)members->data, *usual = NULL;
    for (guint i = 0, lead = 0; i < members->len; i++)
        if (all[i].entered == sequence && all[i].last) {
            usual = lead == 0 ? &all[i] : usual;
            lead = is_same_call(usual->last, all[i].last) ? lead + 1 : lead - 1;
        }
    for (guint i = 0; usual && i < members->len; i++)
        if (all[i].entered == sequence && all[i].last && !is_same_call(usual->last, all[i].last)) {
            g_array_append_val(search->odd_ranks, all[i].rank);
            search->diagnosis->odd_call = all[i].last;
            search->diagnosis->usual_call = usual->last;
        }
}

/* `name` NULL is MPI_Finalize, which waits for the whole world. */
static Absentees *absentees_of(Search *search, const CollectiveName *name)
{
    Text key =
        name ? text_of("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, name->identity, name->sequence) : (Text){""};
    Absentees *found = g_hash_table_lookup(search->absentees, key.text);
    if (found)
        return found;
    const Stacks *stacks = search->diagnosis->stacks;
    found = g_new(Absentees, 1);
    *found = (Absentees){ranks_new(), NULL};
    g_hash_table_insert(search->absentees, g_strdup(key.text), found);
    const GArray *members = name ? g_hash_table_lookup(stacks->communicators, &name->identity) : NULL;
    for (guint i = 0; members && i < members->len; i++)
        if (g_array_index(members, Member, i).entered < name->sequence)
            g_array_append_val(found->missing, g_array_index(members, Member, i).rank);
    if (members)
        note_mismatch(search, members, name->sequence);
    /* Of a rank that did not answer, only its place in the world is known. */
    for (int rank = 0; (!name || name->identity == TRACE_WORLD_IDENTITY) && rank < stacks->ranks; rank++)
        if (name ? search->ranks[rank].state == RANK_SILENT : search->ranks[rank].state != RANK_FINISHED)
            g_array_append_val(found->missing, rank);
    ranks_sort(found->missing);
    return found;
}

static void wait_for_absentees(Group *group, Rank *rank, Absentees *absentees)
{
    if (absentees->missing->len > 0 && rank->next < 0)
        rank->next = rank_at(absentees->missing, 0);
    if (absentees->last_user != group)
        g_array_append_vals(group->waits_for, absentees->missing->data, absentees->missing->len);
    absentees->last_user = group;
}

static void follow_waits(Search *search, Group *group)
{
    for (guint i = 0; i < group->threads->len; i++) {
        const ThreadStack *thread = group->threads->pdata[i];
        Rank *rank = &search->ranks[thread->origin.rank];
        for (guint k = 0; k < thread->peers->len; k++) {
            int peer = rank_at(thread->peers, k);
            group->waits_for_any |= peer == ANY_RANK;
            if (peer != ANY_RANK)
                g_array_append_val(group->waits_for, peer);
            rank->next = rank->next < 0 ? peer : rank->next;
        }
        for (guint k = 0; k < thread->collectives->len; k++)
            wait_for_absentees(group, rank,
                               absentees_of(search, &g_array_index(thread->collectives, CollectiveName, k)));
        if (is_finishing(group))
            wait_for_absentees(group, rank, absentees_of(search, NULL));
    }
    ranks_sort(group->waits_for);
    for (guint i = 0; i < group->waits_for->len; i++)
        search->ranks[rank_at(group->waits_for, i)].is_awaited = true;
}

static bool blame_ended(Diagnosis *diagnosis)
{
    /* One rank's crash makes others abort or exit. */
    for (StackCause cause = STACK_SIGNALLED; cause < STACK_CAUSES && diagnosis->culprits->len == 0; cause++)
        for (guint i = 0; i < diagnosis->stacks->threads->len; i++) {
            const ThreadStack *thread = diagnosis->stacks->threads->pdata[i];
            if (thread->origin.cause == cause)
                g_array_append_val(diagnosis->culprits, thread->origin.rank);
        }
    return diagnosis->culprits->len > 0;
}

/* When all ranks are alike, none stands out. */
static bool blame_state(Search *search, RankState state, bool must_be_awaited)
{
    Diagnosis *diagnosis = search->diagnosis;
    for (int rank = 0; rank < diagnosis->stacks->ranks; rank++)
        if (search->ranks[rank].state == state && (search->ranks[rank].is_awaited || !must_be_awaited))
            g_array_append_val(diagnosis->culprits, rank);
    if (diagnosis->culprits->len == (guint)diagnosis->stacks->ranks)
        g_array_set_size(diagnosis->culprits, 0);
    return diagnosis->culprits->len > 0;
}

/* Of a cycle's ranks, those that have gone another way than most are the likeliest to be wrong. */
static bool blame_cycle(Search *search)
{
    Diagnosis *diagnosis = search->diagnosis;
    Rank *ranks = search->ranks;
    for (int start = 0; start < diagnosis->stacks->ranks && diagnosis->cycle->len == 0; start++) {
        int rank = start;
        for (; rank >= 0 && !ranks[rank].visit; rank = ranks[rank].next)
            ranks[rank].visit = start + 1;
        for (; rank >= 0 && ranks[rank].visit == start + 1; rank = ranks[rank].next) {
            ranks[rank].visit = -1;
            g_array_append_val(diagnosis->cycle, rank);
        }
    }
    guint fewest = G_MAXUINT;
    for (guint i = 0; i < diagnosis->cycle->len; i++)
        fewest = MIN(fewest, ranks[rank_at(diagnosis->cycle, i)].company);
    for (guint i = 0; i < diagnosis->cycle->len; i++)
        if (ranks[rank_at(diagnosis->cycle, i)].company == fewest)
            g_array_append_val(diagnosis->culprits, g_array_index(diagnosis->cycle, int, i));
    return diagnosis->culprits->len > 0;
}

/* The groups are in order of size. Of two equally small ones, neither stands out. */
static bool blame_fewest(Diagnosis *diagnosis)
{
    guint count = diagnosis->groups->len;
    Group *const *groups = (Group *const *)diagnosis->groups->pdata;
    if (count < 2 || !diagnosis_has_waiting(diagnosis) ||
        groups[count - 1]->ranks->len == groups[count - 2]->ranks->len)
        return false;
    g_array_append_vals(diagnosis->culprits, groups[count - 1]->ranks->data, groups[count - 1]->ranks->len);
    return true;
}

static Blame choose_blame(Search *search)
{
    Diagnosis *diagnosis = search->diagnosis;
    if (blame_ended(diagnosis))
        return BLAME_ENDED;
    if (blame_state(search, RANK_SILENT, false))
        return BLAME_SILENT;
    if (search->odd_ranks->len > 0) {
        g_array_append_vals(diagnosis->culprits, search->odd_ranks->data, search->odd_ranks->len);
        return BLAME_MISMATCH;
    }
    if (blame_state(search, RANK_OUTSIDE, true))
        return BLAME_OUTSIDE;
    if (blame_state(search, RANK_FINISHED, true))
        return BLAME_FINISHED;
    if (blame_cycle(search))
        return BLAME_DEADLOCK;
    if (blame_state(search, RANK_OUTSIDE, false))
        return BLAME_OUTSIDE;
    return blame_fewest(diagnosis) ? BLAME_FEWEST : BLAME_NONE;
}

void blame_assign(Diagnosis *diagnosis)
{
    g_autofree Rank *ranks = g_new0(Rank, (gsize)diagnosis->stacks->ranks + 1);
    g_autoptr(GHashTable) absentees = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, absentees_free);
    g_autoptr(GArray) odd_ranks = ranks_new();
    Search search = {diagnosis, ranks, absentees, odd_ranks};
    for (int rank = 0; rank < diagnosis->stacks->ranks; rank++)
        ranks[rank] = (Rank){.state = RANK_SILENT, .next = -1};
    for (guint i = 0; i < diagnosis->groups->len; i++) {
        const Group *group = diagnosis->groups->pdata[i];
        for (guint k = 0; k < group->threads->len; k++) {
            const ThreadStack *thread = group->threads->pdata[k];
            Rank *rank = &ranks[thread->origin.rank];
            if (state_of(group, thread) > rank->state)
                *rank = (Rank){.state = state_of(group, thread), .company = group->ranks->len, .next = -1};
        }
    }
    for (guint i = 0; i < diagnosis->groups->len; i++)
        follow_waits(&search, diagnosis->groups->pdata[i]);
    diagnosis->blame = choose_blame(&search);
    ranks_sort(diagnosis->culprits);
}

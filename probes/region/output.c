/* Writes the regions' CSV file. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/copies.h"
#include "probes/region/tally.h"

static int by_name_and_start(const void *a, const void *b)
{
    const Tally *left = a, *right = b;
    int order = strcmp(left->name, right->name);
    return order ? order
                 : (left->first_began > right->first_began) - (left->first_began < right->first_began);
}

/* Threads share their time, and so do processes, unless one was done before the other began, as with two
 * pools in turn. The time is that of the longest such chain, and the team is the largest at any moment. */
static void merge_times(Tally *parts, size_t count, Tally *sum)
{
    bool knows_team = true;
    for (Tally *part = parts; part < parts + count; part++) {
        double before = 0;
        int threads = 1, team = part->team;
        if (part->calls == 0)
            continue;
        for (const Tally *other = parts; other < part; other++) {
            if (other->process != part->process && other->last_ended <= part->first_began) {
                before = other->chain_seconds > before ? other->chain_seconds : before;
            } else if (other->calls > 0) {
                threads++;
                team += other->team;
            }
        }
        part->chain_seconds = before + part->seconds;
        sum->seconds = part->chain_seconds > sum->seconds ? part->chain_seconds : sum->seconds;
        sum->threads = threads > sum->threads ? threads : sum->threads;
        sum->team = team > sum->team ? team : sum->team;
        knows_team &= part->team > 0;
    }
    sum->team = knows_team ? sum->team : 0;
}

static Tally sum_of(Tally *parts, size_t count)
{
    Tally sum = {.name = parts->name};
    for (const Tally *part = parts; part < parts + count; part++) {
        for (int kind = 0; kind < WORK_KINDS; kind++)
            sum.work[kind] += part->work[kind];
        sum.lacks_mix |= part->lacks_mix;
        sum.calls += part->calls;
        sum.unmatched += part->unmatched;
        sum.cancelled += part->cancelled;
        sum.unfinished += part->unfinished;
    }
    merge_times(parts, count, &sum);
    return sum;
}

static size_t merge(Tally *tallies, size_t count)
{
    size_t merged = 0;
    qsort(tallies, count, sizeof *tallies, by_name_and_start);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(tallies[end].name, tallies[first].name) == 0)
            end++;
        tallies[merged++] = sum_of(tallies + first, end - first);
    }
    return merged;
}

static bool has_sound_work(const Tally *tally)
{
    for (int kind = 0; kind < WORK_KINDS; kind++)
        if (!(tally->work[kind] >= 0 && isfinite(tally->work[kind])))
            return false;
    return true;
}

static bool is_sound(const Tally *tally)
{
    const char *fault = NULL;
    if (tally->unmatched > 0)
        fault = "ended on a thread on which it had not begun";
    else if (!has_sound_work(tally))
        fault = "was given flops or bytes that are negative or not finite";
    else if (tally->calls == 0)
        fault = tally->cancelled > 0 ? "was cut short in every call" : "never ended";
    else if (!tally->name[strspn(tally->name, " \t")])
        fault = "has no name";
    else if (tally->seconds == 0)
        fault = "was too short for the clock";
    if (fault)
        fprintf(stderr, "rafter_region: \"%s\" %s, and is left out\n", tally->name, fault);
    else if (tally->unfinished > 0)
        fprintf(stderr, "rafter_region: \"%s\" is still open; only its finished calls count\n", tally->name);
    if (!fault && tally->cancelled > 0)
        fprintf(stderr,
                "rafter_region: \"%s\" was cut short in %" PRIu64 " of its calls; only the others count\n",
                tally->name, tally->cancelled);
    return !fault;
}

/* The apostrophe keeps a spreadsheet from running the text as a formula, and a leading # from being a
 * comment. */
static void write_text(FILE *file, const char *text)
{
    fputs(text[0] && strchr("=+-@'#", text[0]) ? "\"'" : "\"", file);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', file);
        fputc((unsigned char)*text < ' ' ? ' ' : *text, file);
    }
    fputc('"', file);
}

static void write_mix_and_team(FILE *file, const Tally *tally)
{
    for (int kind = WORK_READ; kind < WORK_KINDS; kind++)
        fprintf(file, tally->lacks_mix ? "," : ",%.15g", tally->work[kind]);
    fprintf(file, tally->team > 0 ? ",%d" : ",", tally->team);
}

static void write_rows(FILE *file, const Tally *tallies, size_t count, Copy copy)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    bool has_mixes = false;
    for (size_t i = 0; i < count; i++)
        has_mixes |= tallies[i].calls > 0 && (!tallies[i].lacks_mix || tallies[i].team > 0);
    fprintf(file, "name,flops,bytes,seconds,calls,threads%s%s\n",
            copy.rank >= 0 ? ",hostname,rank,ranks" : "", has_mixes ? ",read,written,updated,team" : "");
    for (const Tally *tally = tallies; tally < tallies + count; tally++) {
        if (!is_sound(tally))
            continue;
        write_text(file, tally->name);
        fprintf(file, ",%.15g,%.15g,%.9f,%" PRIu64 ",%d", tally->work[WORK_FLOPS], tally->work[WORK_BYTES],
                tally->seconds, tally->calls, tally->threads);
        if (copy.rank >= 0) {
            fputc(',', file);
            write_text(file, host);
            fprintf(file, copy.ranks > 0 ? ",%ld,%ld" : ",%ld,", copy.rank, copy.ranks);
        }
        if (has_mixes)
            write_mix_and_team(file, tally);
        fputc('\n', file);
    }
}

/* A draft takes the file's name only when it is whole. A device, a pipe or a link is written through. */
static bool write_file(const char *path, const Tally *tallies, size_t count, Copy copy)
{
    char draft[PATH_MAX + 32];
    struct stat status;
    bool is_direct = lstat(path, &status) == 0 && !S_ISREG(status.st_mode);
    snprintf(draft, sizeof draft, "%.*s.%ld.draft", PATH_MAX, path, (long)getpid());
    FILE *file = is_direct ? fopen(path, "w") : fopen(draft, "wx");
    if (!file)
        return false;
    write_rows(file, tallies, count, copy);
    bool is_whole = !ferror(file);
    if (fclose(file) == 0 && is_whole && (is_direct || rename(draft, path) == 0))
        return true;
    int cause = errno;
    if (!is_direct)
        unlink(draft);
    errno = cause;
    return false;
}

void rafter_region_write_tallies(Tally *tallies, size_t count)
{
    Copy copy = this_copy();
    const char *path = getenv("RAFTER_REGIONS");
    char ranked[PATH_MAX + 32];
    if (!path || !path[0])
        path = "rafter-regions.csv";
    if (copy.rank >= 0) {
        const char *suffix = strrchr(path, '.');
        if (!suffix || strchr(suffix, '/'))
            suffix = path + strlen(path);
        snprintf(ranked, sizeof ranked, "%.*s.%ld%s", (int)(suffix - path), path, copy.rank, suffix);
        path = ranked;
    }
    /* The application may have chosen a locale with decimal commas. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), before = uselocale(plain);
    if (!write_file(path, tallies, merge(tallies, count), copy))
        fprintf(stderr, "rafter_region: cannot write %s: %s\n", path, strerror(errno));
    uselocale(before);
    if (plain)
        freelocale(plain);
}

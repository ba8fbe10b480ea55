/* A pattern is scaled to the median of its pairs, not to the least: real halos are uneven. */
#include "analysis/patterns/ledger.h"

#include <math.h>

#include "base/statistics.h"

enum { MOST_SURVEYED = 1001, PATIENCE = 64 };

/* A pair talks if it has this part of the usual bytes, and a set of pairs is there if this part of it talks.
 */
#define LEAST_OF_LEVEL (1.0 / 16)
#define LEAST_COVERAGE 0.9
/* Spent pairs neither prove nor disprove a pattern, so this part must be others. */
#define LEAST_UNSPENT 0.25
/* In median deviations: four standard deviations of a normal spread. */
#define USUAL_SPREAD 6
#define UNEVENNESS_COST 0.25
#define MOST_EXCESS 3

Ledger *ledger_new(const Traffic *traffic)
{
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->traffic = traffic;
    ledger->left = g_new(float, traffic->pairs);
    ledger->held = g_new0(float, traffic->pairs);
    ledger->owner = g_new(int8_t, traffic->pairs);
    for (uint32_t i = 0; i < traffic->pairs; i++) {
        ledger->left[i] = (float)traffic->flows[i].bytes;
        ledger->owner[i] = -1;
        ledger->bytes += ledger->left[i];
    }
    ledger->bytes_left = ledger->bytes;
    return ledger;
}

void ledger_free(Ledger *ledger)
{
    if (!ledger)
        return;
    for (int i = 0; i < ledger->count; i++)
        g_clear_pointer(&ledger->patterns[i].shape.grid.ranks, g_array_unref);
    g_free(ledger->left);
    g_free(ledger->held);
    g_free(ledger->owner);
    g_free(ledger);
}

Links *links_new(void)
{
    Links *links = g_new0(Links, 1);
    links->flows = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    return links;
}

void links_free(Links *links)
{
    if (links)
        g_array_unref(links->flows);
    g_free(links);
}

static uint32_t links_flow(const Links *links, guint i)
{
    return g_array_index(links->flows, uint32_t, i);
}

/* An all-to-all of everyone takes only its usual bytes, so a pair that it has spent had nothing else. */
static bool may_hide_bytes(const Ledger *ledger, uint32_t flow)
{
    if (ledger->owner[flow] < 0)
        return false;
    const Shape *shape = &ledger->patterns[ledger->owner[flow] / 2].shape;
    return shape->kind != PATTERN_ALL_TO_ALL || shape->group.extent < ledger->traffic->ranks;
}

bool links_add(Links *links, const Ledger *ledger, uint32_t source, uint32_t target)
{
    const Flow *found = traffic_flow(ledger->traffic, source, target);
    uint32_t flow = found ? (uint32_t)(found - ledger->traffic->flows) : 0;
    if (found && (ledger->left[flow] > 0 || may_hide_bytes(ledger, flow))) {
        g_array_append_val(links->flows, flow);
        links->spent += ledger->left[flow] == 0;
    } else {
        links->missing++;
    }
    links->is_hopeless |= links->missing + links->spent / 8 > PATIENCE + links->flows->len - links->spent;
    return !links->is_hopeless;
}

/* Steps of the golden ratio keep in step with no grid. */
static void find_level(Links *links, const Ledger *ledger)
{
    g_autoptr(GArray) bytes = numbers_new();
    guint count = links->flows->len;
    for (guint i = 0; i < MIN(count, MOST_SURVEYED); i++) {
        guint at = count <= MOST_SURVEYED ? i : (guint)(fmod(i * 0.6180339887498949, 1) * count);
        if (ledger->left[links_flow(links, at)] > 0)
            numbers_add(bytes, ledger->left[links_flow(links, at)]);
    }
    if (bytes->len == 0)
        return;
    numbers_sort(bytes);
    links->level = (float)g_array_index(bytes, double, (bytes->len - 1) / 2);
    for (guint i = 0; i < bytes->len; i++)
        g_array_index(bytes, double, i) = fabs(g_array_index(bytes, double, i) - links->level);
    links->ceiling = links->level * 1.001F + (float)(USUAL_SPREAD * numbers_median(bytes));
}

static float links_take(const Links *links, float left)
{
    return left <= links->ceiling ? left : links->level;
}

static bool is_there(Links *links, const Ledger *ledger)
{
    double pairs = links->flows->len + links->missing, unspent = pairs - links->spent;
    if (links->is_hopeless || pairs == 0 || unspent < LEAST_UNSPENT * pairs ||
        links->missing > (1 - LEAST_COVERAGE) * unspent)
        return false;
    find_level(links, ledger);
    double faint = 0, unevenness = 0;
    for (guint i = 0; i < links->flows->len; i++) {
        float left = ledger->left[links_flow(links, i)], taken = links_take(links, left);
        links->bytes += taken;
        faint += left > 0 && left < LEAST_OF_LEVEL * links->level;
        unevenness += left > 0 ? fabsf(taken - links->level) : 0;
    }
    links->score = links->bytes - UNEVENNESS_COST * unevenness - (links->missing + faint) * links->level;
    return links->level > 0 && links->missing + faint <= (1 - LEAST_COVERAGE) * unspent;
}

Links *links_judge(Links *links, const Ledger *ledger)
{
    if (is_there(links, ledger))
        return links;
    links_free(links);
    return NULL;
}

Candidate *candidate_new(Shape shape)
{
    Candidate *candidate = g_new0(Candidate, 1);
    candidate->shape = shape;
    if (shape.grid.ranks)
        g_array_ref(shape.grid.ranks);
    candidate->links = g_ptr_array_new_with_free_func((GDestroyNotify)links_free);
    return candidate;
}

void candidate_free(Candidate *candidate)
{
    if (!candidate)
        return;
    g_clear_pointer(&candidate->shape.grid.ranks, g_array_unref);
    g_ptr_array_unref(candidate->links);
    g_free(candidate);
}

bool candidate_add(Candidate *candidate, Links *links)
{
    if (!links)
        return false;
    candidate->bytes += links->bytes;
    candidate->score += links->score;
    g_ptr_array_add(candidate->links, links);
    return true;
}

void candidate_keep_better(Candidate **best, Candidate *other, double margin)
{
    bool is_better = other && other->score > (*best ? margin * (*best)->score : 0);
    candidate_free(is_better ? *best : other);
    if (is_better)
        *best = other;
}

bool ledger_stands_out(const Ledger *ledger, const Candidate *candidate)
{
    g_autoptr(GArray) levels = numbers_new();
    for (guint c = 0; c < candidate->links->len; c++) {
        const Links *links = candidate->links->pdata[c];
        if (!links->is_diagonal)
            numbers_add(levels, links->level);
    }
    double half = numbers_median(levels) / 2, ranks = ledger->traffic->ranks;
    double others = ranks * (ranks - 1), loud = 0;
    for (uint32_t i = 0; i < ledger->traffic->pairs; i++)
        loud += ledger->left[i] >= half;
    for (guint c = 0; c < candidate->links->len; c++) {
        const Links *links = candidate->links->pdata[c];
        others -= links->is_diagonal ? 0 : links->flows->len + links->missing;
        for (guint i = 0; !links->is_diagonal && i < links->flows->len; i++)
            loud -= ledger->left[links_flow(links, i)] >= half;
    }
    return loud == 0 || loud < 0.4 * others;
}

static void credit(Ledger *ledger, int owner, double bytes)
{
    ledger->patterns[owner / 2].bytes += bytes;
    ledger->patterns[owner / 2].diagonal_bytes += owner % 2 ? bytes : 0;
}

static void enter_flow(Ledger *ledger, const Links *links, uint32_t flow, int owner)
{
    float taken = links_take(links, ledger->left[flow]);
    if (taken == 0) {
        taken = ledger->held[flow] > links->level ? links->level : 0;
        ledger->held[flow] -= taken;
        credit(ledger, ledger->owner[flow], -taken);
    } else {
        ledger->left[flow] -= taken;
        ledger->bytes_left -= taken;
        if (!may_hide_bytes(ledger, flow)) {
            ledger->owner[flow] = (int8_t)owner;
            ledger->held[flow] = taken;
        }
    }
    credit(ledger, owner, taken);
}

void ledger_enter(Ledger *ledger, const Candidate *candidate)
{
    int position = ledger->count++;
    ledger->patterns[position].shape = candidate->shape;
    if (candidate->shape.grid.ranks)
        g_array_ref(candidate->shape.grid.ranks);
    ledger->score += candidate->score;
    for (guint c = 0; c < candidate->links->len; c++) {
        const Links *links = candidate->links->pdata[c];
        for (guint i = 0; i < links->flows->len; i++)
            enter_flow(ledger, links, links_flow(links, i), 2 * position + links->is_diagonal);
    }
}

void ledger_close(Ledger *ledger)
{
    ledger->bytes_left = 0;
    for (uint32_t i = 0; i < ledger->traffic->pairs; i++)
        if (ledger->owner[i] >= 0 && ledger->left[i] <= MOST_EXCESS * ledger->held[i])
            credit(ledger, ledger->owner[i], ledger->left[i]);
        else
            ledger->bytes_left += ledger->left[i];
}

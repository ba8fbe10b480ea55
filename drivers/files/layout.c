/* Reads the head of a file's lustre.lov attribute, which needs no Lustre library. */
#include "drivers/files/layout.h"

#include <linux/limits.h>
#include <string.h>
#include <sys/xattr.h>

enum { MAGIC_PLAIN = 0x0bd10bd0, MAGIC_PLAIN_IN_POOL = 0x0bd30bd0 };

typedef struct {
    uint32_t magic, pattern;
    uint64_t object[2];
    uint32_t stripe_size;
    uint16_t stripe_count, generation;
} LayoutHead;

LayoutKind layout_of(const Team *team, const char *name, Striping *striping)
{
    char attribute[XATTR_SIZE_MAX];
    LayoutHead head = {0};
    LayoutKind kind = LAYOUT_UNKNOWN;
    if (team->rank[TEAM_WORLD] == 0 &&
        getxattr(name, "lustre.lov", attribute, sizeof attribute) >= (ssize_t)sizeof head) {
        memcpy(&head, attribute, sizeof head);
        bool is_plain = head.magic == MAGIC_PLAIN || head.magic == MAGIC_PLAIN_IN_POOL;
        kind = is_plain && head.stripe_count && head.stripe_size ? LAYOUT_PLAIN : LAYOUT_OTHER;
    }
    int agreed = (int)team_maximum(team, TEAM_WORLD, (int)kind);
    if (agreed == LAYOUT_PLAIN) {
        striping->count = (int)team_maximum(team, TEAM_WORLD, head.stripe_count);
        striping->size = (uint64_t)team_maximum(team, TEAM_WORLD, head.stripe_size);
    }
    return (LayoutKind)agreed;
}

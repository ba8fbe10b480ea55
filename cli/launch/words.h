/* A launcher's command line: an array that owns its words and starts with the launcher. Flags are given as
 * lists that end with NULL, without their dashes, of which most launchers take one or two. */
#ifndef RAFTER_CLI_LAUNCH_WORDS_H
#define RAFTER_CLI_LAUNCH_WORDS_H

#include <glib.h>
#include <stdbool.h>

#define FLAGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* What the launchers call: the ranks in all; the nodes, or the ranks on a part of the machine; the CPUs of a
 * rank; binding; and the hosts. */
extern const char *const total_flags[], *const share_flags[], *const depth_flags[], *const binding_flags[],
                                                                                        *const host_flags[];

/* The value of the last of these flags, "" if it has none, and NULL if there is none of them. */
const char *words_value(const GPtrArray *words, const char *const *flags);
bool words_have(const GPtrArray *words, const char *const *flags);
void words_remove(GPtrArray *words, const char *const *flags);

/* True when they say how many ranks to start, in all or per part. */
bool words_count_ranks(const GPtrArray *words);

/* The formatted text is split at spaces, so nothing of the user's may go through here. */
G_GNUC_PRINTF(2, 3) void words_add(GPtrArray *words, const char *format, ...);

#endif

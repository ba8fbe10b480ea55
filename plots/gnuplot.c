/* Takes the picture through a pipe, because gnuplot exits with 0 after a write that failed. */
#include "plots/gnuplot.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/text.h"

enum { PIPES = 2, POLL_MILLISECONDS = 100 };

/* Until both pipes end or a signal waits. Closes them. */
static void collect(struct pollfd pipes[PIPES], GString *const texts[PIPES], const InterruptHold *hold)
{
    while ((pipes[0].fd >= 0 || pipes[1].fd >= 0) && !interrupt_is_waiting(hold)) {
        bool is_ready = poll(pipes, PIPES, POLL_MILLISECONDS) > 0;
        for (int i = 0; is_ready && i < PIPES; i++) {
            if (!pipes[i].revents)
                continue;
            char block[BUFSIZ];
            ssize_t bytes = read(pipes[i].fd, block, sizeof block);
            if (bytes > 0) {
                g_string_append_len(texts[i], block, bytes);
            } else {
                close(pipes[i].fd);
                pipes[i].fd = -1;
            }
        }
    }
    for (int i = 0; i < PIPES; i++)
        if (pipes[i].fd >= 0)
            close(pipes[i].fd);
}

static Text cause_of(int status, char *messages)
{
    const char *last_line = strrchr(g_strstrip(messages), '\n');
    if (WIFSIGNALED(status))
        return text_of("it died: %s", g_strsignal(WTERMSIG(status)));
    if (messages[0])
        return text_of("%s", last_line ? last_line + 1 : messages);
    return text_of("it exited with status %d and no message", WEXITSTATUS(status));
}

GString *gnuplot_draw(const char *script_path, const char *picture, GError **error)
{
    g_autofree char *gnuplot = g_find_program_in_path("gnuplot");
    if (!gnuplot) {
        error_set(error, STATUS_UNAVAILABLE,
                  "gnuplot is not installed, so %s is not drawn; its .gp and .dat files are written",
                  picture);
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(script_path), *name = g_path_get_basename(script_path),
                    *script = g_strconcat("./", name, NULL);
    char request[] = GNUPLOT_PIPED " = 1",
         *argv[] = {gnuplot, "--default-settings", "-e", request, script, NULL};
    struct pollfd pipes[PIPES] = {{.events = POLLIN}, {.events = POLLIN}};
    GPid child = 0;
    g_auto(InterruptHold) hold = interrupt_hold();
    if (!g_spawn_async_with_pipes(folder, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, interrupt_release_child,
                                  &hold, &child, NULL, &pipes[0].fd, &pipes[1].fd, error))
        return NULL;
    g_autoptr(GString) drawn = g_string_new(NULL), messages = g_string_new(NULL);
    collect(pipes, (GString *const[]){drawn, messages}, &hold);
    if (interrupt_is_waiting(&hold))
        kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    if (interrupt_is_waiting(&hold))
        error_set(error, STATUS_FAILED, "interrupted while drawing %s", picture);
    else if (status != 0 || drawn->len == 0)
        error_set(error, STATUS_FAILED, "gnuplot could not draw %s: %s", picture,
                  cause_of(status, messages->str).text);
    else
        return g_steal_pointer(&drawn);
    return NULL;
}

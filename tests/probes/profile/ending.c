/* ending HOW [FILE]: does 4e7 flops, and then ends in that way. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static volatile double sink;
static volatile long turns = 20000000;

__attribute__((noinline)) static void work(long count)
{
    double sum = 0;
    for (long i = 0; i < count; i++)
        sum = sum * 0.5 + 1;
    sink = sum;
}

int main(int argc, char **argv)
{
    const char *how = argc > 1 ? argv[1] : "";
    /* It finds its result from the run before. */
    if (strcmp(how, "cached") == 0 && access(argv[2], F_OK) == 0)
        return 0;
    work(strcmp(how, "cached") == 0 ? 5 * turns : turns);
    if (strcmp(how, "cached") == 0 || (strcmp(how, "wait") == 0 && access(argv[2], F_OK) != 0))
        return fclose(fopen(argv[2], "w"));
    if (strcmp(how, "crash") == 0)
        *(volatile long *)(turns % 1000 + 8) = 1;
    if (strcmp(how, "kill") == 0)
        raise(SIGKILL);
    if (strcmp(how, "abort") == 0)
        abort();
    if (strcmp(how, "exec") == 0)
        execlp("true", "true", NULL);
    if (strcmp(how, "wait") == 0) {
        unlink(argv[2]);
        pause();
    }
    _exit(0);
}

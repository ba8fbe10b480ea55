/* A processor that the translator does not know. */
#include "probes/profile/counting.h"

bool counting_start(const char *caches, Loader *load)
{
    records_problem("flops and bytes are counted on x86-64 only");
    return false;
}

void counting_begin_thread(uint32_t number)
{
}

void counting_end_thread(void)
{
}

void counting_enter(void)
{
}

void counting_leave(void)
{
}

Sighting counting_tick(ucontext_t *interrupted)
{
    return (Sighting){ADDRESS_PROBE, false};
}

void counting_publish(void)
{
}

void counting_forget_code(void)
{
}

void counting_after_fork(void)
{
}

/* The forms of the ring shift, as the summary and the charts list them. */
#ifndef RAFTER_RING_FORMS_H
#define RAFTER_RING_FORMS_H

#include "model/machine.h"

typedef struct {
    const char *words; /* what follows mpi.SCOPE.ring in its keys */
    const char *label;
} RingForm;

enum { RING_FORMS = 6 };

static inline RingForm ring_form(int position)
{
    static const RingForm forms[RING_FORMS] = {{"", "blocking"},
                                               {".nonblocking", "non-blocking"},
                                               {".put", "one-sided"},
                                               {".cold", "blocking, cold"},
                                               {".nonblocking.cold", "non-blocking, cold"},
                                               {".put.cold", "one-sided, cold"}};
    return forms[position];
}

/* The main ring's bandwidths: with fewer ranks per node first, and the bare key last. */
static inline GPtrArray *ring_bandwidths(const Machine *machine, const char *scope)
{
    GPtrArray *figures = g_ptr_array_new();
    Key key = key_of("mpi.%s.ring.bandwidth", scope);
    for (guint i = 0; i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        if (g_str_has_prefix(figure->key, key_of("%s@ranks=", key.text).text))
            g_ptr_array_add(figures, figure);
    }
    if (machine_figure(machine, key))
        g_ptr_array_add(figures, machine_figure(machine, key));
    return figures;
}

#endif

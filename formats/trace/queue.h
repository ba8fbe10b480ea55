/* A queue that gives out the item with the earliest time, and of those the lowest. */
#ifndef RAFTER_FORMATS_TRACE_QUEUE_H
#define RAFTER_FORMATS_TRACE_QUEUE_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    double time;
    uint32_t item;
} Queued;

/* A binary heap of Queued. */
typedef GArray Queue;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Queue, g_array_unref)

Queue *queue_new(void);
void queue_push(Queue *queue, double time, uint32_t item);

/* The queue must not be empty. */
Queued queue_pop(Queue *queue);

static inline double queue_earliest(const Queue *queue)
{
    return queue->len ? g_array_index(queue, Queued, 0).time : G_MAXDOUBLE;
}

#endif

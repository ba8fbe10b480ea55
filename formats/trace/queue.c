/* A binary heap in an array. GLib's sorted sequences allocate a node for each item. */
#include "formats/trace/queue.h"

#include <stdbool.h>

Queue *queue_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Queued));
}

static bool is_before(Queued first, Queued second)
{
    return first.time < second.time || (first.time == second.time && first.item < second.item);
}

void queue_push(Queue *queue, double time, uint32_t item)
{
    Queued entry = {time, item};
    guint place = queue->len;
    Queued *heap = (Queued *)(void *)g_array_append_val(queue, entry)->data;
    for (; place > 0 && is_before(entry, heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = entry;
}

Queued queue_pop(Queue *queue)
{
    Queued *heap = (Queued *)(void *)queue->data;
    guint count = queue->len - 1, place = 0;
    Queued first = heap[0], last = heap[count];
    for (guint child = 1; child < count; place = child, child = 2 * child + 1) {
        child += child + 1 < count && is_before(heap[child + 1], heap[child]);
        if (!is_before(heap[child], last))
            break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    g_array_set_size(queue, count);
    return first;
}

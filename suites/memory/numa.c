/* Reads the NUMA matrix out of a machine's keys. */
#include "suites/memory/numa.h"

#include "base/statistics.h"

GArray *numa_numbers(const Machine *machine, const char *qualifier)
{
    GArray *numbers = numbers_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < machine->figures->len; i++) {
        const char *key = ((const Figure *)machine->figures->pdata[i])->key;
        Key number = key_qualifier(key, qualifier);
        if (g_str_has_prefix(key, "cpu.numa.bandwidth@") && number.text[0] &&
            g_hash_table_add(seen, g_strdup(number.text)))
            numbers_add(numbers, g_ascii_strtod(number.text, NULL));
    }
    numbers_sort(numbers);
    return numbers;
}

const Figure *numa_cell(const Machine *machine, const char *quantity, double domain, double memory)
{
    return machine_figure(machine, key_of("cpu.numa.%s@domain=%.0f@memory=%.0f", quantity, domain, memory));
}

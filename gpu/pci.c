/* Reads a PCI device's files. */
#include "gpu/pci.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char text[4096];
} Line;

/* Empty when the file cannot be read. */
static Line first_line(const char *folder, const char *name)
{
    Line path, line = {""};
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    FILE *file = fopen(path.text, "re");
    if (file && !fgets(line.text, sizeof line.text, file))
        line.text[0] = '\0';
    if (file)
        fclose(file);
    return line;
}

double pci_number(const char *folder, const char *name)
{
    return strtod(first_line(folder, name).text, NULL);
}

double pci_link_bandwidth(const char *folder)
{
    double transfers = pci_number(folder, "max_link_speed") * 1e9;
    double lanes = pci_number(folder, "max_link_width");
    /* Intel's cards give the slowest link there is, which is that of a bridge within them. */
    if (transfers <= 2.5e9 && lanes <= 1)
        return 0;
    return transfers * lanes * (transfers < 8e9 ? 8.0 / 10 : 128.0 / 130) / 8;
}

bool pci_local_cpus(const char *folder, const cpu_set_t *allowed, cpu_set_t *local)
{
    Line list = first_line(folder, "local_cpulist");
    CPU_ZERO(local);
    for (char *rest = list.text; *rest >= '0' && *rest <= '9'; rest += *rest == ',') {
        size_t first = strtoul(rest, &rest, 10), last = *rest == '-' ? strtoul(rest + 1, &rest, 10) : first;
        for (size_t cpu = first; cpu <= last && cpu < CPU_SETSIZE; cpu++)
            if (CPU_ISSET(cpu, allowed))
                CPU_SET(cpu, local);
    }
    return CPU_COUNT(local) > 0;
}

void uuid_print(char *text, size_t room, const char *prefix, const unsigned char *bytes)
{
    char digits[40], *end = digits;
    for (int i = 0; i < 16; i++)
        end += snprintf(end, 4, i >= 4 && i <= 10 && i % 2 == 0 ? "-%02x" : "%02x", bytes[i]);
    snprintf(text, room, "%s%s", prefix, digits);
}

/* What sysfs says about a device's place in the host. */
#ifndef RAFTER_GPU_PCI_H
#define RAFTER_GPU_PCI_H

#include <sched.h>
#include <stdbool.h>

/* The number that one of its files begins with; 0 when there is none. */
double pci_number(const char *folder, const char *name);

/* What the device's end of the link can carry one way, in B/s after line coding. 0 when it is not known. */
double pci_link_bandwidth(const char *folder);

/* Those of the `allowed` CPUs that are next to the device. False when there is none, or none is known. */
bool pci_local_cpus(const char *folder, const cpu_set_t *allowed, cpu_set_t *local);

/* A device's 16 bytes of identity in the usual form, after `prefix`. */
void uuid_print(char *text, size_t room, const char *prefix, const unsigned char *bytes);

#endif

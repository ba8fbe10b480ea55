/* Counts the program's looks at a clock. One that stops by the clock takes fewer when counting slows it, and
 * that is the only trace of its work that a native pass leaves. */
#ifndef RAFTER_PROBES_PROFILE_CLOCK_READS_H
#define RAFTER_PROBES_PROFILE_CLOCK_READS_H

/* From nothing, for the calling thread alone. */
void clock_reads_start(void);

/* In native code. */
void clock_reads_record(void);

#endif

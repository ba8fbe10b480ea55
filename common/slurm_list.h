/* Slurm's variables with a count for each node of the job, such as SLURM_JOB_CPUS_PER_NODE="72(x2),36". */
#ifndef RAFTER_COMMON_SLURM_LIST_H
#define RAFTER_COMMON_SLURM_LIST_H

/* All 0 when the variable is unset or no such list. */
typedef struct {
    long nodes, least;
    long parts; /* how many of the given size the nodes hold together */
} SlurmList;

/* Each count is multiplied by `scale`. A part cannot span nodes. */
SlurmList slurm_list(const char *variable, long scale, long part_size);

#endif

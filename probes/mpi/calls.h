/* Every MPI call that the probe catches. A new one is a row here. */
#ifndef RAFTER_PROBES_MPI_CALLS_H
#define RAFTER_PROBES_MPI_CALLS_H

/* Calls of one shape have their first arguments in common, and mean the same by them. */
typedef enum {
    SHAPE_OTHER,
    SHAPE_ONE_SIDED,
    SHAPE_FILE,
    SHAPE_FLAG, /* a test without details, whose second argument says whether it succeeded */
    SHAPE_PARRIVED,
    SHAPE_INIT,
    SHAPE_FINALIZE,
    SHAPE_ABORT,

    SHAPE_SEND, /* these four in the order of TraceSendMode */
    SHAPE_SSEND,
    SHAPE_BSEND,
    SHAPE_RSEND,
    SHAPE_RECV,
    SHAPE_SENDRECV,
    SHAPE_SENDRECV_REPLACE,
    SHAPE_PSEND,
    SHAPE_PRECV,
    SHAPE_PROBE,
    SHAPE_MPROBE,
    SHAPE_MRECV,

    SHAPE_START,
    SHAPE_STARTALL,
    SHAPE_REQUEST_FREE,
    SHAPE_WAIT,
    SHAPE_WAITALL,
    SHAPE_WAITANY,
    SHAPE_WAITSOME,

    SHAPE_BARRIER,
    SHAPE_BCAST,
    SHAPE_REDUCE,
    SHAPE_ALLREDUCE,
    SHAPE_SCAN,
    SHAPE_GATHER,
    SHAPE_GATHERV,
    SHAPE_SCATTER,
    SHAPE_SCATTERV,
    SHAPE_ALLGATHER,
    SHAPE_ALLGATHERV,
    SHAPE_ALLTOALL,
    SHAPE_ALLTOALLV,
    SHAPE_ALLTOALLW,
    SHAPE_REDUCE_SCATTER,
    SHAPE_REDUCE_SCATTER_BLOCK,
    SHAPE_NEIGHBOR_ALLGATHER,
    SHAPE_NEIGHBOR_ALLGATHERV,
    SHAPE_NEIGHBOR_ALLTOALL,
    SHAPE_NEIGHBOR_ALLTOALLV,
    SHAPE_NEIGHBOR_ALLTOALLW,

    SHAPE_DERIVE, /* all members of the first argument make a part or copy of it, in the last */
    SHAPE_JOIN,   /* the last argument is a new communicator with some other set of members */
    SHAPE_COMM_FREE,
} Shape;

enum {
    FORM_POSTED = 1,     /* the last argument gets a request */
    FORM_PERSISTENT = 2, /* the same, but nothing happens until MPI_Start */
    FORM_TEST = 4,       /* it does not wait, and a flag before the last argument tells what it found */
    FORM_WIDE = 8,       /* counts are MPI_Count */
};

enum { MOST_ARGUMENTS = 13 };

/* A row is CALL(name without MPI_, number of arguments, shape, form). A program's MPI need not have them all.
 */
/* clang-format off */
#define COUNTED(name, arguments, shape, form) \
    CALL(name, arguments, shape, form) CALL(name##_c, arguments, shape, (form) | FORM_WIDE)

#define MESSAGE(name, posted, arguments, posted_arguments, shape) \
    COUNTED(name, arguments, shape, 0) COUNTED(posted, posted_arguments, shape, FORM_POSTED) \
    COUNTED(name##_init, posted_arguments, shape, FORM_PERSISTENT)

#define COLLECTIVE(name, posted, arguments, one_more, two_more, shape) \
    COUNTED(name, arguments, shape, 0) COUNTED(posted, one_more, shape, FORM_POSTED) \
    COUNTED(name##_init, two_more, shape, FORM_PERSISTENT)

#define FILE_ACCESS(verb) \
    COUNTED(File_##verb, 5, FILE, 0) COUNTED(File_i##verb, 5, FILE, 0) \
    COUNTED(File_##verb##_all, 5, FILE, 0) COUNTED(File_i##verb##_all, 5, FILE, 0) \
    COUNTED(File_##verb##_at, 6, FILE, 0) COUNTED(File_i##verb##_at, 6, FILE, 0) \
    COUNTED(File_##verb##_at_all, 6, FILE, 0) COUNTED(File_i##verb##_at_all, 6, FILE, 0) \
    COUNTED(File_##verb##_shared, 5, FILE, 0) COUNTED(File_i##verb##_shared, 5, FILE, 0) \
    COUNTED(File_##verb##_ordered, 5, FILE, 0) \
    COUNTED(File_##verb##_all_begin, 4, FILE, 0) CALL(File_##verb##_all_end, 3, FILE, 0) \
    COUNTED(File_##verb##_at_all_begin, 5, FILE, 0) CALL(File_##verb##_at_all_end, 3, FILE, 0) \
    COUNTED(File_##verb##_ordered_begin, 4, FILE, 0) CALL(File_##verb##_ordered_end, 3, FILE, 0)

#define ALL_CALLS \
    CALL(Init, 2, INIT, 0) CALL(Init_thread, 4, INIT, 0) CALL(Finalize, 0, FINALIZE, 0) CALL(Abort, 2, ABORT, 0) \
    \
    MESSAGE(Send, Isend, 6, 7, SEND) MESSAGE(Ssend, Issend, 6, 7, SSEND) \
    MESSAGE(Bsend, Ibsend, 6, 7, BSEND) MESSAGE(Rsend, Irsend, 6, 7, RSEND) \
    MESSAGE(Recv, Irecv, 7, 7, RECV) \
    COUNTED(Sendrecv, 12, SENDRECV, 0) COUNTED(Isendrecv, 12, SENDRECV, FORM_POSTED) \
    COUNTED(Sendrecv_replace, 9, SENDRECV_REPLACE, 0) COUNTED(Isendrecv_replace, 9, SENDRECV_REPLACE, FORM_POSTED) \
    CALL(Psend_init, 9, PSEND, FORM_PERSISTENT | FORM_WIDE) CALL(Precv_init, 9, PRECV, FORM_PERSISTENT | FORM_WIDE) \
    CALL(Pready, 2, OTHER, 0) CALL(Pready_range, 3, OTHER, 0) CALL(Pready_list, 3, OTHER, 0) \
    CALL(Parrived, 3, PARRIVED, 0) \
    CALL(Probe, 4, PROBE, 0) CALL(Iprobe, 5, PROBE, FORM_TEST) \
    CALL(Mprobe, 5, MPROBE, 0) CALL(Improbe, 6, MPROBE, FORM_TEST) \
    COUNTED(Mrecv, 5, MRECV, 0) COUNTED(Imrecv, 5, MRECV, FORM_POSTED) \
    COUNTED(Buffer_detach, 2, OTHER, 0) \
    \
    CALL(Start, 1, START, 0) CALL(Startall, 2, STARTALL, 0) \
    CALL(Request_free, 1, REQUEST_FREE, 0) CALL(Cancel, 1, OTHER, 0) CALL(Request_get_status, 3, FLAG, 0) \
    CALL(Wait, 2, WAIT, 0) CALL(Test, 3, WAIT, FORM_TEST) \
    CALL(Waitall, 3, WAITALL, 0) CALL(Testall, 4, WAITALL, FORM_TEST) \
    CALL(Waitany, 4, WAITANY, 0) CALL(Testany, 5, WAITANY, FORM_TEST) \
    CALL(Waitsome, 5, WAITSOME, 0) CALL(Testsome, 5, WAITSOME, 0) \
    \
    CALL(Barrier, 1, BARRIER, 0) CALL(Ibarrier, 2, BARRIER, FORM_POSTED) \
    CALL(Barrier_init, 3, BARRIER, FORM_PERSISTENT) \
    COLLECTIVE(Bcast, Ibcast, 5, 6, 7, BCAST) \
    COLLECTIVE(Reduce, Ireduce, 7, 8, 9, REDUCE) \
    COLLECTIVE(Allreduce, Iallreduce, 6, 7, 8, ALLREDUCE) \
    COLLECTIVE(Scan, Iscan, 6, 7, 8, SCAN) \
    COLLECTIVE(Exscan, Iexscan, 6, 7, 8, SCAN) \
    COLLECTIVE(Gather, Igather, 8, 9, 10, GATHER) \
    COLLECTIVE(Gatherv, Igatherv, 9, 10, 11, GATHERV) \
    COLLECTIVE(Scatter, Iscatter, 8, 9, 10, SCATTER) \
    COLLECTIVE(Scatterv, Iscatterv, 9, 10, 11, SCATTERV) \
    COLLECTIVE(Allgather, Iallgather, 7, 8, 9, ALLGATHER) \
    COLLECTIVE(Allgatherv, Iallgatherv, 8, 9, 10, ALLGATHERV) \
    COLLECTIVE(Alltoall, Ialltoall, 7, 8, 9, ALLTOALL) \
    COLLECTIVE(Alltoallv, Ialltoallv, 9, 10, 11, ALLTOALLV) \
    COLLECTIVE(Alltoallw, Ialltoallw, 9, 10, 11, ALLTOALLW) \
    COLLECTIVE(Reduce_scatter, Ireduce_scatter, 6, 7, 8, REDUCE_SCATTER) \
    COLLECTIVE(Reduce_scatter_block, Ireduce_scatter_block, 6, 7, 8, REDUCE_SCATTER_BLOCK) \
    COLLECTIVE(Neighbor_allgather, Ineighbor_allgather, 7, 8, 9, NEIGHBOR_ALLGATHER) \
    COLLECTIVE(Neighbor_allgatherv, Ineighbor_allgatherv, 8, 9, 10, NEIGHBOR_ALLGATHERV) \
    COLLECTIVE(Neighbor_alltoall, Ineighbor_alltoall, 7, 8, 9, NEIGHBOR_ALLTOALL) \
    COLLECTIVE(Neighbor_alltoallv, Ineighbor_alltoallv, 9, 10, 11, NEIGHBOR_ALLTOALLV) \
    COLLECTIVE(Neighbor_alltoallw, Ineighbor_alltoallw, 9, 10, 11, NEIGHBOR_ALLTOALLW) \
    \
    CALL(Comm_dup, 2, DERIVE, 0) CALL(Comm_dup_with_info, 3, DERIVE, 0) \
    CALL(Comm_idup, 3, DERIVE, FORM_POSTED) CALL(Comm_idup_with_info, 4, DERIVE, FORM_POSTED) \
    CALL(Comm_create, 3, DERIVE, 0) CALL(Comm_split, 4, DERIVE, 0) CALL(Comm_split_type, 5, DERIVE, 0) \
    CALL(Cart_create, 6, DERIVE, 0) CALL(Cart_sub, 3, DERIVE, 0) CALL(Graph_create, 6, DERIVE, 0) \
    CALL(Dist_graph_create, 9, DERIVE, 0) CALL(Dist_graph_create_adjacent, 10, DERIVE, 0) \
    CALL(Intercomm_merge, 3, DERIVE, 0) \
    CALL(Comm_create_group, 4, JOIN, 0) CALL(Intercomm_create, 6, JOIN, 0) \
    CALL(Comm_create_from_group, 5, JOIN, 0) CALL(Intercomm_create_from_groups, 8, JOIN, 0) \
    CALL(Comm_accept, 5, JOIN, 0) CALL(Comm_connect, 5, JOIN, 0) CALL(Comm_join, 2, JOIN, 0) \
    CALL(Comm_spawn, 8, OTHER, 0) CALL(Comm_spawn_multiple, 9, OTHER, 0) \
    CALL(Comm_free, 1, COMM_FREE, 0) CALL(Comm_disconnect, 1, COMM_FREE, 0) \
    \
    COUNTED(Win_create, 6, ONE_SIDED, 0) COUNTED(Win_allocate, 6, ONE_SIDED, 0) \
    COUNTED(Win_allocate_shared, 6, ONE_SIDED, 0) CALL(Win_create_dynamic, 3, ONE_SIDED, 0) \
    CALL(Win_attach, 3, ONE_SIDED, 0) CALL(Win_detach, 2, ONE_SIDED, 0) CALL(Win_free, 1, ONE_SIDED, 0) \
    COUNTED(Put, 8, ONE_SIDED, 0) COUNTED(Rput, 9, ONE_SIDED, 0) \
    COUNTED(Get, 8, ONE_SIDED, 0) COUNTED(Rget, 9, ONE_SIDED, 0) \
    COUNTED(Accumulate, 9, ONE_SIDED, 0) COUNTED(Raccumulate, 10, ONE_SIDED, 0) \
    COUNTED(Get_accumulate, 12, ONE_SIDED, 0) COUNTED(Rget_accumulate, 13, ONE_SIDED, 0) \
    CALL(Fetch_and_op, 7, ONE_SIDED, 0) CALL(Compare_and_swap, 7, ONE_SIDED, 0) \
    CALL(Win_fence, 2, ONE_SIDED, 0) CALL(Win_start, 3, ONE_SIDED, 0) CALL(Win_complete, 1, ONE_SIDED, 0) \
    CALL(Win_post, 3, ONE_SIDED, 0) CALL(Win_wait, 1, ONE_SIDED, 0) CALL(Win_test, 2, FLAG, 0) \
    CALL(Win_lock, 4, ONE_SIDED, 0) CALL(Win_unlock, 2, ONE_SIDED, 0) \
    CALL(Win_lock_all, 2, ONE_SIDED, 0) CALL(Win_unlock_all, 1, ONE_SIDED, 0) \
    CALL(Win_flush, 2, ONE_SIDED, 0) CALL(Win_flush_all, 1, ONE_SIDED, 0) CALL(Win_sync, 1, ONE_SIDED, 0) \
    CALL(Win_flush_local, 2, ONE_SIDED, 0) CALL(Win_flush_local_all, 1, ONE_SIDED, 0) \
    \
    CALL(File_open, 5, FILE, 0) CALL(File_close, 1, FILE, 0) CALL(File_delete, 2, FILE, 0) \
    CALL(File_set_size, 2, FILE, 0) CALL(File_get_size, 2, FILE, 0) CALL(File_preallocate, 2, FILE, 0) \
    CALL(File_set_info, 2, FILE, 0) CALL(File_set_view, 6, FILE, 0) CALL(File_set_atomicity, 2, FILE, 0) \
    CALL(File_seek, 3, FILE, 0) CALL(File_seek_shared, 3, FILE, 0) CALL(File_get_position_shared, 2, FILE, 0) \
    CALL(File_sync, 1, FILE, 0) FILE_ACCESS(read) FILE_ACCESS(write)

/* WORDS_3(f) is f(0), f(1), f(2). */
#define WORDS_0(f) f##_NONE
#define WORDS_1(f) f(0)
#define WORDS_2(f) WORDS_1(f), f(1)
#define WORDS_3(f) WORDS_2(f), f(2)
#define WORDS_4(f) WORDS_3(f), f(3)
#define WORDS_5(f) WORDS_4(f), f(4)
#define WORDS_6(f) WORDS_5(f), f(5)
#define WORDS_7(f) WORDS_6(f), f(6)
#define WORDS_8(f) WORDS_7(f), f(7)
#define WORDS_9(f) WORDS_8(f), f(8)
#define WORDS_10(f) WORDS_9(f), f(9)
#define WORDS_11(f) WORDS_10(f), f(10)
#define WORDS_12(f) WORDS_11(f), f(11)
#define WORDS_13(f) WORDS_12(f), f(12)
/* clang-format on */

#define CALL(name, arguments, shape, form) CALL_##name,
typedef enum { ALL_CALLS CALL_COUNT } CallName;
#undef CALL

#endif

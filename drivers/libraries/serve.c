/* rafter-blas [FILE]: loads a BLAS and times the products that rafter-libraries asks for. Its threads and
 * CPUs are those of its environment and affinity mask. */
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/clock.h"
#include "drivers/libraries/blas.h"
#include "drivers/libraries/library_threads.h"
#include "drivers/libraries/product.h"

/* Libraries start their threads only for a product of some size. */
enum { THREADED_ORDER = 256 };
/* A share of 0 would mean that it was not observed. */
#define LEAST_SHARE 0.01

typedef struct {
    const char *file;
    Blas blas;
    Gang gang;
    Product *products;
    LibraryThreads threads;
} Server;

/* A library with wide integers complains of the probe's argument, which is no news for the user. */
static void check_integers(const Server *server, Failure *failure)
{
    int kept = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    if (!blas_takes_32_bit_integers(&server->blas))
        fail(failure, STATUS_BAD_INPUT, "%s " WIDE_INTEGERS_ADVICE, server->blas.identity.file);
    fflush(NULL);
    dup2(kept, STDOUT_FILENO);
    dup2(kept, STDERR_FILENO);
    close(kept);
    close(nowhere);
}

static Product *product_for(Server *server, const Request *request)
{
    Product **link = &server->products;
    while (*link && ((*link)->order != request->order || (*link)->element_bytes != request->element_bytes))
        link = &(*link)->next;
    if (!*link)
        *link = product_new(request->order, request->element_bytes, &server->gang);
    return *link;
}

static void multiply(Server *server, const Request *request, Reply *reply)
{
    Product *product = product_for(server, request);
    if (!product) {
        fail(&reply->failure, STATUS_FAILED, "no memory or threads for matrices of order %d", request->order);
        return;
    }
    product_spoil(product);
    bool is_threaded = product->order >= THREADED_ORDER;
    if (is_threaded) {
        library_threads_pin(&server->threads, &server->gang);
        library_threads_waited(&server->threads);
    }
    double process = clock_read(CLOCK_PROCESS_CPUTIME_ID), caller = clock_thread_seconds(),
           start = clock_seconds();
    blas_multiply(&server->blas, product->element_bytes, product->order, product->a, product->b, product->c,
                  request->calls);
    reply->seconds = clock_seconds() - start;
    reply->caller_cpu_seconds = clock_thread_seconds() - caller;
    reply->process_cpu_seconds = clock_read(CLOCK_PROCESS_CPUTIME_ID) - process;
    double waited = is_threaded ? library_threads_waited(&server->threads) : 0;
    reply->cpu_share =
        fmax(LEAST_SHARE, fmin(reply->caller_cpu_seconds, reply->seconds - waited) / reply->seconds);
    if (!product_is_right(product))
        fail(&reply->failure, STATUS_FAILED, "%s gave a wrong result: %cGEMM of order %d on %d thread%s",
             server->blas.identity.file, product->element_bytes == sizeof(double) ? 'D' : 'S', product->order,
             server->gang.count, server->gang.count == 1 ? "" : "s");
}

static Reply answer(Server *server, const Request *request)
{
    Reply reply = {.failure.status = STATUS_DONE};
    if (request->kind == REQUEST_LOAD)
        blas_load(&server->blas, server->file, &reply.failure);
    else if (!server->blas.dgemm || !server->blas.sgemm)
        fail(&reply.failure, STATUS_FAILED, "no BLAS is loaded");
    else if (request->kind == REQUEST_INTEGERS)
        check_integers(server, &reply.failure);
    else
        multiply(server, request, &reply);
    reply.identity = server->blas.identity;
    return reply;
}

int main(int argc, char **argv)
{
    static Server server;
    server.file = argc > 1 ? argv[1] : NULL;
    gang_of_affinity(&server.gang);
    Request request;
    ssize_t received = 0;
    while ((received = recv(STDIN_FILENO, &request, sizeof request, 0)) == sizeof request) {
        Reply reply = answer(&server, &request);
        send(STDIN_FILENO, &reply, sizeof reply, MSG_NOSIGNAL);
    }
    if (received == 0)
        return STATUS_DONE;
    fputs("rafter-blas is started by rafter-libraries; use rafter run --suite libraries\n", stderr);
    return STATUS_BAD_INPUT;
}

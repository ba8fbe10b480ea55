/* A library's threads are pinned only while it keeps them. */
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>

#include "drivers/libraries/library_threads.h"
#include "tests/support/unit.h"

static void *await(void *semaphore)
{
    sem_wait(semaphore);
    return NULL;
}

static int own_cpus(void)
{
    static Gang own;
    gang_of_affinity(&own);
    return own.count;
}

static void pins_threads_that_stay_and_frees_the_caller_when_they_go(void **state)
{
    static Gang gang;
    static LibraryThreads threads;
    gang_of_affinity(&gang);
    if (gang.count < 2)
        skip();
    gang.count = 2;
    assert_true(gang_confine(&gang, 0, 2, 0));
    sem_t done;
    pthread_t helper = 0;
    sem_init(&done, 0, 0);
    assert_int_equal(pthread_create(&helper, NULL, await, &done), 0);
    library_threads_pin(&threads, &gang);
    assert_int_equal(own_cpus(), 2);
    library_threads_pin(&threads, &gang);
    assert_int_equal(own_cpus(), 1);
    sem_post(&done);
    pthread_join(helper, NULL);
    for (; threads.count > 1; sched_yield())
        library_threads_pin(&threads, &gang);
    assert_int_equal(own_cpus(), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pins_threads_that_stay_and_frees_the_caller_when_they_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

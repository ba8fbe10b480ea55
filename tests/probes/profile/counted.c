/* Functions whose flops and bytes are known. `counted CASE` runs some, and prints a line for each:
 * NAME FLOPS LOADED STORED, with -1 for what depends on the compiler. */
#include <immintrin.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#define KERNEL __attribute__((noinline)) static
#define WITH(features) __attribute__((target(features)))

/* Keeps the compiler from knowing a count or dropping a result. */
static volatile long turns = 1000000;
static volatile double sink;
static _Alignas(64) double data[4096];

static void expect(const char *name, double flops, double loaded, double stored)
{
    printf("%s %.0f %.0f %.0f\n", name, flops, loaded, stored);
}

#define CHAIN(name)                                                                                          \
    KERNEL void name(long count)                                                                             \
    {                                                                                                        \
        double sum = __LINE__;                                                                               \
        for (long i = 0; i < count; i++)                                                                     \
            sum = sum * 0.5 + 1;                                                                             \
        sink = sum;                                                                                          \
    }
CHAIN(blocked)
CHAIN(brief)
CHAIN(endless)
CHAIN(crowded)

KERNEL void triad(long count, double *restrict a, const double *restrict b, const double *restrict c)
{
    for (long i = 0; i < count; i++)
        a[i] = b[i] + 3 * c[i];
}

KERNEL void scale_floats(long count, float *values)
{
    for (long i = 0; i < count; i++)
        values[i] *= 0.5F;
}

KERNEL void branching(long count)
{
    double sum = 0;
    for (long i = 0; i < count; i++)
        if (i % 3 == 0) {
            sum += data[i % 4096];
            __asm__ volatile("" : "+x"(sum));
        }
    sink = sum;
}

KERNEL void extended(long count)
{
    long double sum = 1;
    for (long i = 0; i < count; i++)
        sum = sum / 3 + 1;
    sink = (double)sum;
}

KERNEL void repeated(void *to, const void *from, long bytes)
{
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(bytes) : : "memory");
}

KERNEL void searched(const char *text)
{
    long left = -1;
    __asm__ volatile("repne scasb" : "+D"(text), "+c"(left) : "a"(0) : "memory", "cc");
}

/* The carry lives across loads, stores and the loop's branch. */
KERNEL int carried(unsigned long *sum, const unsigned long *term, long words)
{
    unsigned long word = 0;
    unsigned char carry = 0;
    __asm__ volatile(
        "stc\n1: mov (%[term]), %[word]\n adc %[word], (%[sum])\n lea 8(%[term]), %[term]\n"
        "lea 8(%[sum]), %[sum]\n dec %[words]\n jnz 1b\n setc %[carry]"
        : [sum] "+r"(sum), [term] "+r"(term), [words] "+r"(words), [word] "=&r"(word), [carry] "=r"(carry)
        :
        : "memory", "cc");
    return carry;
}

/* It uses every register that the cache model may borrow, the one that counts its turns last. */
KERNEL void crammed(long count)
{
    register long left __asm__("r15") = count;
    __asm__ volatile(
        "1: addsd (%%rax), %%xmm0\n"
        ".irp any, rdx, rbx, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14\n test %%\\any, %%\\any\n.endr\n"
        "dec %0\n jnz 1b"
        : "+r"(left)
        : "a"(data)
        : "xmm0", "memory", "cc");
}

static void do_nothing(int number)
{
}

static void run_interrupted(void)
{
    static char small[2048];
    struct itimerval often = {{0, 500}, {0, 500}};
    sigaltstack(&(stack_t){.ss_sp = small, .ss_size = sizeof small}, NULL);
    signal(SIGALRM, do_nothing);
    setitimer(ITIMER_REAL, &often, NULL);
    crammed(20 * turns);
    expect("crammed", 2e7, 16e7, -1);
}

static void run_plain(void)
{
    enum { COUNT = 1 << 16, ROUNDS = 20, TEXT = 100000 };
    double *a = calloc(3 * (size_t)COUNT, sizeof *a), count = COUNT * ROUNDS;
    unsigned long *words = calloc(2 * (size_t)COUNT, sizeof *words);
    char *text = calloc(1, TEXT + 1);
    long size = turns / 1000000 * COUNT, carries = 0;
    memset(text, 'x', TEXT);
    memset(words + COUNT, 0xff, COUNT * sizeof *words);
    for (int round = 0; round < ROUNDS; round++) {
        triad(size, a, a + COUNT, a + 2 * (size_t)COUNT);
        scale_floats(size, (float *)a);
        repeated(a, a + COUNT, size);
        searched(text);
        carries += carried(words, words + COUNT, size);
    }
    branching(3 * turns);
    extended(turns);
    expect("triad", 2 * count, 16 * count, 8 * count);
    expect("scale_floats", count, 4 * count, 4 * count);
    expect("repeated", 0, count, count);
    expect("searched", 0, (TEXT + 1) * ROUNDS, -1);
    expect(carries == ROUNDS && words[COUNT - 1] == 0 ? "carried" : "wrong_sum", 0, 16 * count, 8 * count);
    expect("branching", 1e6, 8e6, -1);
    expect("extended", 2e6, -1, -1);
    free(a);
    free(words);
    free(text);
}

WITH("avx2,fma") KERNEL void signs(long count, __m256i mask)
{
    __m256d sum = _mm256_setzero_pd();
    for (long i = 0; i < count; i++) {
        sum = _mm256_fmadd_pd(sum, sum, _mm256_maskload_pd(data + (i & 63), mask));
        _mm256_maskstore_pd(data + 128, mask, sum);
    }
}

WITH("avx2") KERNEL void gathered(long count, __m128i indices, __m256d mask)
{
    __m256d sum = _mm256_setzero_pd();
    for (long i = 0; i < count; i++)
        sum += _mm256_mask_i32gather_pd(sum, data + (i & 63), indices, mask, 8);
    sink = sum[0];
}

WITH("avx2,fma") static void run_avx2(void)
{
    long long on = -turns;
    signs(turns, _mm256_set_epi64x(on, 0, on, on));
    gathered(turns, _mm_set_epi32(0, 1 << 30, 9, (int)(turns & 7)), _mm256_set_pd(-1, 1, (double)on, -1));
    expect("signs", 8e6, 24e6, 24e6);
    expect("gathered", 4e6, 24e6, -1);
}

WITH("avx512f") KERNEL void masked(long count, __mmask8 mask)
{
    __m512d sum = _mm512_setzero_pd();
    for (long i = 0; i < count; i++) {
        sum = _mm512_mask_add_pd(sum, mask, sum, _mm512_maskz_loadu_pd(mask, data + (i & 63)));
        _mm512_mask_storeu_pd(data + 128, mask, sum);
    }
}

WITH("avx512f") KERNEL void scattered(long count, __mmask16 mask, __m512i indices)
{
    for (long i = 0; i < count; i++)
        _mm512_mask_i32scatter_ps(data + (i & 63), mask, indices, _mm512_setzero_ps(), 4);
}

WITH("avx512bw") KERNEL void masked_bytes(long count, __mmask64 mask)
{
    for (long i = 0; i < count; i++)
        _mm512_mask_storeu_epi8(data + (i & 63), mask, _mm512_setzero_si512());
}

WITH("avx512bw") static void run_avx512(void)
{
    unsigned one = (unsigned)(turns / 1000000);
    masked(turns, (__mmask8)(0x13 * one));
    scattered(turns, (__mmask16)(0x80f0 * one), _mm512_set1_epi32((int)one));
    masked_bytes(turns, 0xff000000000000ffULL * one);
    expect("masked", 3e6, 24e6, 24e6);
    expect("scattered", 0, -1, 20e6);
    expect("masked_bytes", 0, -1, 16e6);
}

KERNEL void brain_floats(long count)
{
    for (long i = 0; i < count; i++)
        __asm__ volatile(".byte 0x62, 0xf2, 0x76, 0x48, 0x52, 0xc1" ::: "xmm0"); /* vdpbf16ps of zmm */
}

static void run_bf16(void)
{
    brain_floats(turns);
    expect("brain_floats", 64e6, -1, -1);
}

static pthread_barrier_t barrier;

static void *with_signals_blocked(void *unused)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    blocked(20 * turns);
    return NULL;
}

static void *briefly(void *unused)
{
    brief(turns / 10);
    return NULL;
}

static void *in_a_crowd(void *unused)
{
    pthread_barrier_wait(&barrier);
    crowded(turns / 4);
    pthread_barrier_wait(&barrier);
    return NULL;
}

static void *for_ever(void *unused)
{
    endless(turns * turns * turns);
    return NULL;
}

static void run_threads(void)
{
    enum { CROWD = 256, BRIEF = 300 };
    pthread_t threads[CROWD];
    pthread_create(threads, NULL, with_signals_blocked, NULL);
    pthread_join(threads[0], NULL);
    for (int i = 0; i < BRIEF; i++) {
        pthread_create(threads, NULL, briefly, NULL);
        pthread_join(threads[0], NULL);
    }
    pthread_barrier_init(&barrier, NULL, CROWD);
    for (int i = 0; i < CROWD; i++)
        pthread_create(&threads[i], NULL, in_a_crowd, NULL);
    for (int i = 0; i < CROWD; i++)
        pthread_join(threads[i], NULL);
    expect("blocked", 4e7, -1, -1);
    expect("brief", BRIEF * 2e5, -1, -1);
    expect("crowded", CROWD * 5e5, -1, -1);
}

/* Ends the process once the other thread has used 50 ms of CPU time. */
static void run_unfinished(void)
{
    pthread_t thread;
    clockid_t clock = 0;
    struct timespec used = {0, 0};
    pthread_create(&thread, NULL, for_ever, NULL);
    pthread_getcpuclockid(thread, &clock);
    while (clock_gettime(clock, &used) == 0 && used.tv_sec == 0 && used.tv_nsec < 50000000)
        usleep(1000);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"plain", run_plain},
                 {"interrupted", run_interrupted},
                 {"avx2", run_avx2},
                 {"avx512", run_avx512},
                 {"bf16", run_bf16},
                 {"threads", run_threads},
                 {"unfinished", run_unfinished}};
    for (size_t i = 0; argc > 1 && i < sizeof cases / sizeof *cases; i++)
        if (strcmp(argv[1], cases[i].name) == 0) {
            cases[i].run();
            return 0;
        }
    return 2;
}

// What a program may do that a translator must follow. It prints the same with and without one.
#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <stdexcept>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#define APART __attribute__((noinline))

namespace hazards
{
volatile double sink;
volatile long turns = 1000000;
sigjmp_buf escape;
std::atomic<int> alarms, urgent;
char *guarded;

// 2 flops a turn.
template <int Use> APART void work(long count)
{
    double sum = 10 + Use;
    for (long i = 0; i < count; i++)
        sum = sum * 0.5 + 1;
    sink = sum;
}

APART void thrower(int depth)
{
    if (depth == 0)
        throw std::runtime_error("thrown");
    thrower(depth - 1);
    sink = 0;
}

void exceptions()
{
    int caught = 0;
    for (int i = 0; i < 100; i++)
        try {
            thrower(i % 5);
        } catch (const std::runtime_error &) {
            caught++;
        }
    void *frames[32];
    printf("caught %d, %d frames\n", caught, backtrace(frames, 32));
}

// Counted in the midst of signals, whose handler computes too.
void interruptions()
{
    signal(SIGALRM, [](int) {
        work<1>(10);
        alarms++;
    });
    itimerval often = {{0, 300}, {0, 300}}, never = {};
    setitimer(ITIMER_REAL, &often, nullptr);
    work<2>(10 * turns);
    while (alarms < 20)
        sink = strtod("1.5", nullptr);
    setitimer(ITIMER_REAL, &never, nullptr);
    signal(SIGURG, [](int) { urgent++; });
    work<3>(10 * turns);
    raise(SIGURG);
    printf("urgent %d\n", urgent.load());
}

// A handler that repairs a fault sees the program's own address, and one that jumps out is followed.
void faults()
{
    static volatile bool is_own = false;
    struct sigaction action = {}, seen = {};
    sigaction(SIGSEGV, nullptr, &seen);
    printf("default %d\n", seen.sa_handler == SIG_DFL);
    guarded = static_cast<char *>(mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    action.sa_flags = SA_SIGINFO;
    action.sa_sigaction = [](int, siginfo_t *, void *context) {
        Dl_info place;
        is_own = dladdr(
            reinterpret_cast<void *>(static_cast<ucontext_t *>(context)->uc_mcontext.gregs[REG_RIP]), &place);
        mprotect(guarded, 4096, PROT_READ | PROT_WRITE);
    };
    sigaction(SIGSEGV, &action, nullptr);
    sigaction(SIGSEGV, nullptr, &seen);
    *static_cast<volatile char *>(guarded) = 7;
    printf("repaired %d %d %d\n", *guarded, is_own, seen.sa_sigaction == action.sa_sigaction);
    signal(SIGUSR1, [](int) { siglongjmp(escape, 1); });
    if (!sigsetjmp(escape, 1))
        raise(SIGUSR1);
    work<4>(turns);
}

void cancellation()
{
    static std::atomic<int> stage;
    struct Guard {
        ~Guard()
        {
            stage = 2;
        }
    };
    pthread_t thread;
    auto wait = [](void *) -> void * {
        Guard guard;
        stage = 1;
        pause();
        return nullptr;
    };
    pthread_create(&thread, nullptr, wait, nullptr);
    while (stage == 0)
        usleep(1000);
    usleep(20000);
    pthread_cancel(thread);
    pthread_join(thread, nullptr);
    printf("unwound %d\n", stage == 2);
}

void children()
{
    int status = 0;
    fflush(stdout);
    if (fork() == 0) {
        work<5>(turns);
        _exit(7);
    }
    wait(&status);
    printf("child %d, shell %d\n", WEXITSTATUS(status), WEXITSTATUS(system("exit 3")));
    work<5>(turns);
}

void coroutines()
{
    static ucontext_t outer, inner;
    static char stack[1 << 16];
    getcontext(&inner);
    inner.uc_stack = {stack, 0, sizeof stack};
    inner.uc_link = &outer;
    makecontext(
        &inner, [] { work<6>(turns); }, 0);
    swapcontext(&outer, &inner);
}

// The two libraries have the same size, and so come to lie at the same address.
void libraries(char **paths)
{
    for (int i = 0; i < 4; i++) {
        void *library = dlopen(paths[i % 2], RTLD_NOW);
        printf("library %g\n", reinterpret_cast<double (*)(long)>(dlsym(library, "plugin"))(turns));
        dlclose(library);
    }
    printf("unloaded %d\n", dlopen(paths[1], RTLD_NOW | RTLD_NOLOAD) == nullptr);
}

extern "C" int patched();
__asm__(".text\n.p2align 4\npatched: mov $1, %eax\nret");

// As MPIs do to the C library.
void patches()
{
    int (*volatile function)() = patched;
    char *code = reinterpret_cast<char *>(patched), *page = code - reinterpret_cast<size_t>(code) % 4096;
    int before = function();
    mprotect(page, 4096, PROT_READ | PROT_WRITE | PROT_EXEC);
    code[1] = 2;
    mprotect(page, 4096, PROT_READ | PROT_EXEC);
    printf("patched %d %d\n", before, function());
}

// dec rdi; jnz back; ret
void generated()
{
    void *code = mmap(nullptr, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(code, "\x48\xff\xcf\x75\xfb\xc3", 6);
    reinterpret_cast<void (*)(long)>(code)(200 * turns);
}
} // namespace hazards

int main(int, char **argv)
{
    using namespace hazards;
    exceptions();
    interruptions();
    faults();
    cancellation();
    children();
    coroutines();
    libraries(argv + 1);
    patches();
    generated();
    return 5;
}

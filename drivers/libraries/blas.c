/* Finds, identifies and calls a BLAS. */
#include "drivers/libraries/blas.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "drivers/libraries/settings.h"

/* MKL's parts find each other only among global symbols. */
enum { LOAD_FLAGS = RTLD_NOW | RTLD_GLOBAL };

static void *open_usual(Failure *failure)
{
    static const char *const names[] = {"libblas.so.3", "libflexiblas.so.3", "libopenblas.so.0",
                                        "libblis.so.4", "libmkl_rt.so.3",    "libmkl_rt.so.2",
                                        "libmkl_rt.so", "libsci_gnu_mp.so",  "libblas.so"};
    void *handle = NULL;
    for (size_t i = 0; !handle && i < sizeof names / sizeof *names; i++)
        handle = dlopen(names[i], LOAD_FLAGS);
    if (!handle)
        fail(failure, STATUS_UNAVAILABLE,
             "found no BLAS; name one with --blas FILE, or install one (Debian's libopenblas0)");
    return handle;
}

/* A bare name is a file in this folder if there is one, and is otherwise left to the loader's search. */
static void *open_named(const char *file, Failure *failure)
{
    char path[PATH_MAX];
    struct stat status;
    bool exists = realpath(file, path) && stat(path, &status) == 0;
    if (!file[0] || (exists && !S_ISREG(status.st_mode))) {
        fail(failure, STATUS_BAD_INPUT, "--blas takes the file of a shared library, and \"%s\" is not a file",
             file);
        return NULL;
    }
    void *handle = dlopen(exists && !strchr(file, '/') ? path : file, LOAD_FLAGS);
    if (!handle)
        fail(failure, STATUS_BAD_INPUT, "cannot load %s as a shared library: %s", file, dlerror());
    return handle;
}

static bool refuse(void *handle, const char *file, Failure *failure)
{
    static const char *const wide[] = {"dgemm_64_", "dgemm64_", "dgemm_64", "scipy_dgemm_64_"};
    if (dlsym(handle, "dgemm_"))
        return fail(failure, STATUS_BAD_INPUT, "%s is not a whole BLAS: it has no sgemm_", file);
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++)
        if (dlsym(handle, wide[i]))
            return fail(failure, STATUS_BAD_INPUT, "%s " WIDE_INTEGERS_ADVICE, file);
    if (dlsym(handle, "cblas_dgemm"))
        return fail(failure, STATUS_BAD_INPUT, "%s has only the C interface; name a BLAS that has dgemm_",
                    file);
    return fail(failure, STATUS_BAD_INPUT, "%s is not a BLAS: it has no dgemm_", file);
}

/* For libraries that export nothing but the BLAS, as Debian's libblas.so.3 of BLIS and of Netlib do. */
static const char *name_by_path(const char *path)
{
    static const char *const names[][2] = {{"/libsci_", "Cray LibSci"},
                                           {"/libarmpl", "Arm Performance Libraries"},
                                           {"/libflexiblas", "FlexiBLAS"},
                                           {"/libblis", "BLIS"},
                                           {"/blis-", "BLIS"},
                                           {"-gnu/blas/libblas.so", BLAS_REFERENCE}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strstr(path, names[i][0]))
            return names[i][1];
    return BLAS_UNNAMED;
}

static void identify(void *handle, BlasIdentity *identity)
{
    Dl_info where = {0};
    char path[PATH_MAX];
    dladdr(dlsym(handle, "dgemm_"), &where);
    snprintf(identity->file, sizeof identity->file, "%.1000s",
             where.dli_fname && realpath(where.dli_fname, path) ? path : "");
    const char *(*openblas)(void) = (const char *(*)(void))dlsym(handle, "openblas_get_config");
    const char *(*blis)(void) = (const char *(*)(void))dlsym(handle, "bli_info_get_version_str");
    void (*mkl)(char *, int) = (void (*)(char *, int))dlsym(handle, "MKL_Get_Version_String");
    if (openblas)
        snprintf(identity->name, sizeof identity->name, "%s", openblas());
    else if (blis)
        snprintf(identity->name, sizeof identity->name, "BLIS %s", blis());
    else if (mkl)
        mkl(identity->name, sizeof identity->name - 1);
    else
        snprintf(identity->name, sizeof identity->name, "%s", name_by_path(identity->file));
}

bool blas_load(Blas *blas, const char *file, Failure *failure)
{
    void *handle = file ? open_named(file, failure) : open_usual(failure);
    if (!handle)
        return false;
    *blas = (Blas){.dgemm = (Gemm *)dlsym(handle, "dgemm_"), .sgemm = (Gemm *)dlsym(handle, "sgemm_")};
    if (!blas->dgemm || !blas->sgemm)
        return refuse(handle, file ? file : "the system's BLAS", failure);
    identify(handle, &blas->identity);
    return true;
}

/* Read as 32 bits, both pairs are 1. Read as 64, one of them is negative. */
bool blas_takes_32_bit_integers(const Blas *blas)
{
    _Alignas(int64_t) const int32_t one[2] = {1, 0}, odd[2] = {1, -1};
    const double alpha = 1, beta = 0, a = 3, b = 5;
    double plain = 0, probed = 0;
    blas->dgemm("N", "N", one, one, one, &alpha, &a, one, &b, one, &beta, &plain, one, 1, 1);
    blas->dgemm("N", "N", odd, one, one, &alpha, &a, one, &b, one, &beta, &probed, one, 1, 1);
    return probed != 0 || plain == 0;
}

void blas_multiply(const Blas *blas, int element_bytes, int order, const void *a, const void *b, void *c,
                   uint64_t calls)
{
    static const double doubles[] = {1, 0};
    static const float floats[] = {1, 0};
    bool is_double = element_bytes == sizeof(double);
    Gemm *gemm = is_double ? blas->dgemm : blas->sgemm;
    const char *alpha = is_double ? (const char *)doubles : (const char *)floats,
               *beta = alpha + element_bytes;
    const int32_t n = order;
    for (uint64_t call = 0; call < calls; call++)
        gemm("N", "N", &n, &n, &n, alpha, a, &n, b, &n, beta, c, &n, 1, 1);
}

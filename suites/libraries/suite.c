/* The libraries suite: what the user's BLAS makes of the FMA ceiling. */
#include "suites/suite.h"

#include "drivers/libraries/settings.h"
#include "suites/libraries/parts.h"

static const KeyRow rows[] = {
    {"library.dgemm", UNIT_FLOPS_PER_SECOND, .roles = KEY_MAIN | KEY_HEADLINE, .label = "DGEMM",
     .meaning = "the BLAS's FP64 matrix product at its best size"},
    {"library.sgemm", UNIT_FLOPS_PER_SECOND, .roles = KEY_MAIN | KEY_HEADLINE, .label = "SGEMM",
     .meaning = "the same in FP32"},
    {"library.{dgemm,sgemm}.share", UNIT_RATIO,
     .meaning = "that rate over the FMA ceiling of the same threads"},
    {"library.{dgemm,sgemm}.half_ceiling_order", UNIT_COUNT,
     .meaning = "the matrix order that reaches half of the FMA ceiling, if any does"},
    {"library.{dgemm,sgemm}.half_best_order", UNIT_COUNT,
     .meaning = "the order that reaches half of the BLAS's own best rate"},
    {"library.{dgemm,sgemm}", UNIT_FLOPS_PER_SECOND, .roles = KEY_CURVE, .meaning = "the rate by order"},
    {"library.{name,file}", UNIT_COUNT, .roles = KEY_TEXT, .meaning = "the BLAS that was measured"},
    {"library.is_threaded", UNIT_COUNT, .roles = KEY_FACT,
     .meaning = "1 if it used several threads when it was given them, else 0"},
    {.pattern = NULL},
};

const Suite libraries_suite = {
    .name = "libraries",
    .summary = "DGEMM and SGEMM of your BLAS against size (--blas FILE)",
    .method = "The BLAS is loaded at run time, in a process for each number of threads. It multiplies square "
              "matrices of "
              "pseudo-random values, and every sample's result is checked. A product of order n counts 2n^3 "
              "flops. The "
              "figure is the best sample of the best size. Its share is of an FMA loop on the same CPUs, "
              "whose samples are "
              "interleaved with the products'.",
    .options = libraries_options,
    .worker = "rafter-libraries",
    .needs = "hwloc",
    .role = ROLE_SINGLE,
    .flags = SUITE_EACH_NODE,
    .seconds = {5, 15, 60},
    .keys = &(const KeyTable){.rows = rows},
    .fit = libraries_fit,
    .audit = libraries_audit,
    .remark = libraries_remark,
    .summarize = libraries_summarize,
    .draw = libraries_draw,
};

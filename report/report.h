/* The report: one HTML page that needs no other file and no network. */
#ifndef RAFTER_REPORT_H
#define RAFTER_REPORT_H

#include "report/sections.h"

bool report_write(const Report *report, const char *path, GError **error);

#endif

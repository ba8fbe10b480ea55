/* The texts of the files in this folder; build.mk generates their definitions. */
#ifndef RAFTER_PAGE_FILES_H
#define RAFTER_PAGE_FILES_H

extern const char page_report_css[], page_roofline_js[];

#endif

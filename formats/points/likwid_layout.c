/* Splits likwid's lines. It quotes nothing, and the program's own output may lie between its rows. */
#include "formats/points/likwid_layout.h"

#include <string.h>

#include "formats/points/points_reader.h"

#define DELIMITERS ",;\t"

bool points_are_likwid(const char *text)
{
    return (strstr(text, "Runtime") || strstr(text, "STRUCT,Info,")) &&
           g_regex_match_simple("^[ \\t|\"]*+(STRUCT,Info,|(Runtime \\(\\w+\\)|RDTSC Runtime) \\[s\\]"
                                "[ \"]*+[|,;\\t][ \"]*+(\\d|TSC))",
                                text, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_NEWLINE_ANYCRLF, 0);
}

/* The program may print "Group 2 done". Returns what follows the number. */
static char *kind_of(char *group, bool is_csv)
{
    bool is_of_mpirun = g_str_has_prefix(group, "Group: ");
    if (!is_of_mpirun && !g_str_has_prefix(group, "Group "))
        return NULL;
    char *number = strchr(group, ' ') + 1, *kind = number + strspn(number, G_CSET_DIGITS);
    bool fits = is_csv || (is_of_mpirun ? !kind[strspn(kind, DELIMITERS " ")] : *kind == ':');
    return kind > number && fits ? kind : NULL;
}

bool likwid_title_of(char *line, LikwidTitle *title)
{
    bool is_csv = g_str_has_prefix(line, "TABLE") && strspn(line + strlen("TABLE"), DELIMITERS) > 0;
    char *start = is_csv ? g_strchug(line + strlen("TABLE,")) : line;
    bool has_region = g_str_has_prefix(start, "Region ");
    char *group = has_region ? g_strrstr(start, "Group ") : start;
    char *kind = group ? kind_of(group, is_csv) : NULL;
    if (!kind)
        return false;
    char *name = kind + strcspn(kind, ":" DELIMITERS);
    name += strspn(name, ": " DELIMITERS);
    name[strcspn(name, " " DELIMITERS)] = '\0';
    *title = (LikwidTitle){.group = name,
                           .is_of_statistics = strstr(kind, " STAT") != NULL,
                           .is_of_metrics = g_str_has_prefix(kind, " Metric")};
    char *region = start + strlen("Region "), *end = group;
    if (!has_region || end <= region)
        return true;
    while (end > region && strchr(DELIMITERS " ", end[-1]))
        end--;
    bool has_brackets = end - region > 2 && region[0] == '<' && end[-1] == '>';
    *(end - has_brackets) = '\0';
    title->region = region + has_brackets;
    return true;
}

gssize likwid_host_length(const char *heading)
{
    if (g_ascii_strncasecmp(heading, "Core ", 5) == 0 || g_ascii_strncasecmp(heading, "HWThread ", 9) == 0)
        return 0;
    const char *end = heading + strlen(heading);
    for (int part = 0; part < 2; part++) {
        const char *digits_end = end;
        while (end > heading && g_ascii_isdigit(end[-1]))
            end--;
        if (end == digits_end || end == heading || *--end != ':')
            return -1;
    }
    return end - heading;
}

GStrv likwid_cells(const char *text, char delimiter, int most)
{
    GStrv cells = g_strsplit(text, (char[]){delimiter, '\0'}, most);
    for (char **cell = cells; *cell; cell++)
        g_strstrip(*cell);
    return cells;
}

void likwid_drop_characters(char *text, const char *dropped)
{
    char *out = text;
    for (; *text; text++)
        if (!strchr(dropped, *text))
            *out++ = *text;
    *out = '\0';
}

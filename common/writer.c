/* The sample writer. It spells JSON itself because workers link no JSON library. */
#include "common/writer.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>
#include <time.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

static void put_text(FILE *file, const char *text, size_t length)
{
    fputc('"', file);
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte < ' ' || byte == '"' || byte == '\\')
            fprintf(file, "\\u%04x", byte);
        else
            fputc(byte, file);
    }
    fputc('"', file);
}

/* Counts are written whole; timings need no more than seven digits. */
static void put_number(FILE *file, double number)
{
    if (isfinite(number))
        fprintf(file, "%.*g", number == floor(number) ? 17 : 7, number);
    else
        fputs("null", file);
}

static void put_name(FILE *file, const char *name)
{
    fputc(',', file);
    put_text(file, name, strlen(name));
    fputc(':', file);
}

void record_text(Writer *writer, const char *name, const char *text)
{
    if (!writer->file || !text)
        return;
    put_name(writer->file, name);
    put_text(writer->file, text, strlen(text));
}

void record_number(Writer *writer, const char *name, double number)
{
    if (!writer->file)
        return;
    put_name(writer->file, name);
    put_number(writer->file, number);
}

void record_numbers(Writer *writer, const char *name, const double *numbers, size_t count)
{
    if (!writer->file)
        return;
    put_name(writer->file, name);
    fputc('[', writer->file);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "," : "", writer->file);
        put_number(writer->file, numbers[i]);
    }
    fputc(']', writer->file);
}

void record_begin(Writer *writer, const char *type, const char *host)
{
    if (writer->file)
        fprintf(writer->file, "{\"record\":\"%s\"", type);
    record_text(writer, "host", host ? host : writer->host);
}

void record_end(Writer *writer)
{
    if (!writer->file)
        return;
    writer->records++;
    fputs("}\n", writer->file);
    if ((fflush(writer->file) != 0 || ferror(writer->file)) && !writer->error)
        writer->error = errno ? errno : EIO;
}

void record_note(Writer *writer, const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    record_begin(writer, "note", NULL);
    record_text(writer, "text", text);
    record_end(writer);
}

static void record_choice(Writer *writer, const Option *option, int position)
{
    const char *choice = option->choices;
    for (; position > 0; position--)
        choice += strcspn(choice, "|") + 1;
    put_name(writer->file, option->name);
    put_text(writer->file, choice, strcspn(choice, "|"));
}

static void record_setting(Writer *writer, const Option *option, const void *field)
{
    switch (option->type) {
    case OPTION_FLAG:
        record_text(writer, option->name, *(const bool *)field ? "true" : NULL);
        break;
    case OPTION_INTEGER:
        record_number(writer, option->name, *(const int *)field);
        break;
    case OPTION_NUMBER:
        record_number(writer, option->name, *(const double *)field);
        break;
    case OPTION_SIZE:
        record_number(writer, option->name, (double)*(const uint64_t *)field);
        break;
    case OPTION_TEXT:
        record_text(writer, option->name, *(const char *const *)field);
        break;
    case OPTION_CHOICE:
        record_choice(writer, option, *(const int *)field);
        break;
    }
}

static void record_header(Writer *writer, const char *suite)
{
    char date[32];
    time_t now = time(NULL);
    struct tm utc;
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    record_begin(writer, "header", NULL);
    record_text(writer, "format", SAMPLES_FORMAT);
    record_number(writer, "version", SAMPLES_VERSION);
    record_text(writer, "suite", suite);
    record_text(writer, "rafter", RAFTER_VERSION);
    record_text(writer, "compiler", COMPILER);
    record_text(writer, "date", date);
    record_end(writer);
}

bool writer_open(Writer *writer, const char *path, const char *host, const char *suite, const Option *table,
                 const void *settings, Failure *failure)
{
    *writer =
        (Writer){.file = strcmp(path, "-") == 0 ? stdout : fopen(path, "wxe"), .path = path, .host = host};
    if (!writer->file)
        return fail(failure, STATUS_FAILED, "cannot create %s: %s", path, strerror(errno));
    record_header(writer, suite);
    record_begin(writer, "settings", NULL);
    /* Where the file went says nothing about the measurement, and the header has the suite. */
    for (; table && table->name; table++)
        if (strcmp(table->name, "out") != 0 && strcmp(table->name, "suite") != 0)
            record_setting(writer, table, (const char *)settings + table->offset);
    record_end(writer);
    return writer_check(writer, failure);
}

bool writer_check(const Writer *writer, Failure *failure)
{
    return !writer->error ||
           fail(failure, STATUS_FAILED, "cannot write %s: %s", writer->path, strerror(writer->error));
}

bool writer_close(Writer *writer, bool complete, Failure *failure)
{
    if (complete) {
        record_begin(writer, "end", NULL);
        record_end(writer);
    }
    if (writer->file && writer->file != stdout && fclose(writer->file) != 0 && !writer->error)
        writer->error = errno;
    writer->file = NULL;
    return !complete || writer_check(writer, failure);
}

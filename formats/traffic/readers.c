/* Checks the numbers of a flow. */
#include "formats/traffic/readers.h"

#include <math.h>

#include "base/text.h"
#include "formats/text/rows.h"

void reading_note(TrafficReading *reading, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(reading->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static bool refuse(const char *text, const char *what, GError **error)
{
    g_autofree char *shown = text_printable(text_of("%s", text).text);
    return error_set(error, STATUS_BAD_INPUT, "\"%s\" is not %s", shown, what);
}

bool reading_check_rank(double number, const char *text, GError **error)
{
    if (!(number >= 0) || number != floor(number))
        return refuse(text, "a rank, which is a whole number from 0", error);
    return number < (double)TRAFFIC_MOST_RANKS ||
           error_set(error, STATUS_BAD_INPUT, "rank %.15g is past the limit of %d ranks", number,
                     TRAFFIC_MOST_RANKS);
}

/* Anything larger is a counter that went below zero. */
bool reading_check_amount(double number, const char *text, const char *what, GError **error)
{
    return (number >= 0 && number < 0x1p63) ||
           refuse(text, text_of("a number of %s from 0 to 9e18", what).text, error);
}

bool reading_flow(const Words *words, const guint positions[4], Flow *flow, GError **error)
{
    const char *texts[4];
    double numbers[4];
    for (int i = 0; i < 4; i++) {
        texts[i] = words_at(words, positions[i]);
        numbers[i] = cell_number(texts[i], '.');
    }
    if (!reading_check_rank(numbers[0], texts[0], error) ||
        !reading_check_rank(numbers[1], texts[1], error) ||
        !reading_check_amount(numbers[2], texts[2], "bytes", error) ||
        !reading_check_amount(numbers[3], texts[3], "messages", error))
        return false;
    *flow = (Flow){(uint32_t)numbers[0], (uint32_t)numbers[1], numbers[2], numbers[3]};
    return true;
}

bool reading_is_at_cut(const Words *words)
{
    return !*words->rest && words->rest[-1] != '\n' && words->rest[-1] != '\r';
}

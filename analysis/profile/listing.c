/* Words for a listed function's place and counts. */
#include "analysis/profile/listing.h"

#include <math.h>

#include "base/units.h"
#include "model/short_names.h"

const Function *listing_function(const Listing *listing, guint index)
{
    return listing->profile->functions->pdata[index];
}

Text part_place_text(const Part *part)
{
    g_autofree char *file = part->source.file ? g_path_get_basename(part->source.file) : NULL;
    if (!file)
        return text_of("0x%" G_GINT64_MODIFIER "x", (guint64)part->address);
    return text_of("%s:%d", point_short_name(file, 28).text, part->source.line);
}

Text decimal_text(double value, const char *unit)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t prefix = 0;
    for (; fabs(value) >= 999.5 && prefix + 1 < G_N_ELEMENTS(prefixes); prefix++)
        value /= 1000;
    return text_of("%s%s%s%s", prefix ? number_text(value).text : text_of("%.0f", value).text,
                   prefix || *unit ? " " : "", prefixes[prefix], unit);
}

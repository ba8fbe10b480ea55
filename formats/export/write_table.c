/* Writes a run's figures as rows of one long CSV table, in which every column has one type. */
#include <math.h>

#include "formats/export/export.h"

static void print_number(Export *job, double number)
{
    if (isnan(number))
        export_print(job, ",");
    else
        export_print(job, "%.12g,", number);
}

bool write_table(Export *job, GError **error)
{
    const Machine *machine = job->machine;
    Text date = machine_time_text(machine_time(machine), "%FT%TZ");
    bool is_job = machine_is_job(machine);
    if (job->text->len == 0)
        export_print(job, "machine,node,date,key,value,low,high,unit,verdict\n");
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        bool has_range = figure->has_range && !isnan(figure->value);
        export_csv_text(job, machine->name, ',');
        export_csv_text(job, is_job ? key_qualifier(figure->key, "node").text : machine->name, ',');
        export_print(job, "%s,", date.text);
        export_csv_text(job, key_without(figure->key, "node").text, ',');
        print_number(job, figure->value);
        print_number(job, has_range ? figure->low : NAN);
        print_number(job, has_range ? figure->high : NAN);
        export_print(job, "%s,%s\n", unit_names[figure->unit], verdict_names[figure->verdict]);
    }
    return true;
}

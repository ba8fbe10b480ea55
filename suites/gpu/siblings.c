/* Finds the devices whose figures do not stand for their model. */
#include "suites/gpu/siblings.h"

#include "gpu/settings.h"
#include "suites/gpu/gpu.h"

/* Sound devices of one model differ by a few percent, through their clocks under a power limit. */
#define SLOW_SHARE 0.9

static const GpuWord compared[] = {{"fp64.peak", "FP64 peak"},
                                   {"fp32.peak", "FP32 peak"},
                                   {"dram.bandwidth", "memory bandwidth"},
                                   {"h2d.pinned.bandwidth", "host-to-device bandwidth"},
                                   {"d2h.pinned.bandwidth", "device-to-host bandwidth"}};

static const char *text_fact(const Machine *machine, const char *device, const char *name)
{
    return facts_text(machine->hardware, key_of("%s.%s", device, name).text);
}

static double number_fact(const Machine *machine, const char *device, const char *name)
{
    return facts_number(machine->hardware, key_of("%s.%s", device, name).text);
}

static Text title_of(const Machine *machine, const char *device)
{
    const char *address = text_fact(machine, device, "pci_address");
    return address ? text_of("%s (PCI %.32s)", device, address) : text_of("%s", device);
}

static bool are_siblings(const Machine *machine, const char *device, const char *other)
{
    const char *model = text_fact(machine, device, "model");
    return model && g_strcmp0(model, text_fact(machine, other, "model")) == 0 &&
           number_fact(machine, device, "multiprocessors") == number_fact(machine, other, "multiprocessors");
}

static const Figure *resolved(const Machine *machine, const char *device, const char *name)
{
    const Figure *figure = machine_figure(machine, key_of("%s.%s", device, name));
    return figure && figure->verdict != VERDICT_UNRESOLVED && figure->value > 0 ? figure : NULL;
}

/* Against the best, because most of a node's devices can be slow together, as behind one PCIe switch. */
static void describe_lag(GString *lags, const Machine *machine, const GPtrArray *devices, const char *device,
                         const GpuWord *word)
{
    const Figure *own = resolved(machine, device, word->name), *best = own;
    for (guint i = 0; own && i < devices->len; i++) {
        const Figure *other = resolved(machine, devices->pdata[i], word->name);
        if (other && other->value > best->value && are_siblings(machine, device, devices->pdata[i]))
            best = other;
    }
    if (own && own->value < SLOW_SHARE * best->value)
        g_string_append_printf(lags, "%sits %s is %.0f%% of %s's", lags->len ? ", " : "", word->label,
                               100 * own->value / best->value, key_word(best->key, 0).text);
}

void gpu_note_slow_devices(Machine *machine)
{
    g_autoptr(GPtrArray) devices = gpu_devices(machine);
    for (guint d = 0; d < devices->len; d++) {
        g_autoptr(GString) lags = g_string_new(NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(compared); i++)
            describe_lag(lags, machine, devices, devices->pdata[d], &compared[i]);
        if (lags->len > 0)
            machine_note(machine, "%s is slower than others of its model: %s.",
                         title_of(machine, devices->pdata[d]).text, lags->str);
    }
}

static void mark_if_shared(Machine *machine, const char *device)
{
    double processes = number_fact(machine, device, GPU_FACT_OTHER_PROCESSES);
    double bytes = number_fact(machine, device, GPU_FACT_TAKEN_BYTES);
    if (!(processes > 0) && !(bytes > 0))
        return;
    Text evidence =
        processes > 0 ? text_of("%.0f other process%s used it", processes, processes > 1 ? "es" : "")
                      : text_of("%s of its memory was already taken", quantity_text(bytes, UNIT_BYTES).text);
    machine_note(machine, "%s was shared: %s, so its figures may be too low.", title_of(machine, device).text,
                 evidence.text);
    for (guint i = 0; i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        if (figure->verdict == VERDICT_STABLE && g_str_equal(key_word(figure->key, 0).text, device))
            figure_downgrade(figure, VERDICT_NOISY, "another process used the device");
    }
}

void gpu_mark_shared_devices(Machine *machine)
{
    g_autoptr(GPtrArray) devices = gpu_devices(machine);
    for (guint d = 0; d < devices->len; d++)
        mark_if_shared(machine, devices->pdata[d]);
}

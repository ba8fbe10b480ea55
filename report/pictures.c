/* Makes, fills and removes a folder of pictures. */
#include "report/pictures.h"

#include "base/file.h"
#include "plots/plots_folder.h"

bool pictures_draw_into(const char *folder, const GPtrArray *charts, bool *is_drawn, GError **error)
{
    g_autoptr(GError) cause = NULL;
    *is_drawn = plots_folder_write(charts, folder, &cause);
    if (*is_drawn || error_status(cause) == STATUS_UNAVAILABLE)
        return true;
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

bool pictures_draw(Pictures *pictures, const GPtrArray *charts, GError **error)
{
    *pictures = (Pictures){.hold = interrupt_hold()};
    pictures->scratch = g_dir_make_tmp("rafter-XXXXXX", error);
    if (!pictures->scratch) {
        interrupt_release(&pictures->hold);
        return false;
    }
    bool is_drawn = false, ok = pictures_draw_into(pictures->scratch, charts, &is_drawn, error);
    pictures->folder = is_drawn ? pictures->scratch : NULL;
    return ok;
}

void pictures_clear(Pictures *pictures)
{
    if (!pictures->scratch)
        return;
    file_remove_folder(pictures->scratch);
    g_free(pictures->scratch);
    interrupt_release(&pictures->hold);
}

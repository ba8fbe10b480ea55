# The region library. The build tree gets the layout of an installation, so that pkg-config works on either.

REGION_OBJECTS := $(call objects,$(wildcard probes/region/*.c))
REGION_LIBRARY := $(BUILD)/lib/librafter-region.a
# No plain librafter-region.so lies beside the archive: -lrafter-region would prefer it, and the program would then
# need a library path to start. rafter-region-shared.pc names this file, and gives the path.
REGION_SHARED := $(BUILD)/lib/librafter-region.so.1
REGION_SHARED_OBJECTS := $(REGION_OBJECTS:$(OBJ)/%=$(OBJ)/shared/%)
REGION_MODULE := $(BUILD)/lib/rafter/python/rafter_region.py
REGION_FILES := $(REGION_LIBRARY) $(REGION_SHARED) $(REGION_MODULE) \
	$(BUILD)/lib/pkgconfig/rafter-region.pc $(BUILD)/lib/pkgconfig/rafter-region-shared.pc \
	$(BUILD)/include/rafter_region.h $(BUILD)/include/rafter_region.f90
# Pairs of source and destination under PREFIX.
REGION_INSTALL_FILES := $(foreach file,$(REGION_FILES),$(file):$(patsubst $(BUILD)/%,%,$(file)))

# An application may link it into a shared library.
$(REGION_OBJECTS): PART_FLAGS = -fPIC -pthread

$(REGION_LIBRARY): $(REGION_OBJECTS)
	$(call say,AR) rm -f $@ && $(AR) qcs $@ $^

# Python cannot load a library that needs a sanitizer's runtime.
$(REGION_SHARED) $(REGION_SHARED_OBJECTS): override CFLAGS := $(filter-out -fsanitize%,$(CFLAGS))
$(REGION_SHARED): override LDFLAGS := $(filter-out -fsanitize%,$(LDFLAGS))
$(REGION_SHARED_OBJECTS): $(OBJ)/shared/%.o: %.c $(C_TOOLCHAIN)
	$(call compile,$(CC),-fPIC -pthread)

# It stays loaded after dlclose, since its tables and handlers must last until the exit.
REGION_SHARED_FLAGS := -shared -pthread -Wl,-soname,$(notdir $(REGION_SHARED)) -Wl,-z,nodelete
$(REGION_SHARED): $(REGION_SHARED_OBJECTS)
	$(call link,$(CC),$(REGION_SHARED_FLAGS))

$(REGION_MODULE): probes/region/rafter_region.py
	$(call say,CP) cp $< $@

$(BUILD)/include/rafter_region.%: probes/region/rafter_region.%
	$(call say,CP) cp $< $@

$(BUILD)/lib/pkgconfig/%.pc: probes/region/%.pc.in Makefile
	$(call say,SED) sed 's/@VERSION@/$(VERSION)/' $< >$@

.PHONY: region
region: $(REGION_FILES)

PROGRAMS += $(REGION_FILES)
LINT_FLAGS += -Iprobes/region

# The region library. The build tree gets the layout of an installation, so that pkg-config works on either.

REGION_OBJECTS := $(call objects,$(wildcard probes/region/*.c))
REGION_LIBRARY := $(BUILD)/lib/librafter-region.a
REGION_FILES := $(REGION_LIBRARY) $(BUILD)/lib/pkgconfig/rafter-region.pc \
	$(BUILD)/include/rafter_region.h $(BUILD)/include/rafter_region.f90
# Pairs of source and destination under PREFIX.
REGION_INSTALL_FILES := $(foreach file,$(REGION_FILES),$(file):$(patsubst $(BUILD)/%,%,$(file)))

# An application may link it into a shared library.
$(REGION_OBJECTS): PART_FLAGS = -fPIC -pthread

$(REGION_LIBRARY): $(REGION_OBJECTS)
	$(call say,AR) rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/include/rafter_region.%: probes/region/rafter_region.%
	$(call say,CP) cp $< $@

$(BUILD)/lib/pkgconfig/rafter-region.pc: probes/region/rafter-region.pc.in Makefile
	$(call say,SED) sed 's/@VERSION@/$(VERSION)/' $< >$@

.PHONY: region
region: $(REGION_FILES)

PROGRAMS += $(REGION_FILES)
LINT_FLAGS += -Iprobes/region

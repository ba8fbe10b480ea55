# The profiling probe, and the two libraries that it loads for Zydis and PAPI. They run in other people's programs,
# which have no sanitizer's runtime, and must never wait for the loader to bind a symbol.

PROFILE_LIB := $(BUILD)/lib/rafter
PROFILE_FLAGS := -fPIC -fvisibility=hidden -fno-sanitize=all -pthread
PROFILE_LINK := -shared -fno-sanitize=all -pthread -Wl,-z,now,-z,defs,--as-needed
PROFILE_ON_X86 := $(filter x86_64-%,$(shell $(CC) -dumpmachine))
PROFILE_SOURCES := $(filter-out %/counting_absent.c,$(wildcard probes/profile/*.c)) \
	$(if $(PROFILE_ON_X86),$(wildcard probes/profile/x86/*.c),probes/profile/counting_absent.c)
PROFILE_DECODER_OBJECTS := $(call objects,$(wildcard probes/profile/decoder/*.c))

$(OBJ)/probes/profile/%.o: PART_FLAGS = $(PROFILE_FLAGS)

$(PROFILE_LIB)/profile.so: $(call objects,$(PROFILE_SOURCES))
	$(call link,$(CC),$(PROFILE_LINK) -ldl)
$(PROFILE_LIB)/profile-decoder.so: $(PROFILE_DECODER_OBJECTS)
	$(call link,$(CC),$(PROFILE_LINK) -lZydis)
$(PROFILE_LIB)/profile-events.so: $(call objects,probes/profile/events/papi.c)
	$(call link,$(CC),$(PROFILE_LINK) -lpapi)

# For programs that nothing can be loaded into.
$(BIN)/rafter-sample: $(call objects,$(wildcard probes/profile/outside/*.c) $(addprefix probes/profile/,records.c modules.c system.c timers.c))
	$(call link,$(CC),-fno-sanitize=all -pthread)
PROGRAMS += $(BIN)/rafter-sample

PROFILE_PROBES := $(PROFILE_LIB)/profile.so \
	$(if $(and $(PROFILE_ON_X86),$(call have,zydis,Zydis/Encoder.h)),$(PROFILE_LIB)/profile-decoder.so) \
	$(if $(call have,papi,papi.h),$(PROFILE_LIB)/profile-events.so)
PROBES += $(PROFILE_PROBES)

.PHONY: probe-profile
probe-profile: $(PROFILE_PROBES) $(BIN)/rafter-sample

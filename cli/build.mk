# The rafter command. Everything but main goes into an archive, which the unit tests link too.

FRONT_PACKAGES := glib-2.0 jansson
FRONT_FLAGS = $(call package_flags,$(FRONT_PACKAGES))
FRONT_LIBRARIES = $(call package_libraries,$(FRONT_PACKAGES)) -lcsv
FRONT_FOLDERS := base model fit plots formats suites analysis report cli
FRONT_OBJECTS := $(call objects,$(call find,$(FRONT_FOLDERS),*.c))
# The workers' option tables, against which the front end checks a configuration.
SETTINGS_OBJECTS := $(call objects,$(call find,drivers gpu,settings.c))
FRONT_ARCHIVE := $(BUILD)/librafter-front.a
$(FRONT_OBJECTS): PART_FLAGS = $(FRONT_FLAGS)

$(FRONT_ARCHIVE): $(filter-out %/cli/main.o,$(FRONT_OBJECTS)) $(CLI_OBJECTS) $(SETTINGS_OBJECTS) $(KERNEL_OBJECTS) $(COMMON_OBJECTS)
	$(call say,AR) rm -f $@ && $(AR) qcs $@ $^

# The build tree has the layout of an installation.
$(BUILD)/share/rafter:
	@mkdir -p $(@D) && ln -sfnr configs $@

$(BIN)/rafter: $(OBJ)/cli/main.o $(FRONT_ARCHIVE) | $(BUILD)/share/rafter
	$(call link,$(CC),$(FRONT_LIBRARIES))

PROGRAMS += $(BIN)/rafter

# The rafter command. Everything but main goes into an archive, which the unit tests link too.

FRONT_PACKAGES := glib-2.0 gio-2.0 jansson
FRONT_FLAGS = $(call package_flags,$(FRONT_PACKAGES))
FRONT_FOLDERS := base model fit plots formats suites analysis report cli

# $(call optional,NAME,HEADER,LIBRARIES): the files *_with_NAME.c are built where the library is installed, and
# *_without_NAME.c, which name its package to the user, where it is not.
optional = $(eval $(if $(call have,$1,$2),OPTIONAL_LIBRARIES += $3$(newline)LEFT_OUT += %_without_$1.c,LEFT_OUT += %_with_$1.c))
define newline


endef
OPTIONAL_LIBRARIES :=
LEFT_OUT :=
# The C++ library demangles names. Its runtime is enough for that.
$(call optional,libdw,elfutils/libdwfl.h,-ldw -lelf -l:libstdc++.so.6)

$(call optional,metis,metis.h,-lmetis)

$(call optional,otf2,otf2/otf2.h,$$(call package_libraries,otf2))

$(call optional,yaml,yaml.h,-lyaml)

FRONT_LIBRARIES = $(call package_libraries,$(FRONT_PACKAGES)) -lcsv $(OPTIONAL_LIBRARIES)
FRONT_OBJECTS := $(call objects,$(filter-out $(LEFT_OUT),$(call find,$(FRONT_FOLDERS),*.c)))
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

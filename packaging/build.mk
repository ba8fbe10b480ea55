# make install, uninstall and dist. docs/installing.md describes them.

MANUAL := $(BUILD)/rafter.1
DIST := $(BUILD)/dist
RELEASE := rafter-$(VERSION)
SOURCE_ARCHIVE := $(DIST)/$(RELEASE).tar.gz
BINARY_ARCHIVE := $(DIST)/$(RELEASE)-linux-$(shell uname -m).tar.gz

# The manual goes with the files that it links to.
DOCUMENTS := $(wildcard LICENSE README.md docs/*.* docs/*/*.* results/curated/*/plots/roofline.svg) \
	$(addprefix examples/,README.md Makefile kernels.c relax.c)
# Pairs of SOURCE:DESTINATION, the latter under PREFIX.
INSTALL_FILES = $(foreach program,$(sort $(PROGRAMS)),$(if $(filter $(BIN)/%,$(program)),$(program):bin/$(notdir $(program)))) \
	$(foreach file,$(wildcard configs/*/*),$(file):$(file:configs/%=share/rafter/%)) \
	$(foreach file,$(DOCUMENTS),$(file):share/doc/rafter/$(file)) \
	$(MANUAL):share/man/man1/rafter.1 packaging/completion.bash:share/bash-completion/completions/rafter \
	$(foreach file,$(PROBES),$(file):$(file:$(BUILD)/%=%)) $(REGION_INSTALL_FILES)
INSTALL_SOURCES = $(foreach pair,$(INSTALL_FILES),$(firstword $(subst :, ,$(pair))))

$(MANUAL): packaging/manual packaging/rafter.1.in $(BIN)/rafter
	$(call say,MAN) packaging/manual $(BIN)/rafter >$@

# Through the environment, a path may hold spaces and quotes. Not every shell expands the tilde in PREFIX=~/x.
install uninstall: export INSTALL_ROOT = $(DESTDIR)$(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(HOME)$(subst ~,,$(PREFIX)),$(PREFIX))

.PHONY: install uninstall dist dist-source dist-binary
install: $(INSTALL_SOURCES)
	@packaging/install "$$INSTALL_ROOT" $(INSTALL_FILES)
	@printf 'Installed %s/bin/rafter\n' "$$INSTALL_ROOT"

uninstall:
	@packaging/uninstall "$$INSTALL_ROOT"

dist: dist-source dist-binary

dist-source:
	@packaging/source-archive $(SOURCE_ARCHIVE)

dist-binary: $(INSTALL_SOURCES)
	@packaging/binary-archive $(BINARY_ARCHIVE) $(INSTALL_FILES)

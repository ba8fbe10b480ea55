# make test, bench, lint and format. The tests' folders mirror the tree. Unit tests are test_*.c, command tests are
# *.bats and benchmarks are bench/*.sh; all are found by name.

TEST_FLAGS = $(FRONT_FLAGS) $(call package_flags,cmocka)
UNIT_SOURCES := $(call find,tests,test_*.c)
UNIT_TESTS := $(addprefix $(BUILD)/tests/,$(basename $(notdir $(UNIT_SOURCES))))
$(call objects,$(UNIT_SOURCES)): PART_FLAGS = $(TEST_FLAGS)
$(foreach source,$(UNIT_SOURCES),$(eval $(BUILD)/tests/$(basename $(notdir $(source))): $(call objects,$(source))))

# A test that needs more objects lists them as further prerequisites, in its part's build.mk.
$(UNIT_TESTS): $(FRONT_ARCHIVE)
	$(call link,$(CC),$(FRONT_ARCHIVE) $(FRONT_LIBRARIES) $(call package_libraries,cmocka) $(TEST_LIBRARIES))

include $(call find,$(wildcard tests/*/),build.mk)

.PHONY: test test-programs sanitize bench lint lint-layers format docs
test-programs: all $(UNIT_TESTS) $(TEST_PROGRAMS)

# TESTS narrows the run: make test TESTS="test_levels run.bats tests/gpu"
test: test-programs
	@BUILD='$(abspath $(BUILD))' tests/run $(TESTS)

# One CUDA architecture is enough for a build that only repeats the checks.
sanitize:
	@mkdir -p $(BUILD)/sanitize && ln -sfn ../kerncraft $(BUILD)/sanitize/kerncraft
	@G_SLICE=always-malloc $(MAKE) --no-print-directory BUILD=$(BUILD)/sanitize CUDA_ARCHS=90 \
		CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all' test

bench: all $(BENCH_PROGRAMS)
	@for script in $(or $(BENCHES:%=tests/bench/%.sh),$(sort $(wildcard tests/bench/*.sh))); do \
		BUILD='$(abspath $(BUILD))' $$script || exit; done

SOURCE_FOLDERS := common kernels drivers gpu probes $(FRONT_FOLDERS) examples tests
C_FILES = $(shell find $(SOURCE_FOLDERS) -name '*.[ch]' -o -name '*.cu' -o -name '*.cuh' -o -name '*.cpp')
SHELL_FILES = $(shell grep -rlE '^.!/.*(sh|bats)$$|^. shellcheck shell' .ci scripts tests configs $(wildcard packaging examples))
MPI_INCLUDES = $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(MPICC) -show)))

# How far the analyzer follows each function's paths. This is its own default, at which it takes most of the time.
ANALYZER_NODES ?= 225000
ANALYZER_DEPTH := $(BUILD)/lint/depth
$(call toolchain,$(ANALYZER_DEPTH),ANALYZER_NODES)

# TIDY narrows clang-tidy to some files. A stamp per file lets it run in parallel.
$(BUILD)/lint/%.stamp: % .clang-tidy $(ANALYZER_DEPTH) $(filter %.h,$(C_FILES))
	$(call say,TIDY) clang-tidy --quiet $< -- $(BASE_FLAGS) $(WARNINGS) $(LINT_FLAGS) $(TEST_FLAGS) $(MPI_INCLUDES) \
		$(call package_flags,hwloc) -fopenmp -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES) \
		>$@.log 2>&1 && touch $@ || { cat $@.log; exit 1; }

lint-layers:
	@scripts/lint-layers scripts/layers $(filter-out tests/% examples/%,$(C_FILES))

lint: lint-layers $(patsubst %,$(BUILD)/lint/%.stamp,$(filter %.c,$(or $(TIDY),$(C_FILES))))
	@clang-format --dry-run --Werror $(C_FILES)
	@shellcheck --external-sources $(SHELL_FILES)

format:
	@clang-format -i $(C_FILES)

docs: $(BIN)/rafter
	@scripts/keys-page $< >$(BUILD)/keys.md && cp $(BUILD)/keys.md docs/keys.md

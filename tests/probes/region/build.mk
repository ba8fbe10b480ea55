# Programs that use the region library.

$(OBJ)/tests/probes/region/%.o: PART_FLAGS = -pthread
$(BUILD)/tests/region_%: $(OBJ)/tests/probes/region/region_%.o $(REGION_LIBRARY)
	$(call link,$(CC),-pthread $(REGION_CLOCK))
$(BUILD)/tests/region_cases: REGION_CLOCK = -Wl,--wrap=clock_gettime

# A test that links the library needs the flags that it was built with, a sanitizer's for one.
$(BUILD)/tests/region-flags: $(REGION_LIBRARY)
	$(call say,GEN) echo '$(filter -fsanitize% --coverage,$(CFLAGS) $(LDFLAGS))' >$@

TEST_PROGRAMS += $(BUILD)/tests/region_cases $(BUILD)/tests/region-flags
BENCH_PROGRAMS += $(BUILD)/tests/region_cost

.PHONY: lint-python
lint: lint-python
lint-python:
	@flake8 --max-line-length 110 $(call find,probes tests,*.py)
	@mypy --strict --no-error-summary --cache-dir $(BUILD)/lint/mypy $(call find,probes,*.py)

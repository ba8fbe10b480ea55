# Made-up fleets and histories, for the tests and the benchmarks.

FLEET_TRIALS := $(call objects,tests/analysis/fleet/trials.c)
$(call objects,$(addprefix tests/analysis/fleet/,trials.c alarms.c made_runs.c)): PART_FLAGS = $(FRONT_FLAGS)
$(BUILD)/tests/test_fleet $(BUILD)/tests/test_stretches: $(FLEET_TRIALS)

$(BUILD)/tests/made-runs: $(OBJ)/tests/analysis/fleet/made_runs.o $(FLEET_TRIALS) $(FRONT_ARCHIVE)
	$(call link,$(CC),$(FRONT_LIBRARIES))
$(BUILD)/tests/bench-alarms: $(OBJ)/tests/analysis/fleet/alarms.o $(FLEET_TRIALS) $(FRONT_ARCHIVE)
	$(call link,$(CC),$(FRONT_LIBRARIES))

TEST_PROGRAMS += $(BUILD)/tests/made-runs
BENCH_PROGRAMS += $(BUILD)/tests/made-runs $(BUILD)/tests/bench-alarms

# The harness is no part of the front end, so its tests link it themselves.

$(BUILD)/tests/test_sampler $(BUILD)/tests/test_memory_limit: $(HARNESS_OBJECTS) $(SERIAL_TEAM)

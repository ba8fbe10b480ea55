# The plain loops' test links every build of them.

$(BUILD)/tests/test_plain_loops: $(LOOP_VARIANTS) $(LOOP_FINDER)

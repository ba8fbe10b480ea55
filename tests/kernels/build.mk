# The kernel tests' programs: checks small enough to cross-compile, and the templates over counting operations.

$(BUILD)/tests/kernel-%: $(OBJ)/tests/kernels/%.o $(KERNEL_OBJECTS)
	$(call link,$(CC),)
TEST_PROGRAMS += $(BUILD)/tests/kernel-check $(BUILD)/tests/kernel-fma4

CROSS_CC := aarch64-linux-gnu-gcc
.PHONY: cross-kernels
cross-kernels:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/aarch64 CC=$(CROSS_CC) CFLAGS=-O2 LDFLAGS=-static \
		$(BUILD)/aarch64/tests/kernel-check
# A sanitized build would only repeat it.
TEST_PROGRAMS += $(if $(findstring sanitize,$(CFLAGS)),,$(if $(shell command -v $(CROSS_CC)),cross-kernels))

$(OBJ)/tests/kernels/counting-fp%.o: kernels/variant.c $(C_TOOLCHAIN)
	$(call compile,$(CC),-O1 -fno-sanitize=all -DISA=counting -DISA_HEADER='"tests/kernels/counting.h"' -DPRECISION=$* -DWITHOUT_PLAIN)
$(BUILD)/tests/test_kernels: $(OBJ)/tests/kernels/counting-fp64.o $(OBJ)/tests/kernels/counting-fp32.o

# The kernel library. Instruction-set flags touch only the variant objects, so one binary starts on any CPU.

# $(call isa,NAME,HEADER,FLAGS,REQUIREMENT); catalog.c defines the requirements.
define isa_variables
ISAS += $1
ISA_HEADER_$1 := $2
ISA_FLAGS_$1 := $3
ISA_LIST += X($1,$4)
endef
isa = $(eval $(isa_variables))

# $(call narrow,NAME,ASSEMBLY): a loop of kernels/narrow.h is built where the assembler knows its instruction.
narrow = -DASSEMBLES_$1=$(shell printf '$2\n' | $(CC) -x assembler -c - -o /dev/null 2>/dev/null && echo 1 || echo 0)
arm_narrow = $(call narrow,$1,.arch armv$2\n$3)
NARROW_SOURCE := kernels/narrow_other.c

TARGET := $(shell $(CC) -dumpmachine)
$(call isa,scalar,scalar,,ALWAYS)
$(call isa,portable,portable,,ALWAYS)
ifneq ($(filter x86_64%,$(TARGET)),)
# A compiler wrapper may add its own -march, so the baseline is named too.
ISA_BASELINE := -march=x86-64
$(call isa,scalar_fma4,scalar,-mfma4,X86(fma4))
$(call isa,scalar_fma,scalar,-mfma,X86(fma))
$(call isa,sse2,sse2,,ALWAYS)
$(call isa,avx,avx,-mavx,X86(avx))
$(call isa,fma4_128,fma4_128,-mfma4,X86(fma4))
$(call isa,fma4_256,fma4_256,-mfma4,X86(fma4))
$(call isa,avx2,avx2,-mavx2 -mfma,X86(avx2) && X86(fma))
$(call isa,avx512,avx512,-mavx512f -mfma,X86(avx512f))
NARROW_SOURCE := kernels/narrow_x86_64.c
ZMM := %%zmm0,%%zmm1,%%zmm2
YMM := %%ymm0,%%ymm1,%%ymm2
TMM := %%tmm0,%%tmm1,%%tmm2
NARROW_FLAGS = $(call narrow,avx_vnni,{vex} vpdpbusd $(YMM)) $(call narrow,avx512_vnni,vpdpbusd $(ZMM)) \
	$(call narrow,avx512_bf16,vdpbf16ps $(ZMM)) $(call narrow,avx512_fp16,vfmadd231ph $(ZMM)) \
	$(call narrow,amx_bf16,tdpbf16ps $(TMM)) $(call narrow,amx_fp16,tdpfp16ps $(TMM)) $(call narrow,amx_int8,tdpbssd $(TMM))
endif
ifneq ($(filter aarch64%,$(TARGET)),)
$(call isa,neon,neon,,ALWAYS)
NARROW_SOURCE := kernels/narrow_aarch64.c
NEON_HALVES := v0.8h,v1.8h,v2.8h
NEON_PAIRS := v0.4s,v1.8h,v2.8h
NEON_BYTES := v0.4s,v1.16b,v2.16b
SVE_HALVES := z0.h,p0/m,z1.h,z2.h
SVE_PAIRS := z0.s,z1.h,z2.h
SVE_BYTES := z0.s,z1.b,z2.b
# The loops name their own architecture, which must hold whatever the compiler puts between them.
NARROW_FLAGS = -march=armv8-a \
	$(call arm_narrow,neon_fp16,8.2-a+simd+fp16,fmla $(NEON_HALVES)) $(call arm_narrow,sve_fp16,8.2-a+sve,fmla $(SVE_HALVES)) \
	$(call arm_narrow,neon_sdot,8.4-a+simd,sdot $(NEON_BYTES)) $(call arm_narrow,sve_sdot,8.2-a+sve,sdot $(SVE_BYTES)) \
	$(call arm_narrow,neon_smmla,8.6-a+simd,smmla $(NEON_BYTES)) $(call arm_narrow,sve_smmla,8.6-a+sve,smmla $(SVE_BYTES)) \
	$(foreach name,bfdot bfmmla,$(call arm_narrow,neon_$(name),8.6-a+simd,$(name) $(NEON_PAIRS)) \
		$(call arm_narrow,sve_$(name),8.6-a+sve,$(name) $(SVE_PAIRS)))
# Fixed-width SVE types came with GCC 10 and Clang 12.
ifneq ($(shell $(CC) -march=armv8.2-a+sve -msve-vector-bits=256 -dM -E -include arm_sve.h - </dev/null 2>/dev/null | grep SVE_BITS),)
$(foreach bits,128 256 512,$(call isa,sve$(bits),sve,-march=armv8.2-a+sve -msve-vector-bits=$(bits),SVE($(bits))))
endif
endif

# These come after CFLAGS: what a timed loop does must not depend on how the rest is built.
TIMED_FLAGS := -O2 -fno-fast-math -ffp-contract=off -fno-tree-vectorize -fno-tree-slp-vectorize \
	-fno-builtin -fno-sanitize=all -fno-lto -falign-loops=64
PLAIN_FLAGS := -O3 -g0 -ffp-contract=fast -fno-sanitize=all -fno-lto
variant_flags = $(ISA_BASELINE) $(ISA_FLAGS_$1) -DISA=$1 -DISA_HEADER='"kernels/isa/$(ISA_HEADER_$1).h"' -DPRECISION=$2

define variant_rule
KERNEL_OBJECTS += $(OBJ)/kernels/variant-$1-fp$2.o
$(OBJ)/kernels/variant-$1-fp$2.o: kernels/variant.c kernels/build.mk $(C_TOOLCHAIN)
	$$(call compile,$$(CC),$$(TIMED_FLAGS) $$(call variant_flags,$1,$2))
endef
define plain_rule
KERNEL_OBJECTS += $(OBJ)/kernels/plain-$1.o
$(OBJ)/kernels/plain-$1.o: kernels/plain.c kernels/build.mk $(C_TOOLCHAIN)
	$$(call compile,$$(CC),$$(PLAIN_FLAGS) $$(call variant_flags,$1,64))
endef
KERNEL_OBJECTS := $(call objects,$(filter-out kernels/variant.c kernels/plain.c kernels/narrow_%,$(wildcard kernels/*.c)) $(NARROW_SOURCE))
$(foreach name,$(ISAS),$(foreach bits,64 32,$(eval $(call variant_rule,$(name),$(bits)))))
$(foreach name,$(ISAS),$(eval $(call plain_rule,$(name))))

$(OBJ)/kernels/catalog.o: PART_FLAGS = -D'ISA_LIST=$(ISA_LIST)'
$(OBJ)/kernels/catalog.o: kernels/build.mk
$(OBJ)/kernels/cycles.o $(OBJ)/kernels/chase.o: PART_FLAGS = $(TIMED_FLAGS)
$(call objects,$(NARROW_SOURCE)): PART_FLAGS = $(TIMED_FLAGS) $(ISA_BASELINE) $(NARROW_FLAGS)
$(call objects,$(NARROW_SOURCE)): kernels/build.mk
$(OBJ)/kernels/narrow.o: PART_FLAGS = $(TIMED_FLAGS)
$(BUILD)/lint/$(NARROW_SOURCE).stamp: LINT_FLAGS += $(NARROW_FLAGS)
# Another architecture's loops can be parsed only for that architecture.
$(patsubst %,$(BUILD)/lint/%.stamp,$(filter-out $(NARROW_SOURCE),kernels/narrow_x86_64.c kernels/narrow_aarch64.c)):
	@mkdir -p $(@D) && touch $@
LINT_FLAGS += -D'ISA_LIST=$(ISA_LIST)' $(call variant_flags,$(lastword $(ISAS)),64)

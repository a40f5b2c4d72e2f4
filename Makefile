# `make` builds build/arclight and installs nothing. `make help` lists the other targets.

BUILD ?= build
CFLAGS ?= -O3
PKG_CONFIG ?= pkg-config
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/arclight
VERSION := $(shell sed -n 's/.*define ARC_VERSION "\(.*\)"/\1/p' include/arclight.h)
.DEFAULT_GOAL := all

# All cores, unless the command line has its own -j. Cleaning must not run beside a build.
ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
endif
MAKEFLAGS += --no-print-directory

# A recipe that starts with this prints one short line, or with V=1 its whole command.
IS_SILENT := $(findstring s,$(filter-out -%,$(firstword $(MAKEFLAGS))))
say = $(if $(V),,@$(if $(IS_SILENT),,printf '%-4s %s\n' $(1) '$(2)';))

first = $(foreach pair,$(1),$(word 1,$(subst :, ,$(pair))))
second = $(foreach pair,$(1),$(word 2,$(subst :, ,$(pair))))

# The compiler decides which system is built for.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null || uname -m)
machine_is = $(strip $(foreach part,$(1),$(findstring $(part),$(MACHINE))))
SYSTEM := $(strip $(if $(call machine_is,mingw),windows,$(if $(call machine_is,wasm),wasm, \
    $(if $(call machine_is,darwin macos),macos,linux))))

# What a system's own file in src/packaging may change. That file also says where the libraries are.
PROGRAM = $(BUILD)/arclight
SYSTEM_SOURCES := $(wildcard src/base/system/posix/*.c)
CLI_SOURCES := $(wildcard src/programs/cli/*.c src/programs/preview/*.c)
THREADS := -pthread
SYSTEM_FLAGS = $(THREADS) -fPIC -fvisibility=hidden
PROGRAM_LIBS = $(LIBRARY_LIBS)
DEFAULT_FONT ?= $(SYSTEM_FONT)
SYSTEM_FONT := /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf
GODOT_FONT ?= $(SYSTEM_GODOT_FONT)
SYSTEM_GODOT_FONT := /usr/share/fonts/truetype/open-sans/OpenSans-Semibold.ttf
include src/packaging/apt.mk
include src/packaging/$(SYSTEM).mk

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wstrict-prototypes \
    -Wmissing-prototypes -Wvla -Wundef -Wformat -Wformat-security
# These come after the user's flags, because equal pixels depend on them.
EXACT := -fno-fast-math -ffp-contract=off -fno-math-errno
# Linking with these would also turn denormals off.
exact = $(filter-out -ffast-math -funsafe-math-optimizations,$(patsubst -Ofast,-O3,$(1)))
SOURCE_FLAGS = -std=c11 -Iinclude -Isrc -I$(BUILD)/embedded $(LIBRARY_CFLAGS)
COMPILE = $(CC) $(SOURCE_FLAGS) $(WARNINGS) $(CPPFLAGS) $(call exact,$(CFLAGS)) $(EXACT) \
    $(SYSTEM_FLAGS) -MMD -MP
LINK = $(CC) $(call exact,$(CFLAGS) $(LDFLAGS)) $(EXACT) $(THREADS)

# Every *.simd.c is compiled once for each instruction set; src/base/simd/isa.h has the same list.
ISAS := $(if $(call machine_is,x86_64 amd64),avx512 avx2 sse2) \
    $(if $(call machine_is,aarch64 arm64),neon) $(if $(call machine_is,wasm),simd128) scalar
FLAGS_avx512 := -mavx512f -mavx512dq -mavx512bw -mavx512vl
FLAGS_avx2 := -mavx2
isa_flags = -DTHIS_ISA=$(1) -DISA_IS_$(1) $(FLAGS_$(1))
objects = $(patsubst %.c,$(BUILD)/%.o,$(filter-out %.simd.c,$(1))) \
    $(foreach isa,$(ISAS),$(patsubst %.simd.c,$(BUILD)/%.$(isa).o,$(filter %.simd.c,$(1))))

PORTABLE_SOURCES := $(filter-out src/base/system/% src/programs/%,$(shell find src -name '*.c'))
LIBRARY_SOURCES := $(sort $(PORTABLE_SOURCES) $(SYSTEM_SOURCES))
CLI_OBJECTS := $(call objects,$(CLI_SOURCES))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES))

.PHONY: all objects help setup packages demo docs clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAM) ## build the program

objects: $(CLI_OBJECTS) $(LIBRARY_OBJECTS)

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.* ## \(.*\)/\1|\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | sort -u | \
	    awk -F'|' '{ printf "  make %-14s %s\n", $$1, $$2 }'

$(PROGRAM): $(CLI_OBJECTS) $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(call say,link,$@) $(LINK) -o $@ $(filter %.o,$^) $(PROGRAM_LIBS)

RECIPES := Makefile src/packaging/$(SYSTEM).mk

$(BUILD)/%.o: %.c $(RECIPES) | packages
	@mkdir -p $(@D)
	$(call say,cc,$<) $(COMPILE) -c -o $@ $<

define kernel_rule
$(BUILD)/%.$(1).o: %.simd.c $(RECIPES) | packages
	@mkdir -p $$(@D)
	$$(call say,cc,$$< ($(1))) $$(COMPILE) $(call isa_flags,$(1)) -c -o $$@ $$<
endef
$(foreach isa,$(ISAS),$(eval $(call kernel_rule,$(isa))))

# Files that are compiled in, as lists of bytes.
EMBEDDED := $(patsubst %,$(BUILD)/embedded/%.bytes,$(wildcard src/jobs/viewer/*.css src/jobs/viewer/*.html src/jobs/viewer/*.js src/programs/cli/templates/* \
    src/jobs/atlas/metadata/godot/shipped/* \
    src/shader/frontend/dialects/*.glsl src/shader/frontend/unity/includes/*) default_font godot_font)
embed = $(call say,pack,$(notdir $(1))) mkdir -p $(@D) && (od -An -v -tu1 '$(1)' | sed 's/[0-9][0-9]*/&,/g'; echo 0) > $@
$(BUILD)/embedded/%.bytes: %
	$(call embed,$<)
$(BUILD)/embedded/default_font.bytes: $(wildcard $(DEFAULT_FONT)) | packages
	$(call embed,$(DEFAULT_FONT))
$(BUILD)/embedded/godot_font.bytes: $(wildcard $(GODOT_FONT)) | packages
	$(call embed,$(GODOT_FONT))
$(patsubst %,$(BUILD)/src/%.o,jobs/viewer/page programs/cli/init draw/layers/text/font jobs/atlas/metadata/godot/gauge_scene \
    shader/frontend/dialects/glsl shader/frontend/dialects/godot shader/frontend/unity/includes): $(EMBEDDED)

# stb's headers bring functions that arclight does not call.
$(BUILD)/src/picture/png/write.o $(BUILD)/src/jobs/atlas/packing/pack.o: WARNINGS += -Wno-unused-function

demo: $(BUILD)/arclight ## render scenes/ into out/, with a page that shows them in motion
	$< render scenes --recursive -o out/
	@docs/tools/demo.sh $< out
	@echo "Open out/index.html to see every example in motion."

docs: $(BUILD)/arclight ## regenerate the reference pages and the pictures of the manual
	$(PYTHON) docs/tools/reference.py $< > docs/reference.md
	docs/tools/manual.sh $< markdown > docs/cli.md
	$< render $(patsubst %,scenes/%.json,stamina_wheel dial) \
	    --set 'background=#181a20' --format webp -o docs/pictures/
	$< render $(patsubst %,scenes/%.json,boss_bar saber_swing) --set animation.loop=true \
	    --set 'background=#181a20' --format webp -o docs/pictures/
	$< render src/programs/cli/templates/pixel_saber.json --scale 3 -o docs/pictures/ --format webp \
	    --set animation.loop=true --variant blue_e_slash --variant red_ne_thrust --variant green_n_ignite
	$< render src/programs/cli/templates/pixel_hud.json --scale 3 -o docs/pictures/ --format webp \
	    --set animation.loop=pingpong
	$< render scenes/pixel_knight.json --scale 4 -o docs/pictures/pixel_knight.webp
	$< render scenes/saber_duel.json --scale 0.625 -o docs/pictures/saber_duel.webp
	$< render scenes/shaders/orb.gdshader --scale 0.5 --set 'background=#181a20' -o docs/pictures/orb.webp

clean: ## remove build/ and out/
	rm -rf $(BUILD) out

ifneq ($(filter linux macos,$(SYSTEM)),)
include src/packaging/packaging.mk
endif
include src/packaging/ports.mk
include tests/tests.mk
-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)

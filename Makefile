# `make` builds build/arclight and installs nothing. `make help` lists the other targets.

BUILD ?= build
CFLAGS ?= -O3
PKG_CONFIG ?= pkg-config
DEFAULT_FONT ?= /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf
VERSION := $(shell sed -n 's/.*define ARC_VERSION "\(.*\)"/\1/p' include/arclight.h)

# Each pkg-config module, with the Debian package that has it.
LIBRARIES := libcjson:libcjson-dev stb:libstb-dev libpng:libpng-dev zlib:zlib1g-dev \
    libdeflate:libdeflate-dev libwebp:libwebp-dev \
    harfbuzz:libharfbuzz-dev fribidi:libfribidi-dev \
    spirv:glslang-dev SPIRV-Tools:spirv-tools SPIRV-Headers:spirv-headers
# The same by their headers, for libraries without such a module.
HEADERS := gif_lib.h:libgif-dev csv.h:libcsv-dev civetweb.h:libcivetweb-dev
first = $(foreach pair,$(1),$(word 1,$(subst :, ,$(pair))))
second = $(foreach pair,$(1),$(word 2,$(subst :, ,$(pair))))
LINKED := $(filter-out stb spirv SPIRV-%,$(call first,$(LIBRARIES)))

# Asked on first use, so that `make setup demo` sees what it has just installed.
LIBRARY_CFLAGS = $(eval LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,$(shell \
    $(PKG_CONFIG) --cflags $(call first,$(LIBRARIES)))))$(LIBRARY_CFLAGS)
LIBRARY_LIBS = $(shell $(PKG_CONFIG) --libs $(LINKED)) -lgif -lcsv $(GLSLANG_LIBS) -ldl -lm
# glslang is C++. The program takes that runtime in, since loading it would double the start-up.
GLSLANG_LIBS = -lglslang-default-resource-limits $(shell $(PKG_CONFIG) --libs spirv) $(CXX_RUNTIME)
CXX_RUNTIME = -lstdc++
$(BUILD)/arclight: CXX_RUNTIME = $(or $(wildcard $(shell $(CC) -print-file-name=libstdc++.a)),-lstdc++)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wstrict-prototypes \
    -Wmissing-prototypes -Wvla -Wundef -Wformat -Wformat-security
# These come after the user's flags, because equal pixels depend on them.
EXACT := -fno-fast-math -ffp-contract=off -fno-math-errno
# Linking with these would also turn denormals off.
exact = $(filter-out -ffast-math -funsafe-math-optimizations,$(patsubst -Ofast,-O3,$(1)))
SOURCE_FLAGS = -std=c11 -Iinclude -Isrc -I$(BUILD)/embedded $(LIBRARY_CFLAGS)
COMPILE = $(CC) $(SOURCE_FLAGS) $(WARNINGS) $(CPPFLAGS) $(call exact,$(CFLAGS)) $(EXACT) \
    -pthread -fPIC -fvisibility=hidden -MMD -MP
LINK = $(CC) $(call exact,$(CFLAGS) $(LDFLAGS)) $(EXACT) -pthread

# Every *.simd.c is compiled once for each instruction set; src/simd/isa.h has the same list.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null || uname -m)
ISAS := $(if $(filter x86_64% amd64%,$(MACHINE)),avx512 avx2 sse2) \
    $(if $(filter aarch64% arm64%,$(MACHINE)),neon) scalar
FLAGS_avx512 := -mavx512f -mavx512dq -mavx512bw -mavx512vl
FLAGS_avx2 := -mavx2
isa_flags = -DTHIS_ISA=$(1) -DISA_IS_$(1) $(FLAGS_$(1))
objects = $(patsubst %.c,$(BUILD)/%.o,$(filter-out %.simd.c,$(1))) \
    $(foreach isa,$(ISAS),$(patsubst %.simd.c,$(BUILD)/%.$(isa).o,$(filter %.simd.c,$(1))))

CLI_SOURCES := $(wildcard src/cli/*.c src/preview/*.c)
LIBRARY_SOURCES := $(filter-out $(CLI_SOURCES),$(sort $(wildcard src/*/*.c src/*/*/*.c src/*/*/*/*.c)))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES))

.PHONY: all help setup packages demo docs clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/arclight ## build the program

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.* ## \(.*\)/\1|\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
	    awk -F'|' '{ printf "  make %-14s %s\n", $$1, $$2 }'

# It loads HarfBuzz and CivetWeb only when they are needed: see src/cli/late_library.h.
$(BUILD)/arclight: $(call objects,$(CLI_SOURCES)) $(LIBRARY_OBJECTS)
	$(LINK) -o $@ $^ $(filter-out -lharfbuzz,$(LIBRARY_LIBS))

$(BUILD)/%.o: %.c Makefile | packages
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

define kernel_rule
$(BUILD)/%.$(1).o: %.simd.c Makefile | packages
	@mkdir -p $$(@D)
	$$(COMPILE) $(call isa_flags,$(1)) -c -o $$@ $$<
endef
$(foreach isa,$(ISAS),$(eval $(call kernel_rule,$(isa))))

# Files that are compiled in, as lists of bytes.
EMBEDDED := $(patsubst %,$(BUILD)/embedded/%.bytes,$(wildcard src/web/*.css src/web/*.html src/web/*.js src/cli/templates/*) default_font)
embed = mkdir -p $(@D) && (od -An -v -tu1 '$(1)' | sed 's/[0-9][0-9]*/&,/g'; echo 0) > $@
$(BUILD)/embedded/%.bytes: %
	$(call embed,$<)
$(BUILD)/embedded/default_font.bytes: $(wildcard $(DEFAULT_FONT)) | packages
	$(call embed,$(DEFAULT_FONT))
$(patsubst %,$(BUILD)/src/%.o,web/page cli/init layers/text/font): $(EMBEDDED)

# stb's headers bring functions that arclight does not call.
$(BUILD)/src/png/write.o $(BUILD)/src/atlas/pack.o: WARNINGS += -Wno-unused-function

packages: $(filter setup,$(MAKECMDGOALS))
	@missing=; command -v $(firstword $(PKG_CONFIG)) >/dev/null || missing=" pkg-config"; \
	command -v $(firstword $(CC)) >/dev/null || missing="$$missing build-essential"; \
	for pair in $(LIBRARIES); do \
	    $(PKG_CONFIG) --exists $${pair%:*} 2>/dev/null || missing="$$missing $${pair#*:}"; \
	done; \
	for pair in $(HEADERS); do \
	    echo "#include <$${pair%:*}>" | $(CC) $(CPPFLAGS) -E - >/dev/null 2>&1 || missing="$$missing $${pair#*:}"; \
	done; \
	test -f '$(DEFAULT_FONT)' || missing="$$missing fonts-dejavu-core"; \
	test -z "$$missing" || { echo "Missing:$$missing. On Debian or Ubuntu, run: make setup" >&2; exit 1; }

# Installs those of the packages in $(1) that are not there yet.
SUDO = $(if $(filter 0,$(shell id -u)),,sudo)
APT = $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get
define install_packages
@command -v apt-get >/dev/null || { echo "This needs apt-get. Install the equivalents of: $(1)" >&2; exit 1; }
@missing=$$(for name in $(1); do \
    dpkg-query -W -f '$${Status}\n' $$name 2>/dev/null | grep -q 'ok installed' || echo $$name; done); \
test -z "$$missing" || { $(APT) update && $(APT) install -y --no-install-recommends $$missing; }
endef
NATIVE = $(addsuffix :$(shell dpkg --print-architecture 2>/dev/null),$(sort $(call second,$(LIBRARIES) $(HEADERS))))

setup: ## install the packages that building and `make test` need (Debian, Ubuntu)
	$(call install_packages,build-essential pkg-config fonts-dejavu-core $(NATIVE) $(TEST_PACKAGES))

demo: $(BUILD)/arclight ## render scenes/ into out/, with a page that shows them in motion
	$< render scenes --recursive -o out/
	docs/tools/demo.sh $< out
	@echo "Open out/index.html to see every example in motion."

docs: $(BUILD)/arclight ## regenerate the reference pages and the pictures of the manual
	$(PYTHON) docs/tools/reference.py $< > docs/reference.md
	docs/tools/manual.sh $< markdown > docs/cli.md
	$< render $(patsubst %,scenes/%.json,stamina_wheel dial) \
	    --set 'background=#181a20' --format webp -o docs/pictures/
	$< render $(patsubst %,scenes/%.json,boss_bar saber_swing) --set animation.loop=true \
	    --set 'background=#181a20' --format webp -o docs/pictures/
	$< render scenes/saber_duel.json --scale 0.625 -o docs/pictures/saber_duel.webp
	$< render scenes/shaders/orb.gdshader --scale 0.5 --set 'background=#181a20' -o docs/pictures/orb.webp

clean: ## remove build/ and out/
	rm -rf $(BUILD) out

include src/packaging/packaging.mk
include tests/tests.mk
-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)

# Tests, linters and the benchmark. The top Makefile includes this.

PYTHON ?= /usr/bin/python3
TEST_PACKAGES := libcmocka-dev python3-pytest python3-pytest-xdist python3-numpy python3-pil \
    python3-yaml pngcheck time \
    python3-fonttools python3-scipy librsvg2-bin fonts-cantarell fonts-inter-variable locales
# The libraries for the aarch64 build come from Debian's multiarch.
CROSS_PACKAGES := $(if $(filter avx2,$(ISAS)),gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
    qemu-user libcjson-dev:arm64 libpng-dev:arm64 libdeflate-dev:arm64 libharfbuzz0b:arm64 \
    libfribidi0:arm64 libutf8proc-dev:arm64 libcsv-dev:arm64 libjpeg62-turbo-dev:arm64 libwebp-dev:arm64 \
    libexpat1-dev:arm64 libunistring-dev:arm64 libyaml-dev:arm64)
DEV_PACKAGES := clang clang-format clang-tidy libclang-rt-dev black flake8 mypy shellcheck \
    glslang-tools spirv-cross libosmesa6-dev libegl-dev libcairo2-dev chromium firefox-esr godot3-server ffmpeg parallel ninja-build git man-db zsh fonts-wqy-microhei \
    wine wine64 wine64-preloader xvfb xauth unzip $(CROSS_PACKAGES)
BARE_PYTEST = $(PYTHON) -B -m pytest -q -p no:cacheprovider
PYTEST = BUILD=$(BUILD) $(BARE_PYTEST)
cli_tests = $(foreach name,$(1),$(or $(shell find tests/cli -name test_$(name).py),$(error No test_$(name).py)))

UNIT_SOURCES := $(wildcard tests/unit/*.c tests/support/random_*.c)
C_FILES := $(shell find src -name '*.[ch]') $(wildcard include/*.h tests/*/*.[ch] docs/*/*.c)
NPM_FILES := $(shell find src/programs/npm -name '*.js' -o -name '*.ts' -o -name '*.html')
WEB_FILES := $(NPM_FILES) $(wildcard src/jobs/viewer/*.css src/jobs/viewer/*.html src/jobs/viewer/*.js tests/*.mjs tests/*/*.mjs docs/examples/*.js)
NPM_BIN := tests/node_modules/.bin
TSC := $(NPM_BIN)/tsc --noEmit --strict --allowJs --checkJs --target es2022
SCRIPTS := $(wildcard tests/bench/*.py docs/*/*.py)

.PHONY: setup-dev quick tutorial asan-build tsan-build lint-format lint-scripts lint-tidy lint-warnings \
    test test-unit test-cli test-golden test-native test-same-pixels test-engines \
    test-install test-release test-tsan test-threaded fuzz fuzzer test-asan test-conformance shared-cases lint format bench

# Not `npm ci`, which wants odiff's programs for every other platform in the lock file.
setup-dev: setup-ports ## install the packages of every other test, the linters and the benchmark
	$(if $(CROSS_PACKAGES),$(SUDO) dpkg --add-architecture arm64)
	$(call install_packages,$(DEV_PACKAGES))
	cd tests && npm install --no-save --no-audit --no-fund

test: test-unit test-cli test-golden ## run the unit, command-line and golden tests

CHANGED = $(filter $(C_FILES),$(shell git diff --name-only HEAD; git ls-files -o --exclude-standard))
quick: $(BUILD)/unit test-golden ## the unit tests, the goldens, and the linters on what has changed
	SEEDS=20 $(BUILD)/unit
	$(if $(CHANGED),clang-format --dry-run -Werror $(CHANGED))
	$(call tidy_portable,$(CHANGED))

# Unlike src/, tests may use POSIX anywhere.
TEST_FLAGS := -Itests -D_XOPEN_SOURCE=700 -DLOCALE_FOLDER=\"$(BUILD)/locales\"
$(BUILD)/tests/%.o: SOURCE_FLAGS += $(TEST_FLAGS)

$(BUILD)/locales/comma/LC_NUMERIC: | packages
	mkdir -p $(@D)
	localedef -i de_DE -f ISO-8859-1 $(@D)

$(BUILD)/unit: $(call objects,$(UNIT_SOURCES)) $(LIBRARY_OBJECTS) | $(BUILD)/locales/comma/LC_NUMERIC
	$(call say,link,$@) $(LINK) -o $@ $^ $(LIBRARY_LIBS) -lcmocka

test-unit: $(BUILD)/unit
	$(BUILD)/unit

$(BUILD)/print_shader: $(BUILD)/tests/tools/print_shader.o $(LIBRARY_OBJECTS)
	$(call say,link,$@) $(LINK) -o $@ $^ $(LIBRARY_LIBS)

# For the test of docs/layers.md: the program and the unit tests again, with the layer that lies in the
# folder TUTORIAL and its list of types.
TUTORIAL_OBJECTS = $(filter-out %/layers/types.o,$(LIBRARY_OBJECTS)) $(TUTORIAL)/*.o
tutorial:
	for name in curtain types; do $(COMPILE) -Werror -I$(TUTORIAL) -c -o $(TUTORIAL)/$$name.o \
	    $(TUTORIAL)/draw/layers/curtain/$$name.c || exit 1; done
	$(foreach isa,$(ISAS),$(COMPILE) -Werror -I$(TUTORIAL) $(call isa_flags,$(isa)) -c \
	    -o $(TUTORIAL)/$(isa).o $(TUTORIAL)/draw/layers/curtain/curtain.simd.c &&) true
	$(LINK) -o $(TUTORIAL)/arclight $(CLI_OBJECTS) $(TUTORIAL_OBJECTS) $(PROGRAM_LIBS)
	$(LINK) -o $(TUTORIAL)/unit $(call objects,$(UNIT_SOURCES)) $(TUTORIAL_OBJECTS) $(LIBRARY_LIBS) -lcmocka

test-cli: $(BUILD)/arclight $(BUILD)/print_shader $(BUILD)/unit
	$(PYTEST) -n auto tests/cli

test-golden: $(BUILD)/arclight ## check the example scenes against golden/
	$(BUILD)/arclight check scenes --recursive --golden golden --report $(BUILD)/report

# Most tests' pictures are too small to be compiled for, so `make test` tries the interpreter.
test-native: export ARCLIGHT_JIT = always
test-native: $(BUILD)/arclight $(BUILD)/unit test-golden ## run the tests of shaders again, as native code
	$(BUILD)/unit '*shader*'
	$(BUILD)/unit '*cancel*'
	$(PYTEST) -n auto $(call cli_tests,shader_functions shader_language shader_layer shader_limits \
	    shader_programs shader_references hlsl)

# The renderer alone, which needs only the libraries below.
# Two are named by their files, since their -dev packages for aarch64 would bring in a Python.
RENDERER_FOLDERS := base scene vector picture godot unity shader draw
PNG_WRITER_SOURCES := $(patsubst %,src/picture/png/%.c,write strip filter deflate matches.simd block huffman)
RENDERER_SOURCES := $(filter-out $(PNG_WRITER_SOURCES) src/picture/encoders/%, \
    $(filter $(RENDERER_FOLDERS:%=src/%/%),$(LIBRARY_SOURCES)))
SAME_PIXELS_OBJECTS := $(call objects,$(wildcard tests/support/*.c) $(RENDERER_SOURCES))
ifeq ($(SYSTEM),linux)
$(BUILD)/same_pixels: $(SAME_PIXELS_OBJECTS)
	$(LINK) -o $@ $^ -lcjson -lpng -ljpeg -lwebp -lwebpdemux -lwebpmux -lz -ldeflate -lcsv -lutf8proc \
	    -lexpat -lunistring -lyaml -l:libharfbuzz.so.0 -l:libfribidi.so.0 -lm
endif

test-same-pixels: ## compare random scenes across instruction sets, compilers and threads
	MAKE='$(MAKE)' tests/support/same_pixels.sh $(BUILD)

# Those scripts unpack Godot and vkd3d at their first run.
HLSL_JUDGE ?= $(if $(SKIP_CONFORMANCE),,$(abspath $(SHARED))/hlsl)
VKD3D_HOME ?= $(abspath $(CACHE)/../vkd3d-sid)
GODOT4 ?= $(if $(SKIP_CONFORMANCE),,$(abspath $(SHARED))/godot4/godot)
GODOT4_HOME ?= $(CACHE)/../godot4
test-engines: $(BUILD)/arclight ## load the outputs in a browser, game engines and other tools
	$(if $(GODOT4),GODOT4_HOME=$(abspath $(GODOT4_HOME)) $(GODOT4) --version)
	$(if $(HLSL_JUDGE),VKD3D_HOME=$(VKD3D_HOME) $(HLSL_JUDGE)/vkd3d --version)
	HLSL_JUDGE=$(HLSL_JUDGE) VKD3D_HOME=$(VKD3D_HOME) \
	    GODOT4=$(GODOT4) GODOT4_HOME=$(abspath $(GODOT4_HOME)) $(PYTEST) tests/engines

SANITIZE := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
WITH_ASAN = BUILD=$(BUILD)/asan CC=clang CFLAGS='-O1 -g $(SANITIZE)'
WITH_TSAN = BUILD=$(BUILD)/tsan CC=clang CFLAGS='-O1 -g -fsanitize=thread'
asan-build:
	$(MAKE) $(WITH_ASAN) $(addprefix $(BUILD)/asan/,arclight unit print_shader)
tsan-build:
	$(MAKE) $(WITH_TSAN) $(addprefix $(BUILD)/tsan/,arclight unit)

test-asan: ## run `make test` under AddressSanitizer and UndefinedBehaviorSanitizer
	SANITIZED=1 $(MAKE) $(WITH_ASAN) test

test-tsan: ## run the tests of threaded work under ThreadSanitizer
	SANITIZED=1 SEEDS=10 $(MAKE) $(WITH_TSAN) test-unit test-threaded

test-threaded: $(BUILD)/arclight
	$(PYTEST) -n auto $(call cli_tests,render check atlas animations batches ownership shader_layer suites preview godot_commands)

$(BUILD)/fuzzer: $(call objects,tests/fuzz/fuzz.c) $(LIBRARY_OBJECTS)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBRARY_LIBS)

# Comparison tracing would slow the kernels tenfold, and teaches the fuzzer nothing about them.
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp $(SANITIZE)
FUZZ ?= -seed=1 -runs=10000
fuzz: $(addprefix fuzz-,scene set expression color pattern shader hlsl mat path text font table picture tscn svg) ## fuzz the parsers (FUZZ=-max_total_time=600 for longer)
fuzz-%: fuzzer
	tests/fuzz/run.sh $(BUILD)/fuzz/fuzzer $* $(FUZZ)
fuzzer:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_CFLAGS)' $(BUILD)/fuzz/fuzzer

test-install: ## install the last commit from a clone and from the package, and use it
	tests/support/install.sh

test-release: $(BUILD)/arclight $(BUILD)/libarclight.so.$(VERSION) ## use each release's scenes, goldens and header
	$(PYTEST) tests/releases

# The reference pictures are kept outside the project. A test that needs them fails without them.
SHARED ?= ../shared
CASE_FOLDERS := $(addprefix conformance/,antialias pngsuite ring saber sweep tween) \
    $(addprefix shaders/,generated glsl godot3 godot4) next/godot-scenes \
    next/godot4/shaders/drawn next/godot4/shaders/refused next/hlsl/shaders/cases
JUDGE_GODOT = $(PYTHON) $(SHARED)/godot4/judge
GODOT_SHADERS = $(SHARED)/next/godot4/shaders
HLSL_CASES = $(SHARED)/next/hlsl/shaders/cases
GODOT_CASES = $(SHARED)/next/godot-scenes
shared-cases:
	@test -n '$(SKIP_CONFORMANCE)' || for folder in $(CASE_FOLDERS); do \
	    ls $(SHARED)/$$folder/*.json >/dev/null 2>&1 || { echo "$(SHARED)/$$folder has no cases." \
	        "Name their folder with SHARED=, or skip them with SKIP_CONFORMANCE=1." >&2; exit 1; }; done

test-conformance: $(BUILD)/arclight $(BUILD)/unit shared-cases ## compare with the reference pictures in SHARED
ifdef SKIP_CONFORMANCE
	@echo "The conformance cases are skipped, since SKIP_CONFORMANCE is set."
else
	for isa in $$($(BUILD)/arclight info | sed -n 's/^isa: //p'); do echo "$$isa:"; \
	    $(PYTHON) $(SHARED)/conformance/run $(BUILD)/arclight $(SHARED)/conformance $(SHARED)/shaders \
	        $(GODOT_SHADERS)/drawn $(HLSL_CASES) -- --isa $$isa || exit 1; \
	done
	sh $(SHARED)/godot4/refusals $(BUILD)/arclight $(GODOT_SHADERS)/refused
	$(JUDGE_GODOT) $(BUILD)/arclight $(GODOT_CASES)
	GODOT_EASING=$(SHARED)/design/godot_easing.json $(BUILD)/unit '*godot*'
endif

TIDY_ISA := $(firstword $(ISAS))
TIDY = xargs -r -P "$$(nproc)" -I{} clang-tidy --quiet {} -- $(SOURCE_FLAGS) -fno-caret-diagnostics
tidy_portable = echo $(filter-out src/base/system/windows/%,$(filter %.c,$(1))) | xargs -r -n 1 | \
    $(TIDY) $(TEST_FLAGS) $(CAIRO_CFLAGS) $(call isa_flags,$(TIDY_ISA))

lint: lint-format lint-scripts lint-workflow lint-tidy lint-warnings ## check format, static analysis and compiler warnings

lint-format:
	@clang-format --dry-run -Werror $(C_FILES)

lint-scripts:
	$(PYTHON) -m black -q --check --diff -l 100 tests docs
	$(PYTHON) -m flake8 --max-line-length 100 --extend-ignore E203 --exclude node_modules tests docs
	$(PYTHON) -m mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy $(SCRIPTS)
	shellcheck .ci/run tests/*/*.sh src/*/*.sh docs/*/*.sh src/programs/cli/shell/*.bash
	$(NPM_BIN)/prettier --log-level warn --print-width 100 --check $(WEB_FILES)
	$(NPM_BIN)/eslint --config tests/eslint.config.mjs $(filter %js,$(WEB_FILES))
	$(TSC) $(patsubst %,src/jobs/viewer/%.js,basics viewer changes failures strip report)
	$(TSC) $(patsubst %,src/jobs/viewer/%.js,basics viewer widgets controls scenes preview)
	$(TSC) --module nodenext --typeRoots tests/node_modules/@types --types node $(filter-out %.html,$(NPM_FILES))

lint-tidy: $(EMBEDDED)
	@$(call tidy_portable,$(C_FILES))
	printf '%s\n' src/base/system/windows/*.c | $(TIDY) --target=$(MINGW)
	printf '%s\n' src/shader/machine/machine.simd.c | $(TIDY) --target=wasm32-unknown-emscripten -msimd128 \
	    --sysroot=/usr/share/emscripten/cache/sysroot $(call isa_flags,simd128)

# test-same-pixels uses the same objects.
lint-warnings:
	$(MAKE) BUILD=$(BUILD)/clang CC=clang CFLAGS='-O3 -Werror' objects

format: ## reformat the code
	clang-format -i $(C_FILES)
	$(NPM_BIN)/prettier --log-level warn --print-width 100 --write $(WEB_FILES)
	$(PYTHON) -m black -q -l 100 tests docs

$(BUILD)/peer: tests/bench/peer.c
	$(CC) -O3 $(SOURCE_FLAGS) $(TEST_FLAGS) -o $@ $< -lEGL -lGL -lm

$(BUILD)/cold: $(BUILD)/tests/bench/cold.o $(LIBRARY_OBJECTS)
	$(LINK) -o $@ $^ $(LIBRARY_LIBS)

CAIRO_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags cairo-ft))
$(BUILD)/label_peer: tests/bench/label_peer.c
	$(CC) -O3 $(SOURCE_FLAGS) $(TEST_FLAGS) $(CAIRO_CFLAGS) -o $@ $< -lcairo -lfontconfig -lharfbuzz

bench: $(BUILD)/arclight $(BUILD)/cold $(BUILD)/peer $(BUILD)/label_peer ## measure speed beside the peers (PARTS=... for some)
	BUILD=$(BUILD) SHARED=$(SHARED) DEFAULT_FONT=$(DEFAULT_FONT) $(PYTHON) -B tests/bench/bench.py $(PARTS)

include tests/ports/ports.mk

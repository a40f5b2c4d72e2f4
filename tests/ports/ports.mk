# Testing the builds for other systems. tests.mk includes this.

.PHONY: test-windows test-wasm test-macos lint-workflow

# Each package is unpacked as a user would, and its folder gets an `arclight` that starts it.
WINDOWS_USER := $(abspath $(BUILD))/windows/user
WASM_USER := $(abspath $(BUILD))/wasm/user
WINE = $(CURDIR)/tests/ports/wine.sh $(abspath $(1))
write_script = printf '%s\n' '\#!/bin/sh' '$(2)' > $(1) && chmod +x $(1)

$(WINDOWS_USER)/arclight: windows
	rm -rf $(@D) && unzip -qd $(@D) $(BUILD)/windows/arclight-$(VERSION)-windows.zip
	@$(call write_script,$@,exec $(call WINE,$(BUILD)) $(@D)/arclight-$(VERSION)-windows/arclight.exe "$$@")
	$@ --version

$(WASM_USER)/arclight: wasm
	rm -rf $(@D) && mkdir $(@D) && echo '{}' > $(@D)/package.json
	cd $(@D) && npm install --silent --offline --no-audit --no-fund ../arclight-$(VERSION).tgz
	ln -s node_modules/.bin/arclight $@
	cd $(@D) && npx --offline arclight --version

# Those about files and commands. The others are about pixels, which same_pixels.sh compares.
PORT_TESTS ?= $(call cli_tests,batches check folders godot_commands outputs jpeg_and_webp ownership preview \
    render scene_files shader_references suites)
SHADER_CASES = $(if $(SKIP_CONFORMANCE),,$(sort $(dir $(wildcard $(SHARED)/shaders/*/*.json $(GODOT_SHADERS)/drawn/*.json $(HLSL_CASES)/*.json))))
# usage: $(call test_port,NAME,FOLDER)
define test_port
$(2)/arclight check scenes --recursive --golden golden
PORT=$(1) NATIVE=$(abspath $(BUILD))/arclight BUILD=$(2) $(BARE_PYTEST) -n auto \
    tests/ports/test_both.py tests/ports/test_$(1).py $(PORT_TESTS)
printf '%s\n' $(SHADER_CASES) | xargs -r -n 1 -P "$$(nproc)" $(PYTHON) $(SHARED)/conformance/run $(2)/arclight
$(if $(SKIP_CONFORMANCE),,$(JUDGE_GODOT) $(2)/arclight $(GODOT_CASES))
endef

test-windows: $(BUILD)/arclight $(WINDOWS_USER)/arclight shared-cases ## test the Windows zip under Wine
	$(call test_port,windows,$(WINDOWS_USER))

test-wasm: $(BUILD)/arclight $(WASM_USER)/arclight shared-cases ## test the npm package in Node.js and Chromium
	$(call test_port,wasm,$(WASM_USER))

# Debian has neither zig nor actionlint. One that is not on the PATH comes from conda-forge.
CONDA_zig := zig=0.13.0
CONDA_actionlint := actionlint
tool = $(or $(shell command -v $(1)),$(CACHE)/$(1)/bin/$(1))
$(CACHE)/%/bin/zig $(CACHE)/%/bin/actionlint:
	@command -v micromamba >/dev/null || { echo "Missing: $*. Put it, or micromamba, on the PATH." >&2; exit 1; }
	micromamba create -qy -p $(CACHE)/$* -c conda-forge $(CONDA_$*) >/dev/null

test-macos: $(call tool,zig) ## compile the sources for both kinds of Mac, with zig cc
	MAKE='$(MAKE)' tests/ports/macos.sh $(BUILD) $<

lint-workflow: $(call tool,actionlint)
	$< .github/workflows/*.yml

# For same_pixels.sh, which makes these with the other system's compiler.
ifeq ($(SYSTEM),windows)
$(BUILD)/same_pixels: $(SAME_PIXELS_OBJECTS)
	$(LINK) -o $@.exe $^ $(LIBRARY_LIBS)
	$(call write_script,$@,$(call WINE,$(BUILD)/..) $(abspath $@).exe "$$@" | tr -d "\r")
endif
ifeq ($(SYSTEM),wasm)
$(BUILD)/same_pixels: $(SAME_PIXELS_OBJECTS) $(BUILD)/src/programs/npm/entry.o src/programs/npm/bridge.js
	rm -rf $@.cli && cp -R src/programs/npm/package/cli $@.cli
	$(LINK) -o $@.cli/arclight.js $(filter %.o,$^) $(PROGRAM_LIBS)
	$(call write_script,$@,exec node $(abspath $@).cli/main.js "$$@")
endif

bench: $(if $(filter ports,$(or $(PARTS),ports)),$(WINDOWS_USER)/arclight $(WASM_USER)/arclight)

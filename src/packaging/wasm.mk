# Building the npm package with Emscripten. The same objects are linked twice: as the command line,
# with threads, and as the API, without, so that a page needs no special headers.

CXX := em++
AR := emar
PACKAGE := $(BUILD)/package
PROGRAM = $(PACKAGE)/cli/arclight.js
SYSTEM_SOURCES := $(wildcard src/base/system/wasm/*.c) src/base/system/posix/names.c src/base/system/posix/threads.c
CLI_SOURCES := $(filter-out src/programs/preview/% src/programs/cli/preview.c,$(CLI_SOURCES)) src/programs/npm/entry.c
# Relaxed SIMD would give each CPU its own pixels.
CROSS_FLAGS := -pthread -msimd128 -mnontrapping-fptoint -msign-ext -mbulk-memory
SYSTEM_FLAGS = $(CROSS_FLAGS) -DWITHOUT_PREVIEW
RUNTIME_NOTICES := emscripten
# Its usual clang 14 may move a load that fills a vector behind a store to the same place, which
# misplaces the dial of scenes/hud.json.
export EM_CLANG_ADD_VERSION := 16
include src/packaging/cross.mk

# Debian's Emscripten finds its own modules there.
export NODE_PATH := /usr/share/nodejs

# At a higher level, linking takes six times as long for a tenth less size and no more speed.
LIBRARY_LIBS += -O1
# The stack is THREAD_STACK_SIZE of src/base/system/system.h.
LIBRARY_LIBS += -msimd128 --js-library src/programs/npm/bridge.js -sFILESYSTEM=0 -sTOTAL_STACK=8MB \
    -sINITIAL_MEMORY=32MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sDEFAULT_TO_CXX
PROGRAM_LIBS += -sENVIRONMENT=node -sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sMODULARIZE \
    -sEXPORT_NAME=startArclight -sEXPORTED_FUNCTIONS=_main,_malloc,_os_note_stop \
    -sEXPORTED_RUNTIME_METHODS=ENV -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0 \
    --pre-js src/programs/npm/before_cli.js -Wno-pthreads-mem-growth
$(PROGRAM): src/programs/npm/bridge.js src/programs/npm/before_cli.js

$(PACKAGE)/library.js: THREADS :=
$(PACKAGE)/library.js: $(BUILD)/src/programs/npm/gauge.o src/programs/npm/bridge.js $(BUILD)/library.a $(BUILT)/libraries.a
	@mkdir -p $(@D)
	$(call say,link,$@) $(LINK) -o $@ $(filter %.o %/library.a,$^) $(LIBRARY_LIBS) --no-entry -sENVIRONMENT=web \
	    -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sEXPORTED_FUNCTIONS=_malloc,_free \
	    -sEXPORTED_RUNTIME_METHODS=ccall,UTF8ToString

.SECONDEXPANSION:
# From an archive, the linker takes only what the API calls.
$(BUILD)/library.a: $$(LIBRARY_OBJECTS)
	@rm -f $@ && $(AR) qcs $@ $(LIBRARY_OBJECTS)

package: $(BUILD)/arclight-$(VERSION).tgz

PACKAGE_FILES := $(shell find src/programs/npm/package -type f)
$(BUILD)/arclight-$(VERSION).tgz: $(PROGRAM) $(PACKAGE)/library.js $(PACKAGE_FILES)
	@cp -R src/programs/npm/package/. $(PACKAGE)
	@rm -rf $(PACKAGE)/notices $(PACKAGE)/source $(PACKAGE)/library.d.ts
	$(call add_licences,$(PACKAGE))
	@sed 's/"version": "0.0.0"/"version": "$(VERSION)"/' src/programs/npm/package/package.json > $(PACKAGE)/package.json
	$(call say,npm,$@) cd $(PACKAGE) && npm pack --silent --pack-destination .. >/dev/null

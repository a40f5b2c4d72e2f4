# Building for Windows with mingw-w64: one program that needs no DLL but the system's.

CXX := $(subst gcc,g++,$(CC))
AR := $(MACHINE)-ar
PROGRAM = $(BUILD)/arclight.exe
SYSTEM_SOURCES := $(wildcard src/base/system/windows/*.c)
THREADS :=
# mingw-w64's own printf and strtod are C99's, and round correctly.
CROSS_FLAGS := -D__USE_MINGW_ANSI_STDIO=1
# GCC spills AVX registers as if the stack were aligned for them, which on Windows it is not (GCC
# bug 54412). The assembler makes those moves unaligned.
CROSS_FLAGS += -Wa,-muse-unaligned-vector-move
# Their headers would else expect a DLL.
CROSS_FLAGS += -DUTF8PROC_STATIC -DXML_STATIC
# Its isnan and isfinite convert to float in a branch that is never taken.
SYSTEM_FLAGS = $(CROSS_FLAGS) -Wno-float-conversion
BOOKWORM_PACKAGES := civetweb
RUNTIME_NOTICES := mingw-w64-common gcc-mingw-w64-base
include src/packaging/cross.mk

# The stack is THREAD_STACK_SIZE of src/base/system/system.h.
LIBRARY_LIBS += -static -s -Wl,--gc-sections -Wl,--stack,8388608 -lstdc++ -lpthread -lws2_32 -lbcrypt

ZIP_FOLDER := arclight-$(VERSION)-windows
package: $(BUILD)/$(ZIP_FOLDER).zip

$(BUILD)/$(ZIP_FOLDER).zip: $(PROGRAM) src/packaging/windows.txt
	@rm -rf $@ $(BUILD)/$(ZIP_FOLDER)
	$(call add_licences,$(BUILD)/$(ZIP_FOLDER))
	@cp $(PROGRAM) $(BUILD)/$(ZIP_FOLDER)
	@cp src/packaging/windows.txt $(BUILD)/$(ZIP_FOLDER)/README.txt
	$(call say,zip,$@) cd $(BUILD) && zip -qrX $(@F) $(ZIP_FOLDER)

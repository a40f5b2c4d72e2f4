# Building for Linux, with the system's libraries. The packages are Debian's.

LIBRARIES := libcjson:libcjson-dev stb:libstb-dev libpng:libpng-dev zlib:zlib1g-dev \
    libdeflate:libdeflate-dev libjpeg:libjpeg-dev \
    libwebp:libwebp-dev libwebpdemux:libwebp-dev libwebpmux:libwebp-dev \
    harfbuzz:libharfbuzz-dev fribidi:libfribidi-dev libutf8proc:libutf8proc-dev \
    expat:libexpat1-dev yaml-0.1:libyaml-dev
HEADERS := gif_lib.h:libgif-dev csv.h:libcsv-dev unilbrk.h:libunistring-dev civetweb.h:libcivetweb-dev
COMPILER_PACKAGE := build-essential
FONT_PACKAGE := fonts-dejavu-core
GODOT_FONT_PACKAGE := fonts-open-sans
SETUP_WORKS := On Debian or Ubuntu
include src/packaging/installed.mk

LINKED := $(filter-out stb,$(call first,$(LIBRARIES)))
LIBRARY_LIBS = $(shell $(PKG_CONFIG) --libs $(LINKED)) -lgif -lcsv -lunistring -lm
PROGRAM_LIBS = $(LIBRARY_LIBS) -lcivetweb

OBJCOPY ?= objcopy
shared_library = libarclight.so$(1)
SHARED_FLAGS = -shared -Wl,-soname,$(SONAME) -Wl,--exclude-libs,ALL
HIDE_SYMBOLS = $(OBJCOPY) --localize-hidden
NOTICES ?= $(foreach name,fonts-dejavu-core fonts-open-sans, \
    $(addsuffix :$(name),$(wildcard /usr/share/doc/$(name)/copyright)))

NATIVE = $(addsuffix :$(shell dpkg --print-architecture 2>/dev/null),$(sort $(call second,$(LIBRARIES) $(HEADERS))))

setup: ## install the packages that building and `make test` need (Debian, Ubuntu, Homebrew)
	$(call install_packages,$(COMPILER_PACKAGE) pkg-config $(FONT_PACKAGE) $(GODOT_FONT_PACKAGE) $(NATIVE) $(TEST_PACKAGES))

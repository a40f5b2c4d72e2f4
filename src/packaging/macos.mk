# Building for macOS, with Apple's tools and Homebrew's libraries. Apple's make is GNU make 3.81.

HOMEBREW_PREFIX ?= $(shell brew --prefix 2>/dev/null)
# Homebrew has no stb, so `make setup` fetches the commit that Debian 12 has.
STB ?= $(CACHE)/stb
STB_COMMIT := 8b5f1f3
# Its Open Sans is another version, which would give other pixels. So Debian's very file is
# fetched too, by its hash.
OPEN_SANS := $(CACHE)/open-sans
OPEN_SANS_BLOB := 1a7679e3949fb045f152f456bc4adad31e8b9f55

LIBRARIES := libcjson:cjson libpng:libpng libdeflate:libdeflate libjpeg:jpeg-turbo \
    libwebp:webp libwebpdemux:webp libwebpmux:webp harfbuzz:harfbuzz \
    fribidi:fribidi libutf8proc:utf8proc yaml-0.1:libyaml
HEADERS := gif_lib.h:giflib csv.h:libcsv unilbrk.h:libunistring civetweb.h:civetweb stb_image_write.h:stb
HEADER_FLAGS := -I$(HOMEBREW_PREFIX)/include -I$(STB)
COMPILER_PACKAGE := xcode-select
FONT_PACKAGE := font-dejavu
SYSTEM_FONT := $(HOME)/Library/Fonts/DejaVuSans-Bold.ttf
GODOT_FONT_PACKAGE := open-sans
SYSTEM_GODOT_FONT := $(OPEN_SANS)/OpenSans-Semibold.ttf
SETUP_WORKS := With Homebrew
include src/packaging/installed.mk

LIBRARY_LIBS = $(shell $(PKG_CONFIG) --libs $(call first,$(LIBRARIES))) -L$(HOMEBREW_PREFIX)/lib \
    -lz -lexpat -lgif -lcsv -lunistring -Wl,-rpath,$(HOMEBREW_PREFIX)/lib
PROGRAM_LIBS = $(LIBRARY_LIBS) -lcivetweb

shared_library = libarclight$(1).dylib
SHARED_FLAGS = -dynamiclib -install_name $(LIBDIR)/$(SONAME) -current_version $(VERSION)
# Apple's linker has made them local already.
HIDE_SYMBOLS = true

setup: ## install the packages that building and `make test` need (Debian, Ubuntu, Homebrew)
	brew install pkg-config $(sort $(filter-out stb,$(call second,$(LIBRARIES) $(HEADERS))))
	brew install --cask $(FONT_PACKAGE)
	test -d '$(STB)' || { git clone -q https://github.com/nothings/stb '$(STB)' && \
	    git -C '$(STB)' checkout -q $(STB_COMMIT); }
	test -d '$(OPEN_SANS)' || git clone -q --bare https://github.com/FontFaceKit/open-sans '$(OPEN_SANS)'
	test -s '$(GODOT_FONT)' || git -C '$(OPEN_SANS)' cat-file blob $(OPEN_SANS_BLOB) > '$(GODOT_FONT)'

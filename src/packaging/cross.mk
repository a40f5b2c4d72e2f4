# What the builds for Windows and WebAssembly share: libraries that are built from Debian's source
# packages, and what their licences ask for. The including file sets CROSS_FLAGS and RUNTIME_NOTICES.

SOURCE_PACKAGES += cjson fribidi giflib glslang harfbuzz libcsv libdeflate libpng1.6 libstb libwebp zlib
SOURCES := $(CACHE)/sources
# Another recipe or compiler gets another folder, so checkouts can share the cache.
BUILT := $(CACHE)/$(SYSTEM)-$(firstword $(shell \
    { cat src/packaging/libraries.mk; echo '$(CROSS_FLAGS)$(EM_CLANG_ADD_VERSION)'; $(CC) --version; } | cksum))

LIBRARY_CFLAGS := -isystem $(BUILT)/include
LIBRARY_LIBS := $(BUILT)/libraries.a

packages $(PROGRAM): $(BUILT)/libraries.a

$(BUILT)/libraries.a:
	@mkdir -p $(SOURCES) $(BUILT)
	@flock $(SOURCES) src/packaging/sources.sh $(SOURCES) $(SOURCE_PACKAGES)
	@flock $(BUILT) $(MAKE) -C $(BUILT) -f $(CURDIR)/src/packaging/libraries.mk SYSTEM=$(SYSTEM) \
	    SOURCES=$(SOURCES) CC='$(CC)' CXX='$(CXX)' AR='$(AR)' FLAGS='$(CROSS_FLAGS)'

# FriBidi and libcsv are under the LGPL. Whoever gets a program that holds them must be able to
# link it again with changed ones, so their sources and ours go with it.
LGPL_PACKAGES := fribidi libcsv
COMMON_LICENCES := Apache-2.0 GPL-2 GPL-3 LGPL-2.1

# Fills the folder $(1).
define add_licences
@mkdir -p $(1)/notices $(1)/source
@cp LICENSE $(1)
@cp src/packaging/relinking.txt $(1)/source/README.txt
@cp $(addprefix /usr/share/common-licenses/,$(COMMON_LICENCES)) $(1)/notices
@for name in $(SOURCE_PACKAGES); do cp $(SOURCES)/$$name/debian/copyright $(1)/notices/$$name.txt || exit 1; done
@for name in fonts-dejavu-core spirv-headers $(RUNTIME_NOTICES); do \
    cp /usr/share/doc/$$name/copyright $(1)/notices/$$name.txt || exit 1; done
@cp $(LGPL_PACKAGES:%=$(SOURCES)/%.files/*) $(1)/source
@tar -czf $(1)/source/arclight-$(VERSION).tar.gz --owner=0 --group=0 --sort=name \
    LICENSE Makefile include src $(filter tests/%.mk,$(MAKEFILE_LIST))
endef

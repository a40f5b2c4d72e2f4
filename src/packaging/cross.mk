# What the builds for Windows and WebAssembly share: libraries that are built from Debian's source
# packages, and what their licences ask for. The including file sets CROSS_FLAGS and RUNTIME_NOTICES.

# libraries.mk names the files of these releases' versions. What shapes pixels or output files is
# Debian 12's, as in the Linux build. What decodes users' pictures is Debian 13's, for its fixes.
BOOKWORM_PACKAGES += cjson fribidi giflib harfbuzz libcsv libdeflate libstb libunistring libwebp libyaml utf8proc
TRIXIE_PACKAGES := expat libjpeg-turbo libpng1.6 zlib
SOURCE_PACKAGES := $(BOOKWORM_PACKAGES) $(TRIXIE_PACKAGES)

# Other sources, recipes or compilers get other folders, so checkouts can share the cache.
checksum = $(firstword $(shell { $(1); } | cksum))
SOURCES := $(abspath $(CACHE))/sources-$(call checksum,cat src/packaging/sources.sh; echo $(TRIXIE_PACKAGES))
BUILT := $(CACHE)/$(SYSTEM)-$(call checksum,cat src/packaging/libraries.mk; \
    echo '$(notdir $(SOURCES))$(CROSS_FLAGS)$(EM_CLANG_ADD_VERSION)'; $(CC) --version)

LIBRARY_CFLAGS := -isystem $(BUILT)/include
LIBRARY_LIBS := $(BUILT)/libraries.a

packages $(PROGRAM): $(BUILT)/libraries.a

# `make -n` runs the last line too, and flock would make a file of a folder that is not there.
$(BUILT)/libraries.a:
	+@mkdir -p $(SOURCES) $(BUILT)
	@flock $(SOURCES) src/packaging/sources.sh $(SOURCES) bookworm $(BOOKWORM_PACKAGES)
	@flock $(SOURCES) src/packaging/sources.sh $(SOURCES) trixie $(TRIXIE_PACKAGES)
	@flock $(BUILT) $(MAKE) -C $(BUILT) -f $(CURDIR)/src/packaging/libraries.mk SYSTEM=$(SYSTEM) \
	    SOURCES=$(SOURCES) CC='$(CC)' CXX='$(CXX)' AR='$(AR)' FLAGS='$(CROSS_FLAGS)'

# FriBidi, libcsv and libunistring are under the LGPL. Whoever gets a program that holds them must be able to
# link it again with changed ones, so their sources and ours go with it.
LGPL_PACKAGES := fribidi libcsv libunistring
COMMON_LICENCES := Apache-2.0 GPL-2 GPL-3 LGPL-2.1 LGPL-3

# Fills the folder $(1).
define add_licences
@mkdir -p $(1)/notices $(1)/source
@cp LICENSE $(1)
@cp src/packaging/relinking.txt $(1)/source/README.txt
@cp $(addprefix /usr/share/common-licenses/,$(COMMON_LICENCES)) $(1)/notices
@for name in $(SOURCE_PACKAGES); do cp $(SOURCES)/$$name/debian/copyright $(1)/notices/$$name.txt || exit 1; done
@for name in $(SOURCE_PACKAGES); do head -n 1 $(SOURCES)/$$name/debian/changelog | cut -d ' ' -f 1,2; \
    done | sort > $(1)/notices/versions.txt
@for name in fonts-dejavu-core fonts-open-sans $(RUNTIME_NOTICES); do \
    cp /usr/share/doc/$$name/copyright $(1)/notices/$$name.txt || exit 1; done
@cp $(LGPL_PACKAGES:%=$(SOURCES)/%.files/*) $(1)/source
@tar -czf $(1)/source/arclight-$(VERSION).tar.gz --owner=0 --group=0 --sort=name \
    LICENSE Makefile include src $(filter tests/%.mk,$(MAKEFILE_LIST))
endef

# Builds the libraries of a cross build into include/ and libraries.a. cross.mk runs this in a folder
# of the cache, and gives it SYSTEM, SOURCES (what sources.sh fetched), CC, CXX, AR and FLAGS.

in = $(patsubst $(SOURCES)/%,%,$(wildcard $(addprefix $(SOURCES)/$(1)/,$(2))))

FILES := $(call in,cjson,cJSON.c) $(call in,libcsv,libcsv.c) $(call in,fribidi,lib/*.c) \
    $(call in,zlib,adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c) \
    $(call in,libpng1.6,png.c pngerror.c pngget.c pngmem.c pngread.c pngrio.c pngrtran.c pngrutil.c \
        pngset.c pngtrans.c pngwio.c pngwrite.c pngwtran.c pngwutil.c) \
    $(call in,libdeflate,lib/*.c lib/x86/*.c) \
    $(call in,libwebp,sharpyuv/*.c src/dec/*.c src/demux/*.c src/dsp/*.c src/enc/*.c src/mux/mux*.c \
        src/utils/*.c) \
    $(call in,libjpeg-turbo,jaricom.c jcomapi.c jdapimin.c jdapistd.c jdarith.c jdatasrc.c jdcoefct.c \
        jdcolor.c jddctmgr.c jdhuff.c jdicc.c jdinput.c jdmainct.c jdmarker.c jdmaster.c jdmerge.c \
        jdphuff.c jdpostct.c jdsample.c jerror.c jidct*.c jmemmgr.c jmemnobs.c jquant*.c jsimd_none.c \
        jutils.c) \
    $(call in,giflib,egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c) \
    $(call in,harfbuzz,src/harfbuzz.cc) $(call in,utf8proc,utf8proc.c) \
    $(call in,libyaml,src/api.c src/parser.c src/reader.c src/scanner.c) \
    $(call in,libunistring,lib/unilbrk/lbrktables.c lib/unilbrk/u32-possible-linebreaks.c) \
    $(call in,expat,expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c expat/lib/xcs.c \
        $(if $(findstring mingw,$(CC)),expat/lib/random_rand_s.c))
HEADERS := $(call in,cjson,cJSON.h) $(call in,libcsv,csv.h) $(call in,fribidi,lib/fribidi*.h) \
    $(call in,zlib,zlib.h zconf.h) $(call in,libpng1.6,png.h pngconf.h) \
    $(call in,libjpeg-turbo,jerror.h jmorecfg.h jpeglib.h) \
    $(call in,expat,expat/lib/expat.h expat/lib/expat_external.h) \
    $(call in,libdeflate,libdeflate.h) $(call in,libwebp,src/webp) $(call in,giflib,gif_lib.h) $(call in,libyaml,include/yaml.h) \
    $(call in,harfbuzz,src/hb*.h) $(call in,utf8proc,utf8proc.h) $(call in,libstb,stb_image_write.h stb_rect_pack.h)

ifeq ($(SYSTEM),windows)
FILES += $(call in,civetweb,src/civetweb.c)
HEADERS += $(call in,civetweb,include/civetweb.h)
else
objects/harfbuzz/%.o: OWN_FLAGS += -DHAVE_PTHREAD
endif

objects/civetweb/%.o: OWN_FLAGS += -DNO_SSL -DNO_CGI -DNO_FILES
# Its source of entropy is never asked, since picture/svg/xml.c gives the salt.
objects/expat/%.o: OWN_FLAGS += -DXML_DTD -DXML_NS -DXML_GE=1 -DXML_CONTEXT_BYTES=1024 -DBYTEORDER=1234 -DXML_POOR_ENTROPY
objects/fribidi/%.o: OWN_FLAGS += -I$(SOURCES)/fribidi/lib -DHAVE_STDLIB_H -DHAVE_STRING_H -DHAVE_STRINGIZE -DSTDC_HEADERS
objects/harfbuzz/%.o: OWN_FLAGS += -DHB_NO_OPEN -DHB_NO_MMAP
objects/libjpeg-turbo/%.o: OWN_FLAGS += -DNO_GETENV -DNO_PUTENV
objects/libunistring/%.o: OWN_FLAGS += -I$(SOURCES)/libunistring/lib
objects/libyaml/%.o: OWN_FLAGS += -DYAML_DECLARE_STATIC -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 \
    -DYAML_VERSION_PATCH=5 '-DYAML_VERSION_STRING="0.2.5"'
objects/libwebp/%.o: OWN_FLAGS += -I$(SOURCES)/libwebp

libraries.a: $(FILES:%=objects/%.o)
	$(AR) qcs $@.new $^ && mv $@.new $@

# Text and pictures reach pixels through these libraries, so they get no fused multiply-adds either.
COMMON = $(FLAGS) -ffp-contract=off -ffunction-sections -fdata-sections -DNDEBUG -w -Iinclude $(OWN_FLAGS)

objects/%.c.o: $(SOURCES)/%.c | include
	@mkdir -p $(@D) && echo "cc   $*.c"
	$(CC) -O2 $(COMMON) -c -o $@ $<

# HarfBuzz runs once for a line of text, so its size counts for more than its speed. Emscripten would
# take that to mean no inlining at all.
objects/%.cc.o: $(SOURCES)/%.cc | include
	@mkdir -p $(@D) && echo "c++  $*.cc"
	$(CXX) -Os -finline-functions -std=c++17 -fno-exceptions -fno-rtti $(COMMON) -c -o $@ $<

# The settings of FriBidi, libjpeg and libunistring are the same on every system.
# These come from the packages that `make setup` installs.
include:
	rm -rf $@.new && mkdir -p $@.new
	cp -R $(addprefix $(SOURCES)/,$(HEADERS)) /usr/include/fribidi/fribidi-config.h $@.new
	cp /usr/include/$$(gcc -print-multiarch)/jconfig.h $@.new
	sed 's/@INLINE@/inline/; s/@SIZE_T@/__SIZEOF_SIZE_T__/; s/@THREAD_LOCAL@//; /#cmakedefine/d' \
	    $(SOURCES)/libjpeg-turbo/jconfigint.h.in > $@.new/jconfigint.h
	cp $(SOURCES)/libjpeg-turbo/jversion.h.in $@.new/jversion.h
	cp -R $(addprefix /usr/include/,unilbrk.h unitypes.h unistring) $@.new
	echo '#include <stdint.h>' > $@.new/unistring/stdint.h
	touch $@.new/config.h $@.new/expat_config.h
	cp $(SOURCES)/libpng1.6/scripts/pnglibconf.h.prebuilt $@.new/pnglibconf.h
	mv $@.new $@

.DELETE_ON_ERROR:
.SILENT:

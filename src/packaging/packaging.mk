# The libraries, installing and packaging. The top Makefile includes this.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
SHARED_LIBRARY := $(call shared_library,.$(VERSION))
SONAME := $(call shared_library,.$(firstword $(subst ., ,$(VERSION))))
LINK_NAME := $(call shared_library,)

.PHONY: libraries install uninstall dist deb

libraries: $(BUILD)/libarclight.a $(BUILD)/$(SHARED_LIBRARY) ## build the static and shared library

# One object, so that all but the arc_ symbols can be made local.
$(BUILD)/libarclight.a: $(LIBRARY_OBJECTS)
	$(call say,link,$@) $(CC) -r -nostdlib -o $(BUILD)/arclight.o $^
	@$(HIDE_SYMBOLS) $(BUILD)/arclight.o
	@rm -f $@ && $(AR) rcs $@ $(BUILD)/arclight.o

$(BUILD)/$(SHARED_LIBRARY): $(LIBRARY_OBJECTS)
	$(call say,link,$@) $(LINK) $(SHARED_FLAGS) -o $@ $^ $(LIBRARY_LIBS)

$(BUILD)/scene.schema.json: $(BUILD)/arclight
	$(BUILD)/arclight schema > $@

$(BUILD)/arclight.1: $(BUILD)/arclight docs/tools/manual.sh
	docs/tools/manual.sh $(BUILD)/arclight man > $@

# NOTICES are those of what is linked or compiled in, as FILE:NAME.
NOTICE_FOLDER := share/doc/arclight/notices

# SOURCE:TARGET, under the prefix and under LIBDIR.
PREFIX_FILES := $(BUILD)/arclight:bin/arclight include/arclight.h:include/arclight.h \
    $(BUILD)/scene.schema.json:share/arclight/scene.schema.json \
    $(BUILD)/arclight.1:share/man/man1/arclight.1 LICENSE:share/doc/arclight/copyright \
    $(subst :,:$(NOTICE_FOLDER)/,$(NOTICES)) \
    $(foreach name,ArclightGauge.cs ArclightWipe.shader pixi_gauge.js wipe.frag,docs/examples/$(name):share/arclight/$(name)) \
    src/programs/cli/shell/arclight.bash:share/bash-completion/completions/arclight \
    src/programs/cli/shell/arclight.zsh:share/zsh/site-functions/_arclight
LIBDIR_FILES := $(foreach name,libarclight.a $(SHARED_LIBRARY),$(BUILD)/$(name):$(name))
install_files = for pair in $(1); do target="$(DESTDIR)$(2)/$${pair\#*:}"; \
    install -d "$${target%/*}" && install -m 644 "$${pair%:*}" "$$target" || exit 1; done

install: $(call first,$(PREFIX_FILES) $(LIBDIR_FILES)) ## install under PREFIX (DESTDIR works too)
	$(call install_files,$(PREFIX_FILES),$(PREFIX))
	$(call install_files,$(LIBDIR_FILES),$(LIBDIR))
	$(if $(strip $(NOTICES)),,@echo "No licence notices were found to install: see docs/install.md" >&2)
	chmod 755 "$(DESTDIR)$(PREFIX)/bin/arclight"
	ln -sf $(SHARED_LIBRARY) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/$(LINK_NAME)"
	install -d "$(DESTDIR)$(LIBDIR)/pkgconfig"
	printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' '' 'Name: arclight' \
	    'Description: CPU renderer for game gauges and lightsabers' 'Version: $(VERSION)' \
	    'Cflags: -I$${prefix}/include' 'Libs: -L$${libdir} -larclight' \
	    'Libs.private: $(LIBRARY_LIBS) -pthread' > "$(DESTDIR)$(LIBDIR)/pkgconfig/arclight.pc"

uninstall: ## remove what `make install` put there
	rm -f $(foreach name,$(call second,$(PREFIX_FILES)),"$(DESTDIR)$(PREFIX)/$(name)") \
	    $(foreach name,$(call second,$(LIBDIR_FILES)) $(SONAME) $(LINK_NAME) pkgconfig/arclight.pc,"$(DESTDIR)$(LIBDIR)/$(name)")
	-rmdir $(foreach name,share/arclight $(NOTICE_FOLDER) share/doc/arclight,"$(DESTDIR)$(PREFIX)/$(name)")

dist: ## make a source tarball of the last commit, in build/
	@mkdir -p $(BUILD)
	git archive --prefix=arclight-$(VERSION)/ -o $(BUILD)/arclight-$(VERSION).tar.gz HEAD

DEB := $(BUILD)/deb
MAINTAINER ?= The arclight authors <arclight@localhost>
deb: packages ## make a Debian package, in build/
	rm -rf $(DEB)
	umask 022 && $(MAKE) install DESTDIR=$(DEB)/root PREFIX=/usr LIBDIR=/usr/lib
	mv $(DEB)/root/usr/share/zsh/site-functions $(DEB)/root/usr/share/zsh/vendor-completions
	gzip -9n $(DEB)/root/usr/share/man/man1/arclight.1
	install -d $(DEB)/root/DEBIAN $(DEB)/debian && touch $(DEB)/debian/control
	echo 'activate-noawait ldconfig' > $(DEB)/root/DEBIAN/triggers
	cd $(DEB) && depends=$$(dpkg-shlibdeps -O root/usr/bin/arclight root/usr/lib/$(SHARED_LIBRARY)) && \
	    printf '%s\n' 'Package: arclight' 'Version: $(VERSION)' 'Section: graphics' 'Priority: optional' \
	    "Architecture: $$(dpkg --print-architecture)" 'Maintainer: $(MAINTAINER)' "Depends: $${depends#*=}" \
	    'Recommends: xdg-utils' \
	    'Description: CPU renderer for game gauges and lightsabers' > root/DEBIAN/control
	dpkg-deb --root-owner-group --build $(DEB)/root $(BUILD)

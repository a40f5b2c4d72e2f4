# Finding libraries that are installed, for linux.mk and macos.mk. They set these lists:
#   LIBRARIES   MODULE:PACKAGE, for each library that pkg-config knows
#   HEADERS     HEADER:PACKAGE, for the others

# Asked on first use, so that `make setup demo` sees what it has just installed.
LIBRARY_CFLAGS = $(or $(FOUND_CFLAGS),$(eval FOUND_CFLAGS := $(patsubst -I%,-isystem %,$(HEADER_FLAGS) \
    $(shell $(PKG_CONFIG) --cflags $(call first,$(LIBRARIES)))))$(FOUND_CFLAGS))

packages: $(filter setup%,$(MAKECMDGOALS))
	@missing=; command -v $(firstword $(PKG_CONFIG)) >/dev/null || missing=" pkg-config"; \
	command -v $(firstword $(CC)) >/dev/null || missing="$$missing $(COMPILER_PACKAGE)"; \
	for pair in $(LIBRARIES); do \
	    $(PKG_CONFIG) --exists $${pair%:*} 2>/dev/null || missing="$$missing $${pair#*:}"; \
	done; \
	for pair in $(HEADERS); do \
	    echo "#include <$${pair%:*}>" | $(CC) $(CPPFLAGS) $(HEADER_FLAGS) -x c -E - >/dev/null 2>&1 || \
	        missing="$$missing $${pair#*:}"; \
	done; \
	test -f '$(DEFAULT_FONT)' || missing="$$missing $(FONT_PACKAGE)"; \
	test -f '$(GODOT_FONT)' || missing="$$missing $(GODOT_FONT_PACKAGE)"; \
	test -z "$$missing" || { echo "Missing:$$missing. $(SETUP_WORKS), run: make setup" >&2; exit 1; }

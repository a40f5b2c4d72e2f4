# Building for other systems, on Debian 12. Each runs make again with that system's compiler.

MINGW := x86_64-w64-mingw32
# HarfBuzz needs std::mutex, which only the "posix" variant of this GCC has.
FOR_WINDOWS = BUILD=$(BUILD)/windows CC=$(MINGW)-gcc-posix
FOR_WASM = BUILD=$(BUILD)/wasm CC=emcc
PORT_PACKAGES = dpkg-dev debian-archive-keyring python3 zip g++-mingw-w64-x86-64-posix emscripten \
    clang-16 $(if $(shell command -v npm),,npm)

.PHONY: setup-ports windows wasm package

setup-ports: setup ## install the packages that `make windows` and `make wasm` need
	$(call install_packages,$(PORT_PACKAGES))

need = @command -v $(1) >/dev/null || { echo "Missing: $(1). On Debian 12, run: make setup-ports" >&2; exit 1; }

windows: $(filter setup-ports,$(MAKECMDGOALS)) ## build build/windows/arclight.exe, and a zip of it
	$(call need,$(MINGW)-g++-posix)
	@$(MAKE) $(FOR_WINDOWS) package

wasm: $(filter setup-ports,$(MAKECMDGOALS)) ## build the npm package, in build/wasm/
	$(call need,emcc)
	$(call need,clang-16)
	@$(MAKE) $(FOR_WASM) package

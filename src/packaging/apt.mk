# Installing Debian's packages.

SUDO = $(if $(filter 0,$(shell id -u)),,sudo)
APT = $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get

# Installs those of the packages in $(1) that are not there yet.
define install_packages
@command -v apt-get >/dev/null || { echo "This needs apt-get. Install the equivalents of: $(1)" >&2; exit 1; }
@missing=$$(for name in $(1); do \
    dpkg-query -W -f '$${Status}\n' $$name 2>/dev/null | grep -q 'ok installed' || echo $$name; done); \
test -z "$$missing" || { $(APT) update && $(APT) install -y --no-install-recommends $$missing; }
endef

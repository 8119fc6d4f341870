# Building the files of a release, and installing them as users will. The Makefile includes this.

# An environment without glyphalign, so that nothing here can lean on the checkout.
TOOLS := .venv-wheels
# These come from conda-forge, unless you name your own.
CHECK_PYTHONS ?= $(TOOLS)/conda/python-3.10/bin/python $(TOOLS)/conda/python-3.14/bin/python
EMULATED_PYTHON ?= $(TOOLS)/conda/emulated/bin/python
ACTIONLINT ?= $(TOOLS)/conda/actionlint/bin/actionlint
# zig links against an old glibc, so that the wheel runs on older systems than the one that built it.
MANYLINUX := $(if $(filter Linux,$(shell uname)),--zig --compatibility manylinux2014)

.PHONY: wheels sdists-and-plugins check-wheels notices check-notices

wheels: check-notices sdists-and-plugins
	PATH="$(CURDIR)/$(TOOLS)/bin:$$PATH" maturin build --release --locked $(MANYLINUX) --out dist

sdists-and-plugins: $(TOOLS)/tools.stamp
	rm -f dist/glyphalign*.whl dist/glyphalign*.tar.gz
	$(TOOLS)/bin/maturin sdist --out dist
	for plugin in $(PLUGINS); do $(TOOLS)/bin/python -m build --quiet --outdir dist $$plugin || exit; done

check-wheels: wheels $(filter $(TOOLS)/%,$(CHECK_PYTHONS) $(EMULATED_PYTHON) $(ACTIONLINT))
	@$(call debian_or,qemu-user,true)
	$(ACTIONLINT) .github/workflows/*.yml
	$(TOOLS)/bin/pytest --confcutdir=tests/wheels tests/wheels $(CHECK_PYTHONS:%=--python=%) \
		--emulated-python=$(EMULATED_PYTHON)

notices:
	text=$$($(PYTHON) packaging/notices.py) && printf '%s\n' "$$text" > THIRD-PARTY-NOTICES.txt

check-notices:
	@$(PYTHON) packaging/notices.py | diff THIRD-PARTY-NOTICES.txt - || \
		{ echo 'The linked crates have changed: run `make notices`.'; exit 1; }

$(TOOLS)/tools.stamp: pyproject.toml
	test -x $(TOOLS)/bin/python || $(PYTHON) -m venv $(TOOLS)
	$(TOOLS)/bin/python -m pip install -q 'pip>=25.1'
	$(TOOLS)/bin/python -m pip install -q --group wheels
	touch $@

$(TOOLS)/conda/python-%/bin/python:
	micromamba create -q -y -p $(CURDIR)/$(TOOLS)/conda/python-$* -c conda-forge python=$*

# Its NumPy is older than 2.4, which needs SSE4.2, and has no OpenBLAS, which OPENBLAS_CORETYPE can tie to
# instructions that the emulated processor lacks.
$(TOOLS)/conda/emulated/bin/python:
	micromamba create -q -y -p $(CURDIR)/$(TOOLS)/conda/emulated -c conda-forge \
		python=3.10 'numpy<2.4' 'libblas=*=*netlib'

$(TOOLS)/conda/actionlint/bin/actionlint:
	micromamba create -q -y -p $(CURDIR)/$(TOOLS)/conda/actionlint -c conda-forge actionlint

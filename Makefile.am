# Each folder lists its own files in a Local.am.
AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(srcdir)/tests $(DEPS_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	$(LTO_CFLAGS)
AM_LDFLAGS = $(NO_LTO_LDFLAGS)
ARFLAGS = cr

noinst_LIBRARIES = libtftail.a
libtftail_a_SOURCES =
bin_PROGRAMS =
dist_man5_MANS = man/tftail.5
doc_DATA = docs/jobs.md docs/reading.md docs/rules.md
EXTRA_DIST = CHANGELOG.md LICENSE bootstrap docs examples packaging tools
CLEANFILES =

# Themes and record formats are compiled in, as rules are, so that one file runs from anywhere.
assets =
nodist_libtftail_a_SOURCES = src/base/embedded.c
EXTRA_DIST += build-aux/embed.sh $(assets)
CLEANFILES += src/base/embedded.c
src/base/embedded.c: build-aux/embed.sh $(assets) Makefile
	$(AM_V_GEN)$(MKDIR_P) src/base && \
	$(SHELL) $(srcdir)/build-aux/embed.sh $(srcdir) $(assets) >$@.new && mv $@.new $@

# Every test speaks TAP: NAME_test is a cmocka program, NAME_test.py drives the real binary.
check_PROGRAMS =
check_LIBRARIES = libsupport.a
libsupport_a_SOURCES =
LDADD = libsupport.a libtftail.a $(DEPS_LIBS) $(CMOCKA_LIBS)
script_tests =
TESTS = $(check_PROGRAMS) $(script_tests)
EXTRA_DIST += $(script_tests) tests/support/tap.py
TEST_EXTENSIONS = .py
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
PY_LOG_DRIVER = $(LOG_DRIVER)
PY_LOG_COMPILER = $(PYTHON) -B $(srcdir)/tests/support/tap.py
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=TAP TFTAIL='$(abs_builddir)/tftail' \
	TFTAIL_SOURCE='$(abs_srcdir)' TFTAIL_BUILD='$(abs_builddir)';

# The tests in which threads run, for a build with -fsanitize=thread.
threaded_tests = tests/unit/properties_test tests/unit/pieces_test tests/unit/supply_test \
	tests/screen/nvml_test tests/screen/pty_test.py tests/process/job_test.py
.PHONY: check-threads
check-threads:
	$(MAKE) $(AM_MAKEFLAGS) check TESTS='$(threaded_tests)'

# apropos reads an index, which nothing else updates under a user's prefix.
index_manual = if test -z '$(DESTDIR)' && command -v mandb >/dev/null; then \
	mandb -q '$(mandir)' || :; fi
install-data-hook:
	@$(index_manual)
uninstall-hook:
	@$(index_manual)
distuninstallcheck_listfiles = find . -type f ! -name index.db ! -name CACHEDIR.TAG

# Its logs, 4.7 GiB of them, are kept in BENCH_FOLDER for the next time. REAL_LOGS names a folder
# of real ones, and BENCH_FLAGS are tools/bench.py's.
BENCH_FOLDER = bench-logs
.PHONY: bench
bench: tftail
	$(PYTHON) -B $(srcdir)/tools/bench.py ./tftail $(BENCH_FOLDER) $(BENCH_FLAGS) \
		$$(test -z '$(REAL_LOGS)' || echo --real) $(REAL_LOGS)

include src/base/Local.am
include src/rules/Local.am
include src/scan/Local.am
include src/index/Local.am
include src/errors/Local.am
include src/metrics/Local.am
include src/facts/Local.am
include src/verdict/Local.am
include src/host/Local.am
include src/analysis/Local.am
include src/view/Local.am
include src/report/Local.am
include src/recorder/Local.am
include src/records/Local.am
include src/scalars/Local.am
include src/input/Local.am
include src/ui/Local.am
include src/app/Local.am
include themes/Local.am
include tests/unit/Local.am
include tests/input/Local.am
include tests/screen/Local.am
include tests/process/Local.am
include tests/limits/Local.am
include tests/fuzz/Local.am

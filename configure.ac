AC_INIT([tftail], [1.1.0])
AC_CONFIG_SRCDIR([src/base/span.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Wno-override])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
AC_PATH_PROG([PYTHON], [python3], [python3])
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing: install pkg-config])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing: install pkg-config])])

# TFTAIL_NEED(library, least version, Debian package, Fedora package, conda-forge package)
modules=
missing=
AC_DEFUN([TFTAIL_NEED], [
AC_MSG_CHECKING([for $1 >= $2])
found=$($PKG_CONFIG --modversion $1 2>/dev/null) || found=none
AC_MSG_RESULT([$found])
PKG_CHECK_EXISTS([$1 >= $2], [modules="$modules $1"], [missing="$missing
  $1 $2 or later (found $found): install $3 (Debian), $4 (Fedora) or $5 (conda-forge)"])
])
# docs/install.md says what sets each version.
TFTAIL_NEED([ncursesw], [6.1], [libncurses-dev], [ncurses-devel], [ncurses])
TFTAIL_NEED([libpcre2-8], [10.30], [libpcre2-dev], [pcre2-devel], [pcre2])
TFTAIL_NEED([libuv], [1.34], [libuv1-dev], [libuv-devel], [libuv])
TFTAIL_NEED([yaml-0.1], [0.1.4], [libyaml-dev], [libyaml-devel], [yaml])
TFTAIL_NEED([jansson], [2.13], [libjansson-dev], [jansson-devel], [jansson])
TFTAIL_NEED([zlib], [1.2.6], [zlib1g-dev], [zlib-devel], [zlib])

# TFTAIL_WANT(library, least version, the three packages, format, macro)
AC_DEFUN([TFTAIL_WANT], [
AC_ARG_WITH([$6], [AS_HELP_STRING([--without-$6], [do not read $6 logs])],
	[], [PKG_CHECK_EXISTS([$1 >= $2], [with_$6=yes],
		[AC_MSG_WARN([$6 logs need $1 $2 or later: $3 (Debian), $4 (Fedora) or $5 (conda-forge)])])])
AS_IF([test "$with_$6" = yes], [
	TFTAIL_NEED([$1], [$2], [$3], [$4], [$5])
	AC_DEFINE([$7], [1], [Whether $6 logs can be read.])
])
])
TFTAIL_WANT([liblzma], [5.0], [liblzma-dev], [xz-devel], [liblzma-devel], [xz], [HAVE_LIBLZMA])
TFTAIL_WANT([libzstd], [1.3.3], [libzstd-dev], [libzstd-devel], [zstd], [zstd], [HAVE_LIBZSTD])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([missing libraries:$missing])])
PKG_CHECK_MODULES([DEPS], [$modules])

# bzip2 comes with no file for pkg-config. Its names begin with BZ2_ from version 1.0.
AC_ARG_WITH([bzip2], [AS_HELP_STRING([--without-bzip2], [do not read bzip2 logs])])
AS_IF([test "$with_bzip2" != no], [
	other_cppflags=$CPPFLAGS other_libs=$LIBS
	CPPFLAGS="$DEPS_CFLAGS $CPPFLAGS" LIBS="$DEPS_LIBS -lbz2 $LIBS"
	advice='libbz2 1.0 or later: libbz2-dev (Debian), bzip2-devel (Fedora) or bzip2 (conda-forge)'
	AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <bzlib.h>]], [[return !BZ2_bzlibVersion();]])],
		[bzip2_libs=-lbz2; AC_DEFINE([HAVE_LIBBZ2], [1], [Whether bzip2 logs can be read.])],
		[AS_IF([test "$with_bzip2" = yes],
			[AC_MSG_ERROR([bzip2 logs need $advice])], [AC_MSG_WARN([bzip2 logs need $advice])])])
	CPPFLAGS=$other_cppflags LIBS=$other_libs
	DEPS_LIBS="$DEPS_LIBS $bzip2_libs"
])

AC_ARG_ENABLE([standalone],
	[AS_HELP_STRING([--enable-standalone],
		[link every library but libc statically, so that the one file can be copied])])
AS_IF([test "$enable_standalone" = yes], [
	PKG_CHECK_EXISTS([libuv-static], [modules=$(echo "$modules " | sed 's/libuv /libuv-static /')])
	DEPS_LIBS=
	for flag in $($PKG_CONFIG --static --libs $modules) $bzip2_libs; do
		AS_CASE([$flag],
			[-lm | -ldl | -lrt | -lpthread], [],
			[-l*], [flag="-Wl,-Bstatic $flag -Wl,-Bdynamic"])
		DEPS_LIBS="$DEPS_LIBS $flag"
	done
	other_libs=$LIBS
	LIBS="$DEPS_LIBS $LIBS"
	AC_LINK_IFELSE([AC_LANG_PROGRAM], [LIBS=$other_libs],
		[AC_MSG_ERROR([a static library is missing; config.log names it])])
])

AC_ARG_ENABLE([fuzzers],
	[AS_HELP_STRING([--enable-fuzzers], [instrument the build for make fuzz; needs clang])])
AS_IF([test "$enable_fuzzers" = yes],
	[CFLAGS="$CFLAGS -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"])

LIBS="$LIBS -lm"
AC_SEARCH_LIBS([dlopen], [dl])

# Binding symbols lazily would page every library's tables into the recorder.
AC_MSG_CHECKING([whether the linker takes -z now])
other_ldflags=$LDFLAGS
LDFLAGS="$LDFLAGS -Wl,-z,now"
AC_LINK_IFELSE([AC_LANG_PROGRAM],
	[AC_MSG_RESULT([yes]); AC_SUBST([BIND_NOW_LDFLAGS], [-Wl,-z,now])], [AC_MSG_RESULT([no])])
LDFLAGS=$other_ldflags

# Each message passes through a dozen modules, whose calls are worth inlining. The objects keep their
# plain code too, which the tests link in a moment.
AC_ARG_ENABLE([lto], [AS_HELP_STRING([--disable-lto], [do not optimise across files])])
AS_IF([test "$enable_lto" != no], [
	AC_MSG_CHECKING([whether $CC optimises across files])
	other_cflags=$CFLAGS
	CFLAGS="$CFLAGS -Werror -flto=auto -ffat-lto-objects"
	AC_LINK_IFELSE([AC_LANG_PROGRAM], [AC_MSG_RESULT([yes])
		AC_SUBST([LTO_CFLAGS], ["-flto=auto -ffat-lto-objects"])
		AC_SUBST([NO_LTO_LDFLAGS], [-fno-lto])], [AC_MSG_RESULT([no])])
	CFLAGS=$other_cflags
])

# The iconv.h that comes with the libraries, as conda's does, may not be libc's.
other_cppflags=$CPPFLAGS
CPPFLAGS="$DEPS_CFLAGS $CPPFLAGS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <iconv.h>]], [[return !iconv_open("", "");]])],
	[], [DEPS_LIBS="$DEPS_LIBS -liconv"])
CPPFLAGS=$other_cppflags

PKG_CHECK_MODULES([CMOCKA], [cmocka >= 1.1.4], [have_cmocka=yes], [have_cmocka=no
	AC_MSG_WARN([make check needs cmocka 1.1.4 or later: libcmocka-dev (Debian), libcmocka-devel (Fedora) or cmocka (conda-forge)])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

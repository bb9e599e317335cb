#!/bin/sh
# embed.sh ROOT FILE...: write C that holds the files, for base/assets.h.
set -eu
cd "$1"
shift

echo '#include "base/assets.h"'
number=0
for file; do
	echo "static const unsigned char file${number}[] = {"
	od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
	echo '0 };'
	number=$((number + 1))
done

echo 'const struct asset assets[] = {'
number=0
for file; do
	echo "{ \"${file#src/}\", { (const char *)file$number, sizeof(file$number) - 1 } },"
	number=$((number + 1))
done
echo '{ 0 } };'

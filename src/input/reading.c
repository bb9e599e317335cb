#include "input/reading.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/paths.h"
#include "input/decoder.h"

static int check_encoding(const char *encoding, struct problem *problem)
{
	/* To iconv, no name means the locale's, and a slash begins options. */
	struct decoder *decoder = *encoding && !strchr(encoding, '/')
	                                  ? decoder_for_encoding(encoding, (struct store){ 0 })
	                                  : NULL;

	if (!decoder)
		return problem_set(problem, "no encoding is called \"%s\"; iconv -l lists them",
		                   encoding);
	decoder_free(decoder);
	return 0;
}

int reading_load(struct reading *reading, const char *encoding, struct problem *problem)
{
	int result = encoding ? check_encoding(encoding, problem) : 0;
	char *path = paths_config("records.yaml");

	reading->encoding = result ? NULL : encoding;
	if (path && !access(path, F_OK) &&
	    record_formats_add_file(&reading->formats, path, problem)) {
		record_formats_free(&reading->formats);
		result = -1;
	}
	free(path);
	return record_formats_add_shipped(&reading->formats, problem) ? -1 : result;
}

void reading_unload(struct reading *reading)
{
	record_formats_free(&reading->formats);
}

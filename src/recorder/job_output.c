#include "recorder/job_output.h"

#include <fcntl.h>
#include <zlib.h>

#include "base/io.h"

#define SAMPLE 4096

static uint32_t checksum(const struct job_output *output, int fd)
{
	char bytes[2 * SAMPLE];
	size_t size = LESSER(output->end - output->start, SAMPLE);
	size_t first = io_sample(fd, bytes, size, output->start).len;
	size_t last = io_sample(fd, bytes + first, size, output->end - size).len;

	return (uint32_t)crc32(0, (const Bytef *)bytes, (uInt)(first + last));
}

void job_output_end(struct job_output *output, int fd)
{
	struct stat status;

	if (output->place != OUTPUT_IN_FILE || fstat(fd, &status))
		return;
	output->end = GREATER((uint64_t)status.st_size, output->start);
	output->checksum = checksum(output, fd);
}

bool job_output_is_intact(const struct job_output *output)
{
	int fd = open(output->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	struct stat status;
	bool intact = fd >= 0 && !fstat(fd, &status) && S_ISREG(status.st_mode) &&
	              (output->end == OUTPUT_UNENDED || checksum(output, fd) == output->checksum);

	io_close(&fd);
	return intact;
}

uint64_t job_output_size(const struct job_output *output)
{
	struct stat status;

	if (output->place != OUTPUT_IN_FILE || stat(output->path, &status))
		return 0;

	uint64_t end = LESSER((uint64_t)status.st_size, output->end);

	return end - LESSER(output->start, end);
}

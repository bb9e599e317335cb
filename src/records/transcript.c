#include "records/transcript.h"

#include "base/split.h"

#define DEPTH_MAX 3             /* a logger's records, in Docker's, in CloudWatch's */
#define PREFIXED_MAX (64 << 20) /* or a record of nothing but newlines would grow 200-fold */
#define OPEN_LINE_MAX (1 << 20)

static bool add_json_line(struct transcript *transcript, struct span prefix, struct span line);

/* ---- Lines ---- */

/* A carriage return goes back over the prefix too, so each frame of a bar needs its own. */
static void write_line(struct buffer *out, struct span prefix, struct span line)
{
	if (!line.len && out->len < PREFIXED_MAX)
		buffer_add(out, prefix);
	while (line.len) {
		const char *end = memchr(line.ptr, '\r', line.len);
		size_t length = end ? (size_t)(end - line.ptr) + 1 : line.len;

		if (end != line.ptr && out->len < PREFIXED_MAX)
			buffer_add(out, prefix);
		buffer_add(out, span_slice(line, 0, length));
		line = span_from(line, length);
	}
	buffer_putc(out, '\n');
}

static struct span take_line(struct span *text)
{
	const char *end = memchr(text->ptr, '\n', text->len);
	struct span line = { text->ptr, end ? (size_t)(end - text->ptr) : text->len };

	*text = span_from(*text, line.len + (end != NULL));
	return line;
}

/* Any line of it may be a record in its turn. */
static void add_lines(struct transcript *transcript, struct span prefix, struct span text)
{
	transcript->depth++;
	do {
		struct span line = take_line(&text);

		if (transcript->depth == DEPTH_MAX || !add_json_line(transcript, prefix, line))
			write_line(&transcript->out, prefix, line);
	} while (text.len);
	transcript->depth--;
}

/* ---- Joining pieces ---- */

static void close_line(struct transcript *transcript, size_t at)
{
	struct open_line *open = transcript->open + at, line = *open;

	memmove(open, open + 1, (--transcript->open_count - at) * sizeof(line));
	add_lines(transcript, buffer_span(&line.prefix), buffer_span(&line.text));
	buffer_free(&line.prefix);
	buffer_free(&line.text);
}

static void open_line(struct transcript *transcript, uint64_t channel, struct span prefix,
                      struct span text)
{
	if (transcript->open_count == TRANSCRIPT_CHANNELS)
		close_line(transcript, 0);

	struct open_line *line = &transcript->open[transcript->open_count++];

	*line = (struct open_line){ .channel = channel };
	buffer_add(&line->prefix, prefix);
	buffer_add(&line->text, text);
}

static void add_piece(struct transcript *transcript, uint64_t channel, struct span prefix,
                      struct span text, bool partial)
{
	size_t at = 0;

	while (at < transcript->open_count && transcript->open[at].channel != channel)
		at++;
	if (at < transcript->open_count) {
		struct buffer *start = &transcript->open[at].text;
		bool ends = !partial || memchr(text.ptr, '\n', text.len);

		buffer_add(start, take_line(&text));
		if (ends || start->len > OPEN_LINE_MAX)
			close_line(transcript, at);
		if (!text.len)
			return;
	}

	size_t whole = text.len;

	while (partial && whole && text.ptr[whole - 1] != '\n')
		whole--;
	if (whole || !partial)
		add_lines(transcript, prefix, span_slice(text, 0, whole));
	if (whole < text.len)
		open_line(transcript, channel, prefix, span_from(text, whole));
}

/* ---- Records ---- */

static void write_prefix(const struct record *record, struct buffer *prefix)
{
	bool has_time = *record->time.text;

	if (record->from_platform && has_time) {
		buffer_puts(prefix, record->time.text);
		if (record->writer.len)
			buffer_printf(prefix, " %.*s", SPAN_ARGS(buffer_span(&record->writer)));
		if (record->level && !span_is_among(span_of(record->level), " debug info "))
			buffer_printf(prefix, " %s", record->level);
		buffer_puts(prefix, "> ");
	} else if (record->writer.len) {
		buffer_printf(prefix, "[pod/%.*s] ", SPAN_ARGS(buffer_span(&record->writer)));
	}
	if (record->rank >= 0)
		buffer_printf(prefix, "[rank%d]: ", (int)record->rank);
}

static void write_header(const struct record *record, struct buffer *header)
{
	struct span logger = buffer_span(&record->logger);

	if (!*record->time.text && record->level) {
		buffer_printf(header, "%s:%.*s%s ", record->level, SPAN_ARGS(logger),
		              logger.len ? ":" : "");
		return;
	}
	if (*record->time.text)
		buffer_printf(header, "%s | ", record->time.text);
	if (record->level)
		buffer_printf(header, "%s | ", record->level);
	if (logger.len)
		buffer_printf(header, "%.*s | ", SPAN_ARGS(logger));
}

static void add_record(struct transcript *transcript, struct span margin,
                       const struct record *record)
{
	struct span text = buffer_span(&record->text);
	struct buffer prefix = { 0 };

	buffer_add(&prefix, margin);
	write_prefix(record, &prefix);
	if (!record->from_platform) {
		size_t bare = prefix.len;

		write_header(record, &prefix);
		write_line(&transcript->out, buffer_span(&prefix), take_line(&text));
		for (prefix.len = bare; text.len;)
			write_line(&transcript->out, buffer_span(&prefix), take_line(&text));
	} else if (transcript->depth) {
		add_lines(transcript, buffer_span(&prefix), text);
	} else {
		add_piece(transcript, record->channel, buffer_span(&prefix), text, record->partial);
	}
	buffer_free(&prefix);
}

static bool add_object(struct transcript *transcript, struct span margin, json_t *object,
                       bool in_table)
{
	const struct record_format *format =
		record_format_of(transcript->formats, object, in_table);
	struct record record = { 0 };

	if (!format)
		return false;
	record_read(&record, format, object);
	add_record(transcript, margin, &record);
	record_free(&record);
	return true;
}

static bool add_json_line(struct transcript *transcript, struct span prefix, struct span line)
{
	const char *brace = memchr(line.ptr, '{', LESSER(line.len, TRANSCRIPT_MARGIN_MAX + 1));
	size_t at = brace ? (size_t)(brace - line.ptr) : 0;

	if (!brace || !transcript_is_margin(span_slice(line, 0, at)) ||
	    !record_formats_may_fit(transcript->formats, span_from(line, at)))
		return false;

	/* Lines that were copied out of a list have their commas. */
	line.len -= span_ends_with(line, "},");

	json_t *object = object_parse(span_from(line, at));
	struct buffer margin = { 0 };

	buffer_add(&margin, prefix);
	buffer_add(&margin, span_slice(line, 0, at));

	bool added = add_object(transcript, buffer_span(&margin), object, false);

	json_decref(object);
	buffer_free(&margin);
	return added;
}

/* ---- The interface ---- */

/* "Error code: 400 - {...}" is a message that quotes some JSON, and must stay as it is. */
bool transcript_is_margin(struct span margin)
{
	struct span words = span_trim(margin), last = words;

	if (!words.len || span_ends_with(margin, "]:") || span_ends_with(margin, ">:"))
		return !margin.len || words.len;
	if (!span_ends_with(margin, " "))
		return false;
	if (span_ends_with(words, "]:") || span_ends_with(words, ">:") ||
	    span_ends_with(words, " |"))
		return true;
	for (struct span rest = words; rest.len;)
		last = span_take(&rest, " ");
	for (size_t i = 0; i < last.len; i++)
		if (is_digit(last.ptr[i]) || last.ptr[i] == '/')
			return is_digit(*words.ptr) || *words.ptr == '[' || *words.ptr == '(' ||
			       (last.len == words.len && span_ends_with(last, ":"));
	return false;
}

bool transcript_add_json_line(struct transcript *transcript, struct span line)
{
	return add_json_line(transcript, span_of(""), line);
}

bool transcript_add_cri_line(struct transcript *transcript, struct span line)
{
	struct record record = { 0 };
	bool is_record = record_read_cri(&record, line);

	if (is_record)
		add_record(transcript, span_of(""), &record);
	record_free(&record);
	return is_record;
}

bool transcript_add_object(struct transcript *transcript, json_t *object, bool in_table)
{
	return add_object(transcript, span_of(""), object, in_table);
}

void transcript_add_output(struct transcript *transcript, struct span text)
{
	add_piece(transcript, 0, span_of(""), text, true);
}

void transcript_flush(struct transcript *transcript)
{
	while (transcript->open_count)
		close_line(transcript, 0);
}

void transcript_free(struct transcript *transcript)
{
	transcript_flush(transcript);
	buffer_free(&transcript->out);
}

#include "input/query.h"

#include <signal.h>

#include "base/buffer.h"
#include "base/memory.h"

#define QUERY_TIMEOUT_MS 60000
#define QUERY_OUTPUT_MAX (64 << 20)
#define READ_SIZE (16 << 10)

struct channel {
	uv_pipe_t pipe; /* first, so that its callbacks can find the channel */
	struct buffer text;
};

struct query {
	uv_process_t process;
	uv_timer_t timeout;
	struct channel output, errors;
	int awaited; /* the exit, and the end of each channel */
	int handles;
	bool succeeded;
	query_done_fn *done;
	void *context;
};

static void on_closed(uv_handle_t *handle)
{
	struct query *query = handle->data;

	if (--query->handles)
		return;
	buffer_free(&query->output.text);
	buffer_free(&query->errors.text);
	free(query);
}

static void close_query(struct query *query)
{
	uv_close((uv_handle_t *)&query->process, on_closed);
	uv_close((uv_handle_t *)&query->timeout, on_closed);
	uv_close((uv_handle_t *)&query->output.pipe, on_closed);
	uv_close((uv_handle_t *)&query->errors.pipe, on_closed);
}

void query_cancel(struct query *query)
{
	if (uv_is_active((uv_handle_t *)&query->process))
		uv_process_kill(&query->process, SIGKILL);
	close_query(query);
}

static void give_up(struct query *query, const char *why)
{
	query_cancel(query);
	query->done(query->context, false, span_of(""), span_of(why));
}

static void arrived(struct query *query)
{
	if (--query->awaited)
		return;
	close_query(query);
	query->done(query->context, query->succeeded, buffer_span(&query->output.text),
	            buffer_span(&query->errors.text));
}

static void on_exit_status(uv_process_t *process, int64_t status, int signal)
{
	struct query *query = process->data;

	query->succeeded = !status && !signal;
	arrived(query);
}

static void on_timeout(uv_timer_t *timer)
{
	give_up(timer->data, "no answer came");
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *room)
{
	(void)suggested;
	*room = uv_buf_init(buffer_reserve(&((struct channel *)handle)->text, READ_SIZE),
	                    READ_SIZE);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *room)
{
	struct channel *channel = (struct channel *)stream;

	(void)room;
	if (count < 0) {
		uv_read_stop(stream);
		arrived(stream->data);
	} else if ((channel->text.len += count) > QUERY_OUTPUT_MAX) {
		give_up(stream->data, "the answer is too long");
	}
}

int query_start(struct query **query, uv_loop_t *loop, const char *const *command,
                query_done_fn *done, void *context)
{
	struct query *self = xcalloc(1, sizeof(*self));
	uv_stream_t *output = (uv_stream_t *)&self->output.pipe;
	uv_stream_t *errors = (uv_stream_t *)&self->errors.pipe;
	uv_stdio_container_t stdio[] = {
		{ .flags = UV_IGNORE },
		{ .flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = output },
		{ .flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = errors },
	};

	*self = (struct query){ .awaited = 3, .handles = 4, .done = done, .context = context };
	uv_timer_init(loop, &self->timeout);
	uv_pipe_init(loop, &self->output.pipe, 0);
	uv_pipe_init(loop, &self->errors.pipe, 0);

	int result = uv_spawn(loop, &self->process,
	                      &(uv_process_options_t){ .exit_cb = on_exit_status,
	                                               .file = command[0],
	                                               .args = (char **)command,
	                                               .stdio = stdio,
	                                               .stdio_count = COUNT_OF(stdio) });

	self->process.data = self->timeout.data = output->data = errors->data = self;
	if (result) {
		close_query(self);
		return result;
	}
	uv_read_start(output, on_allocate, on_read);
	uv_read_start(errors, on_allocate, on_read);
	uv_timer_start(&self->timeout, on_timeout, QUERY_TIMEOUT_MS, 0);
	*query = self;
	return 0;
}

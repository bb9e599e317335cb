/* Closing a libuv handle that is part of something else. */
#pragma once

#include <stdlib.h>
#include <uv.h>

static inline void handle_free_data(uv_handle_t *handle)
{
	free(handle->data);
}

/* Closes the one handle that its `data` holds, and frees that once the loop has run again. */
static inline void handle_close_and_free(void *handle)
{
	uv_close(handle, handle_free_data);
}

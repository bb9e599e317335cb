/* Freeing a libuv handle, which must wait until the loop has closed it. */
#pragma once

#include <stdlib.h>
#include <uv.h>

/* The close callback of one that was allocated by itself. */
static inline void handle_free(uv_handle_t *handle)
{
	free(handle);
}

static inline void handle_free_data(uv_handle_t *handle)
{
	free(handle->data);
}

/* Closes the one handle that its `data` holds, and frees that once the loop has run again. */
static inline void handle_close_and_free(void *handle)
{
	uv_close(handle, handle_free_data);
}

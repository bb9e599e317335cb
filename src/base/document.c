#include "base/document.h"

#include <errno.h>
#include <strings.h>

#include "base/buffer.h"

int document_fail(struct document *document, const yaml_node_t *node, const char *format, ...)
{
	struct buffer text = { 0 };
	va_list args;

	va_start(args, format);
	buffer_vprintf(&text, format, args);
	va_end(args);
	problem_set(document->problem, "%s:%zu: %s", document->name, node->start_mark.line + 1,
	            buffer_string(&text));
	buffer_free(&text);
	return -1;
}

int document_parse(const char *name, struct span text, document_field_fn *field, void *context,
                   struct problem *problem)
{
	struct document document = { .name = name, .problem = problem };
	yaml_parser_t parser;
	int status;

	if (!yaml_parser_initialize(&parser))
		return problem_set(problem, "%s: out of memory", name);
	yaml_parser_set_input_string(&parser, (const unsigned char *)text.ptr, text.len);
	if (yaml_parser_load(&parser, &document.yaml)) {
		yaml_node_t *root = yaml_document_get_root_node(&document.yaml);

		status = root ? document_fields(&document, root, field, context) : 0;
		yaml_document_delete(&document.yaml);
	} else {
		status = problem_set(problem, "%s:%zu: %s", name, parser.problem_mark.line + 1,
		                     parser.problem ? parser.problem : "not valid YAML");
	}
	yaml_parser_delete(&parser);
	return status;
}

int document_load(const char *path, document_field_fn *field, void *context,
                  struct problem *problem)
{
	struct buffer text = { 0 };
	int status = buffer_add_file(&text, path, DOCUMENT_SIZE_LIMIT);

	if (status == -EFBIG)
		status = problem_set(problem, "%s: larger than the limit of 1 MiB", path);
	else if (status < 0)
		status = problem_set(problem, "%s: %s", path, strerror(-status));
	else
		status = document_parse(path, buffer_span(&text), field, context, problem);
	buffer_free(&text);
	return status;
}

int document_fields(struct document *document, yaml_node_t *node, document_field_fn *field,
                    void *context)
{
	if (node->type != YAML_MAPPING_NODE)
		return document_fail(document, node, "expected lines of the form \"key: value\"");
	for (yaml_node_pair_t *pair = node->data.mapping.pairs.start;
	     pair < node->data.mapping.pairs.top; pair++) {
		yaml_node_t *value = yaml_document_get_node(&document->yaml, pair->value);
		const char *key =
			document_text(document, yaml_document_get_node(&document->yaml, pair->key));

		if (!key || field(document, key, value, context) < 0)
			return -1;
	}
	return 0;
}

int document_items(struct document *document, yaml_node_t *node, document_item_fn *item,
                   void *context)
{
	if (node->type != YAML_SEQUENCE_NODE)
		return item(document, node, context);
	for (yaml_node_item_t *id = node->data.sequence.items.start;
	     id < node->data.sequence.items.top; id++)
		if (item(document, yaml_document_get_node(&document->yaml, *id), context) < 0)
			return -1;
	return 0;
}

const char *document_text(struct document *document, yaml_node_t *node)
{
	if (node->type == YAML_SCALAR_NODE && node->data.scalar.length && *node->data.scalar.value)
		return (const char *)node->data.scalar.value;
	document_fail(document, node, "expected text; put it in 'single quotes'");
	return NULL;
}

int document_choice(struct document *document, yaml_node_t *node, const char *const *choices,
                    int *choice)
{
	const char *text = document_text(document, node);
	struct buffer list = { 0 };

	if (!text)
		return -1;
	for (*choice = 0; choices[*choice]; ++*choice)
		if (!strcmp(text, choices[*choice]))
			return 0;
	for (size_t i = 0; choices[i]; i++)
		buffer_printf(&list, "%s%s", i ? ", " : "", choices[i]);
	document_fail(document, node, "\"%s\" is not one of: %s", text, buffer_string(&list));
	buffer_free(&list);
	return -1;
}

int document_flag(struct document *document, yaml_node_t *node, bool *flag)
{
	static const char *const words[] = { "false", "true", "no", "yes", "off", "on", "n", "y" };
	const char *text = document_text(document, node);

	if (!text)
		return -1;
	for (size_t i = 0; i < COUNT_OF(words); i++) {
		if (!strcasecmp(text, words[i])) {
			*flag = i % 2;
			return 0;
		}
	}
	return document_fail(document, node, "expected true or false, not \"%s\"", text);
}

int document_number(struct document *document, yaml_node_t *node, int least, int most, int *number)
{
	const char *text = document_text(document, node);

	if (!text)
		return -1;

	int64_t value = span_number(span_of(text));

	if (text[strspn(text, "0123456789")] || value < least || value > most)
		return document_fail(document, node, "expected a number from %d to %d", least,
		                     most);
	*number = (int)value;
	return 0;
}

/*
 * compile-rules FOLDER FILE...: writes the C that shipped.h declares. Reading the YAML and
 * surveying its patterns would otherwise be most of the time that a short log takes.
 */
#include <stdio.h>

#include "base/buffer.h"
#include "rules/filing.h"
#include "rules/rule_file.h"

static void write_number(uint64_t number)
{
	printf("%llu%s", (unsigned long long)number, number > INT32_MAX ? "ULL" : "");
}

static void write_string(const char *text)
{
	if (!text) {
		printf("NULL");
		return;
	}
	putchar('"');
	for (const unsigned char *at = (const unsigned char *)text; *at; at++)
		printf(*at < ' ' || *at > '~' ? "\\%03o"
		       : strchr("\"\\?", *at) ? "\\%c"
		                              : "%c",
		       *at);
	putchar('"');
}

static void write_strings(struct strings strings)
{
	printf(strings.count ? "{ (char *[]){ " : "{ NULL");
	for (size_t i = 0; i < strings.count; i++) {
		write_string(strings.items[i]);
		printf(i + 1 < strings.count ? ", " : " }");
	}
	printf(", %zu }", strings.count);
}

static void write_pattern(const struct pattern *pattern)
{
	if (!pattern) {
		printf("NULL");
		return;
	}
	printf("&(struct pattern){ .text = ");
	write_string(pattern->text);
	printf(", .reads_digits = %d }", pattern->reads_digits);
}

/* clang-format off */
#define WRITE(member) do { \
	printf("\t." #member " = "); \
	_Generic(rule->member, \
		char *: write_string, \
		struct strings: write_strings, \
		struct pattern *: write_pattern, \
		default: write_number)(rule->member); \
	puts(","); \
} while (0)
/* clang-format on */

static void write_lists(const struct rule *rule)
{
	for (size_t i = 0; i < rule->continue_count; i++) {
		printf(i ? ", " : "\t.continues = (struct pattern *[]){ ");
		write_pattern(rule->continues[i]);
	}
	printf("%s\t.triggers.first_bytes = { ", rule->continue_count ? " },\n" : "");
	for (size_t i = 0; i < sizeof(rule->triggers.first_bytes); i++)
		printf("%d,", rule->triggers.first_bytes[i]);
	puts(" },");
}

static void write_rule(const struct rule *rule)
{
	puts("{\n\t.shipped = true,");
	WRITE(means);
	WRITE(as);
	WRITE(starts);
	WRITE(tag);
	WRITE(levels);
	WRITE(in_traceback);
	WRITE(in_ending);
	WRITE(fallback);
	WRITE(vague);
	WRITE(has_facts);
	WRITE(match);
	WRITE(header);
	WRITE(until);
	WRITE(explains);
	WRITE(continue_count);
	WRITE(at_most);
	WRITE(sets);
	WRITE(requires);
	WRITE(unless);
	WRITE(name);
	WRITE(alert);
	WRITE(reference);
	WRITE(triggers.in_body);
	WRITE(triggers.in_header);
	WRITE(headline);
	WRITE(advice);
	WRITE(text);
	WRITE(examples);
	WRITE(counterexamples);
	WRITE(file);
	WRITE(line);
	write_lists(rule);
	puts("},");
}

static void write_grams(const struct gram_table *table)
{
	printf("{ { ");
	for (size_t i = 0; i < COUNT_OF(table->present); i++)
		printf("%#llx,%s", (unsigned long long)table->present[i], i % 8 == 7 ? "\n" : "");
	puts("} },");
}

static void write_prefilter(struct prefilter *prefilter)
{
	puts("{");
	write_grams(&prefilter->of_long);
	write_grams(&prefilter->of_short);
	printf("{ ");
	for (size_t i = 0; i < COUNT_OF(prefilter->buckets); i++)
		printf("%u,%s", prefilter->buckets[i], i % 32 == 31 ? "\n" : "");
	puts("},\n(struct prefilter_entry *)(const struct prefilter_entry[]){");
	for (const struct prefilter_entry *entry = prefilter->entries;
	     entry < prefilter->entries + prefilter->count; entry++)
		printf("{ %#llx, %u, %u, %u, %u, %u, (char)%d, (char)%d },\n",
		       (unsigned long long)entry->gram, entry->literal, entry->next, entry->id,
		       entry->offset, entry->len, entry->first, entry->last);
	printf("}, %zu, 0, { .data = ", prefilter->count);
	write_string(buffer_string(&prefilter->literals));
	printf(", .len = %zu } },\n", prefilter->literals.len);
}

static void write_prefilters(struct rules *rules)
{
	for (size_t i = 0; i < rules->count; i++)
		rules->items[i]->shipped = true;
	rules_file(rules);
	rules->own_prefilters = rules_new_prefilters(rules);
	puts("const struct prefilter shipped_prefilters[] = {");
	for (size_t i = 0; i < HAYSTACK_COUNT; i++)
		write_prefilter(&rules->own_prefilters[i]);
	puts("};");
}

static int read_file(struct rules *rules, const char *folder, const char *path,
                     struct problem *problem)
{
	char *whole_path = xprintf("%s/%s", folder, path);
	size_t first = rules->count;
	int status = document_load(whole_path, rule_file_field, rules, problem);

	for (size_t i = first; i < rules->count; i++)
		xreplace(&rules->items[i]->file, span_from(span_of(path), strlen("src/")));
	free(whole_path);
	return status;
}

int main(int argc, char **argv)
{
	static struct rules rules;
	struct problem problem;

	for (int i = 2; i < argc; i++)
		if (read_file(&rules, argv[1], argv[i], &problem) < 0) {
			fprintf(stderr, "%s\n", problem.text);
			return 1;
		}
	puts("#include \"rules/shipped.h\"\nconst struct rule shipped_rule_table[] = {");
	for (size_t i = 0; i < rules.count; i++)
		write_rule(rules.items[i]);
	printf("};\nconst size_t shipped_rule_count = %zu;\n", rules.count);
	printf("const struct strings shipped_tags = ");
	write_strings(rules.tags);
	printf(", shipped_facts = ");
	write_strings(rules.facts);
	puts(";");
	write_prefilters(&rules);
	return fflush(stdout) || ferror(stdout);
}

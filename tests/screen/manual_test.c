/* Holds the manual to the tables of keys, roles and settings. `manual_test --keys` writes KEYS. */
#include <stdio.h>

#include "app/settings.h"
#include "base/assets.h"
#include "base/memory.h"
#include "screen/stage.h"
#include "support/check.h"
#include "ui/actions.h"

static void add_key(struct buffer *out, struct span key)
{
	buffer_puts(out, "\\fB");
	if (*key.ptr == '^') {
		buffer_puts(out, "Ctrl-");
		key = span_from(key, 1);
	}
	if (span_is(key, "'") || span_is(key, "\""))
		buffer_puts(out, *key.ptr == '"' ? "\\(dq" : "\\(aq");
	else
		buffer_add(out, key);
	buffer_puts(out, "\\fR");
}

static void add_group(struct buffer *out, const struct action_group *group)
{
	buffer_printf(out, ".SS %s\n.PD 0\n", group->title);
	for (const struct action *action = group->actions; action->keys; action++) {
		buffer_puts(out, action == group->actions ? ".TP 26\n" : ".TP\n");
		for (const char *key = action->keys; *key; key += *key == ' ') {
			size_t len = strcspn(key, " ");

			add_key(out, (struct span){ key, len });
			key += len;
			buffer_puts(out, *key ? ", " : "\n");
		}
		buffer_printf(out, "%s.\n", action->help);
	}
	buffer_puts(out, ".PD\n");
}

TEST(the_manual_lists_the_keys_as_the_table_does)
{
	struct buffer page = { 0 };

	stage_read("../../man/tftail.1", &page);
	for (const struct action_group *group = action_groups; group->title; group++) {
		struct buffer section = { 0 };

		add_group(&section, group);
		if (!strstr(buffer_string(&page), buffer_string(&section)))
			fail_msg("\"%s\" is stale in tftail.1: paste in `manual_test --keys`",
			         group->title);
		buffer_free(&section);
	}
	buffer_free(&page);
}

/* The name must be set in bold, as a word of its own. */
static void assert_described(const char *page, struct span name)
{
	struct buffer wanted = { 0 };

	buffer_puts(&wanted, "\\fB");
	for (size_t i = 0; i < name.len; i++)
		buffer_printf(&wanted, name.ptr[i] == '-' ? "\\%c" : "%c", name.ptr[i]);
	buffer_puts(&wanted, "\\fR");
	if (!strstr(page, buffer_string(&wanted)))
		fail_msg("tftail.5 lacks %s", buffer_string(&wanted));
	buffer_free(&wanted);
}

TEST(the_manual_names_every_role_setting_and_theme)
{
	struct buffer page = { 0 };

	stage_read("../../man/tftail.5", &page);
	for (enum role role = 0; role < ROLE_COUNT; role++)
		assert_described(buffer_string(&page), span_of(role_name(role)));
	for (size_t i = 0; settings_name(i); i++)
		assert_described(buffer_string(&page), span_of(settings_name(i)));
	for (const struct asset *asset = assets; asset->name; asset++) {
		struct span file = span_of(asset->name);

		if (span_starts_with(file, "themes/"))
			assert_described(
				buffer_string(&page),
				span_slice(file, strlen("themes/"), file.len - strlen(".yaml")));
	}
	buffer_free(&page);
}

TEST(no_key_has_two_meanings_in_one_place)
{
	for (uint32_t key = 1; key < PRESS_LIMIT;
	     key = key == PRESS_BACKSPACE ? PRESS_UP : key + 1) {
		unsigned taken = 0;

		for (const struct action_group *group = action_groups; group->title; group++) {
			for (const struct action *action = group->actions; action->keys; action++) {
				unsigned scopes = action_has_key(action, key) ? action->scopes : 0;

				if (taken & scopes)
					fail_msg("%s is bound twice", key_label(key).text);
				taken |= scopes;
			}
		}
	}
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_manual_lists_the_keys_as_the_table_does),
		cmocka_unit_test(the_manual_names_every_role_setting_and_theme),
		cmocka_unit_test(no_key_has_two_meanings_in_one_place),
	};
	struct buffer out = { 0 };

	if (argc < 2 || strcmp(argv[1], "--keys") != 0)
		return cmocka_run_group_tests(tests, NULL, NULL);
	for (const struct action_group *group = action_groups; group->title; group++)
		add_group(&out, group);
	fputs(buffer_string(&out), stdout);
	buffer_free(&out);
	return 0;
}

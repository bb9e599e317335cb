#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/settings.h"
#include "support/check.h"

static int load(const char *text, struct settings *settings, struct problem *problem)
{
	char path[] = "settings-XXXXXX";
	int fd = mkstemp(path);

	assert_true(fd >= 0);
	dprintf(fd, "%s", text);
	close(fd);

	int status = settings_load(settings, path, problem);

	unlink(path);
	return status;
}

TEST(with_no_file_the_defaults_stand)
{
	struct settings settings;
	struct problem problem;

	assert_int_equal(settings_load(&settings, "no/such/config.yaml", &problem), 0);
	assert_true(settings.mouse && settings.live_gpus && !settings.bell);
	assert_int_equal(settings.stall, -1);
	assert_null(settings.on_end);
	settings_free(&settings);
}

TEST(every_setting_is_read)
{
	const char *text = "theme: light\nascii: yes\nwrap: True\nmouse: OFF\nlive-gpus: n\n"
			   "panels: [cause, gpus]\nstall: 90\nbell: true\n"
			   "on-end: [notify, 'two words']\non-alert: page\n";
	struct settings settings;
	struct problem problem;

	assert_int_equal(load(text, &settings, &problem), 0);
	assert_string_equal(settings.theme, "light");
	assert_true(settings.screen.ascii && settings.screen.wrap && settings.bell);
	assert_false(settings.mouse || settings.live_gpus);
	assert_false(settings.screen.hidden[PANEL_CAUSE] || settings.screen.hidden[PANEL_GPUS]);
	assert_true(settings.screen.hidden[PANEL_METRICS] && settings.screen.hidden[PANEL_RANKS]);
	assert_int_equal(settings.stall, 90);
	assert_string_equal(settings.on_end[1], "two words");
	assert_null(settings.on_end[2]);
	assert_string_equal(settings.on_alert[0], "page");
	settings_free(&settings);
}

TEST(a_bad_setting_is_blamed_by_line)
{
	static const char *const cases[][2] = {
		{ "bell: true\ncolour: red\n", ":2: unknown setting \"colour\"" },
		{ "panels: [cause, plot]\n",
		  ":1: \"plot\" is not one of: cause, metrics, gpus, ranks" },
		{ "bell: maybe\n", ":1: expected true or false" },
		{ "stall: soon\n", ":1: expected a number" },
		{ "on-end: mail -s done me\n", ":1: no shell runs this" },
		{ "on-end: [mail, [me]]\n", ":1: expected text" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct settings settings;
		struct problem problem;

		assert_int_equal(load(cases[i][0], &settings, &problem), -1);
		assert_contains(problem.text, cases[i][1]);
		settings_free(&settings);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(with_no_file_the_defaults_stand),
		cmocka_unit_test(every_setting_is_read),
		cmocka_unit_test(a_bad_setting_is_blamed_by_line),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

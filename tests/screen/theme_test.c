#include <math.h>
#include <stdlib.h>

#include "base/assets.h"
#include "support/check.h"
#include "ui/look.h"

/* Contrast ratios as WCAG defines them. Eight colours leave no choice of shade. */
#define LEGIBLE 4.5
#define LEGIBLE_WITH_EIGHT 3.0
#define VISIBLE 1.9 /* for borders and line numbers, which are meant to recede */

static double luminance(uint32_t rgb)
{
	static const double weights[] = { 0.0722, 0.7152, 0.2126 };
	double sum = 0;

	for (int i = 0; i < 3; i++) {
		double level = (rgb >> 8 * i & 0xff) / 255.0;

		sum += weights[i] *
		       (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
	}
	return sum;
}

static double contrast(struct style style, enum depth depth, bool light)
{
	uint32_t fore = color_fit(style.foreground, depth),
		 back = color_fit(style.background, depth);
	double a = luminance(fore ? color_rgb(fore) : light ? 0x000000 : 0xe5e5e5) + 0.05;
	double b = luminance(back ? color_rgb(back) : light ? 0xffffff : 0x000000) + 0.05;

	return a > b ? a / b : b / a;
}

static int count_illegible(const char *name, const struct theme *theme, enum depth depth)
{
	static const enum role grounds[] = { ROLE_TEXT, ROLE_CURSOR, ROLE_BAR };
	struct look look;
	int count = 0;

	look_init(&look, theme, depth, false);
	for (enum role role = 0; role < ROLE_COUNT; role++) {
		for (size_t i = 0; i < COUNT_OF(grounds); i++) {
			struct style ground =
				style_over(look.styles[grounds[i]], look.styles[ROLE_TEXT]);
			double ratio = contrast(style_over(look.styles[role], ground), depth,
			                        theme->light);

			if (ratio >= (role == ROLE_FAINT     ? VISIBLE
			              : depth == DEPTH_BASIC ? LEGIBLE_WITH_EIGHT
			                                     : LEGIBLE))
				continue;
			print_error("%s: %s on %s has a contrast of %.2f at depth %d\n", name,
			            role_name(role), role_name(grounds[i]), ratio, depth);
			count++;
		}
	}
	return count;
}

/* Loads the first shipped theme from `asset` on, and returns its asset; NULL after the last. */
static const struct asset *next_shipped(const struct asset *asset, struct theme *theme)
{
	struct problem problem;

	while (asset->name && !span_starts_with(span_of(asset->name), "themes/"))
		asset++;
	if (!asset->name)
		return NULL;
	assert_int_equal(theme_parse(theme, asset->name, asset->text, &problem), 0);
	return asset;
}

TEST(every_shipped_theme_is_legible_at_every_depth)
{
	int themes = 0, illegible = 0;
	struct theme theme;

	for (const struct asset *asset = assets; (asset = next_shipped(asset, &theme)); asset++) {
		for (enum depth depth = DEPTH_BASIC; depth <= DEPTH_DIRECT; depth++)
			illegible += count_illegible(asset->name, &theme, depth);
		assert_true(theme.basic[ROLE_CURSOR].attributes & STYLE_REVERSE);
		themes++;
	}
	assert_int_equal(illegible, 0);
	assert_true(themes >= 6);
}

TEST(without_colour_any_theme_becomes_mono)
{
	struct theme theme;
	struct problem problem;
	struct look look;

	assert_int_equal(theme_load(&theme, "gruvbox", NULL, &problem), 0);
	look_init(&look, &theme, DEPTH_NONE, false);
	for (enum role role = 0; role < ROLE_COUNT; role++)
		assert_int_equal(look.styles[role].foreground | look.styles[role].background, 0);
	assert_int_equal(look.styles[ROLE_CURSOR].attributes, STYLE_REVERSE);
}

TEST(a_palette_restyles_its_base)
{
	const char *text = "base: dark\n"
			   "palette: { red: '#102030 blue underline' }\n"
			   "roles: { fold: 'italic #00ff00 on red' }\n";
	struct theme theme;
	struct problem problem;

	assert_int_equal(theme_parse(&theme, "mine.yaml", span_of(text), &problem), 0);
	assert_int_equal(theme.rich[ROLE_ERROR].foreground, COLOR_RGB | 0x102030);
	assert_int_equal(theme.basic[ROLE_ERROR].foreground, COLOR_PALETTE | 4);
	assert_int_equal(theme.basic[ROLE_ERROR].attributes, STYLE_BOLD | STYLE_UNDERLINE);
	assert_int_equal(theme.rich[ROLE_FOLD].background, COLOR_RGB | 0x102030);
	assert_int_equal(theme.rich[ROLE_FOLD].attributes, STYLE_ITALIC);
	assert_int_equal(theme.basic[ROLE_FOLD].foreground, COLOR_PALETTE | 2);
}

TEST(a_theme_with_six_series_goes_round_again)
{
	const char *text = "roles: { series1: red, series2: green, series8: blue }\n";
	struct theme theme;
	struct problem problem;

	assert_int_equal(theme_parse(&theme, "mine.yaml", span_of(text), &problem), 0);
	assert_int_equal(theme.rich[role_series(6)].foreground, COLOR_PALETTE | 1);
	assert_int_equal(theme.rich[role_series(7)].foreground, COLOR_PALETTE | 4);
}

TEST(each_series_has_its_own_colour_in_the_shipped_themes)
{
	struct theme theme;

	for (const struct asset *asset = assets; (asset = next_shipped(asset, &theme)); asset++) {
		for (size_t i = 0; i < SERIES_COUNT && theme_has_color(&theme); i++)
			for (size_t j = 0; j < i; j++)
				if (color_fit(theme.rich[role_series(i)].foreground, DEPTH_256) ==
				    color_fit(theme.rich[role_series(j)].foreground, DEPTH_256))
					fail_msg("%s: series %zu is as %zu", asset->name, i + 1,
					         j + 1);
	}
}

TEST(a_bad_theme_is_blamed_by_file_and_line)
{
	static const char *const cases[][2] = {
		{ "roles:\n  eror: red\n", "t.yaml:2: unknown role \"eror\"" },
		{ "roles:\n\n  error: reddish\n", "t.yaml:3: \"reddish\" is not a colour" },
		{ "roles:\n  error: red on\n", "t.yaml:2: \"on\" needs a colour" },
		{ "palette:\n  red: #ff0000\n",
		  "t.yaml:2: expected text; put it in 'single quotes'" },
		{ "palette:\n  red: '#ff00'\n", "t.yaml:2: \"#ff00\" is not a colour" },
		{ "palette:\n  red: '#ff0000 pink'\n", "t.yaml:2: \"pink\" is neither" },
		{ "light: true\nbase: dark\n", "t.yaml:2: \"base\" must come first" },
		{ "base: dusk\n",
		  "t.yaml:1: no theme is called \"dusk\"; the shipped ones are catppuccin," },
		{ "colours: {}\n", "t.yaml:1: unknown key" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct theme theme;
		struct problem problem;

		assert_int_equal(theme_parse(&theme, "t.yaml", span_of(cases[i][0]), &problem), -1);
		assert_contains(problem.text, cases[i][1]);
	}
}

TEST(colours_are_fitted_to_the_terminal)
{
	assert_int_equal(color_fit(COLOR_RGB | 0xff0000, DEPTH_256), COLOR_PALETTE | 196);
	assert_int_equal(color_fit(COLOR_RGB | 0x303030, DEPTH_256), COLOR_PALETTE | 236);
	assert_int_equal(color_fit(COLOR_PALETTE | 196, DEPTH_DIRECT), COLOR_RGB | 0xff0000);
	assert_int_equal(color_fit(COLOR_PALETTE | 2, DEPTH_DIRECT), COLOR_PALETTE | 2);
	assert_int_equal(color_fit(COLOR_PALETTE | 10, DEPTH_BASIC), COLOR_PALETTE | 2);
	assert_int_equal(color_fit(COLOR_RGB | 0x444444, DEPTH_BASIC), COLOR_DEFAULT);
	assert_int_equal(color_fit(COLOR_PALETTE | 2, DEPTH_NONE), COLOR_DEFAULT);
}

TEST(a_light_terminal_gets_the_light_theme)
{
	setenv("COLORFGBG", "0;15", 1);
	assert_string_equal(theme_default(), "light");
	setenv("COLORFGBG", "15;0", 1);
	assert_string_equal(theme_default(), "dark");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_shipped_theme_is_legible_at_every_depth),
		cmocka_unit_test(without_colour_any_theme_becomes_mono),
		cmocka_unit_test(a_palette_restyles_its_base),
		cmocka_unit_test(a_theme_with_six_series_goes_round_again),
		cmocka_unit_test(each_series_has_its_own_colour_in_the_shipped_themes),
		cmocka_unit_test(a_bad_theme_is_blamed_by_file_and_line),
		cmocka_unit_test(colours_are_fitted_to_the_terminal),
		cmocka_unit_test(a_light_terminal_gets_the_light_theme),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

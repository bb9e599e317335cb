/* Files of metrics, as the lines that they become. */
#include "input/metric_file.h"
#include "scalars/event_file.h"
#include "support/check.h"

#define BYTES(literal) ((struct span){ literal, sizeof(literal) - 1 })

static void expect_bytes(struct span file, const char *wanted)
{
	struct buffer text = metric_file_text(file, file.len);

	assert_string_equal(buffer_string(&text), wanted);
	buffer_free(&text);
}

/* Wherever the first read ends. */
static void expect_text(const char *file, const char *wanted)
{
	for (size_t cut = 0; cut <= strlen(file); cut++) {
		struct buffer text = metric_file_text(span_of(file), cut);

		assert_string_equal(buffer_string(&text), wanted);
		buffer_free(&text);
	}
}

/* ---- Events ---- */

static void add_field(struct buffer *message, int number, struct span bytes)
{
	size_t size = bytes.len;

	buffer_putc(message, (char)(number << 3 | 2));
	for (; size > 0x7f; size >>= 7)
		buffer_putc(message, (char)(size | 0x80));
	buffer_putc(message, (char)size);
	buffer_add(message, bytes);
}

/* Adds an event with a value "a" that has these fields, after one with `other` if that has any. */
static void add_event(struct buffer *file, char step, struct span other, struct span fields)
{
	struct buffer value = { 0 }, summary = { 0 }, event = { 0 };

	add_field(&value, 1, span_of("a"));
	buffer_add(&value, fields);
	add_field(&summary, 1, other);
	add_field(&summary, 1, buffer_span(&value));
	buffer_add(&event, (struct span){ (char[]){ 0x10, step }, 2 });
	add_field(&event, 5, buffer_span(&summary));
	metric_file_add_record(file, buffer_span(&event));
	buffer_free(&value);
	buffer_free(&summary);
	buffer_free(&event);
}

static void expect_scalar(struct span fields, const char *wanted)
{
	struct buffer file = { 0 };

	add_event(&file, 7, span_of(""), fields);
	expect_bytes(buffer_span(&file), wanted);
	buffer_free(&file);
}

#define QUARTER BYTES("\x15\0\0\x80\x3e")

TEST(the_checksum_is_tensorflows)
{
	assert_int_equal(event_file_checksum(BYTES("\x3e\0\0\0\0\0\0\0")), 0xe740d2d9);
}

TEST(a_scalar_is_read_in_each_way_that_it_is_stored)
{
	expect_scalar(QUARTER, "step=7 \"a\"=0.25\n");
	expect_scalar(BYTES("\x15\0\0\xc0\xff"), "step=7 \"a\"=nan\n");
	expect_scalar(BYTES("\x42\x0a\x08\x01\x12\0\x22\x04\xcd\xcc\xcc\x3d"),
	              "step=7 \"a\"=0.10000000149011612\n");
	expect_scalar(BYTES("\x42\x08\x08\x01\x2a\x04\0\0\x80\x3e"), "step=7 \"a\"=0.25\n");
	expect_scalar(BYTES("\x42\x0b\x08\x02\x31\0\0\0\0\0\0\xf8\xbf"), "step=7 \"a\"=-1.5\n");
	expect_scalar(BYTES("\x42\x06\x08\x09\x52\x02\xac\x02"), "step=7 \"a\"=300\n");
	expect_scalar(BYTES("\x42\x06\x08\x13\x22\x02\0\x3e"), "step=7 \"a\"=1.5\n");
	expect_scalar(BYTES("\x42\x02\x08\x01"), "step=7 \"a\"=0\n");
}

TEST(other_summaries_are_no_scalars)
{
	expect_scalar(BYTES("\x42\x08\x08\x01\x12\x04\x12\x02\x08\x03"), "");
	expect_scalar(BYTES("\x42\x05\x08\x07\x42\x01x"), "");
	expect_scalar(BYTES("\x42\x02\x08\x01\x4a\x0b\x0a\x09\x0a\x07hparams"), "");
}

TEST(a_scalar_is_found_behind_an_image_larger_than_the_window)
{
	struct buffer pixels = { 0 }, image = { 0 }, file = { 0 };

	buffer_printf(&pixels, "%*s", 3 * WINDOW_SIZE, "");
	add_field(&image, 4, buffer_span(&pixels));
	add_event(&file, 1, buffer_span(&image), QUARTER);
	expect_bytes(buffer_span(&file), "step=1 \"a\"=0.25\n");
	file.data[WINDOW_SIZE]++;
	expect_bytes(buffer_span(&file),
	             "[the record at byte 0 is corrupt; only what came before it is shown]");
	buffer_free(&pixels);
	buffer_free(&image);
	buffer_free(&file);
}

TEST(a_torn_record_waits_and_a_corrupt_one_is_reported)
{
	struct buffer file = { 0 };

	add_event(&file, 1, span_of(""), QUARTER);

	size_t second = file.len;

	add_event(&file, 2, span_of(""), QUARTER);
	for (size_t at = second; at < file.len; at++) {
		struct buffer text = metric_file_text(buffer_span(&file), at);

		assert_string_equal(buffer_string(&text), "step=1 \"a\"=0.25\nstep=2 \"a\"=0.25\n");
		buffer_free(&text);
		expect_bytes(span_slice(buffer_span(&file), 0, at), "step=1 \"a\"=0.25\n");
		file.data[at] ^= 1;
		expect_bytes(buffer_span(&file), "step=1 \"a\"=0.25\n[the record at byte 32 is "
		                                 "corrupt; only what came before it is shown]");
		file.data[at] ^= 1;
	}
	buffer_free(&file);
}

/* ---- CSV ---- */

#define TWO_ROWS "step=1000 \"val loss\"=0.5\nstep=2000 \"val loss\"=1.125\n"

TEST(a_history_reads_the_same_after_a_spreadsheet)
{
	expect_text("val loss,step\n0.5,1000\n1.125,2000\n", TWO_ROWS);
	expect_text("\xef\xbb\xbfstep;val loss;\r\n1.000;0,5;\r\n;;\r\n2.000;1,125;", TWO_ROWS);
	expect_text("\"step\",\"val loss\"\r\"1,000\",\"50%\"\r\"2,000\",\"112.5%\"\r", TWO_ROWS);
	expect_text("step\t val loss\n1 000\t 0.5\nstep\t val loss\n2 000\t 1.125\n", TWO_ROWS);
	expect_text("step,val loss\n(n),(nats)\n1000,0.5\n2000,1.125\n3000,2\n",
	            "(n),(nats)\n" TWO_ROWS "step=3000 \"val loss\"=2\n");
	expect_text("Run 7\n\nstep,val loss\n1000,0.5\n2000,1.125\n", "Run 7\n\n" TWO_ROWS);
}

TEST(empty_cells_are_no_values_and_text_is_kept)
{
	expect_text("epoch,a,b,c,phase\n0,,NA,nan,warm\n1,2,3,1E-03,\n",
	            "epoch=0 \"c\"=nan phase=`warm`\nepoch=1 \"a\"=2 \"b\"=3 \"c\"=1e-03\n");
	expect_text("epoch,a\n0,1\n1,2\n2,3\nKilled\n",
	            "epoch=0 \"a\"=1\nepoch=1 \"a\"=2\nepoch=2 \"a\"=3\nKilled\n");
}

TEST(a_cell_that_cannot_be_read_is_named)
{
	expect_text("epoch,a,b\n0,1,2\n1,05-Jan,3\n",
	            "epoch=0 \"a\"=1 \"b\"=2\nepoch=1 a=`05-Jan` \"b\"=3\n[line 3: \"05-Jan\" is "
	            "no plain number, so it is left off its curve]");
	expect_text("epoch,a,b\n0,about 1,2\n1,2,3\n",
	            "epoch=0 a=`about 1` \"b\"=2\nepoch=1 \"a\"=2 \"b\"=3\n[line 2: \"about 1\" is "
	            "no plain number, so it is left off its curve]");
	expect_text("epoch,a\r\n0,1\r\n1,0,5\r\n",
	            "epoch=0 \"a\"=1\n1,0,5\r\n[line 3: \"1,0,5\" does not fit the header, so it "
	            "is left off the curves]");
	expect_text("epoch;a\n0;1,125\n",
	            "epoch=0 \"a\"=1125\n[line 2: \"1,125\" may have a decimal comma, but is read "
	            "as thousands; save the file with decimal points]");
}

TEST(other_tables_and_logs_are_left_alone)
{
	expect_text("x,y\n1,2\n", "[none]");
	expect_text("step,level,message\n1,INFO,hello\n", "[none]");
	expect_text("epoch,loss\n1,0.5\nTraceback (most recent call last):\n", "[none]");
	expect_text("{\"lr\": 1}\n{\"log_history\": []}\n", "[none]");
}

/* ---- trainer_state.json ---- */

#define STATE                                                                                      \
	"{\n \"epoch\": 2.0,\n \"log_history\": [\n  {\"loss\": NaN, \"note\": \"}\", \"step\": "  \
	"5},\n"

TEST(a_trainer_state_gives_its_history)
{
	expect_text(
		STATE
		"  {\"epoch\": 0.5, \"eval_f1\": 1e-05, \"step\": 9}\n ],\n \"max_steps\": 9\n}\n",
		"step=5 \"loss\"=NaN\nepoch=0.5 step=9 \"eval_f1\"=1e-05\n");
	expect_text(STATE "  {\"ep",
	            "step=5 \"loss\"=NaN\n[it is cut short, so the last metrics may be missing]");
	expect_text(STATE "  {oops}]}", "step=5 \"loss\"=NaN\n[the entry at byte 78 is broken; "
	                                "only what came before it is shown]");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_checksum_is_tensorflows),
		cmocka_unit_test(a_scalar_is_read_in_each_way_that_it_is_stored),
		cmocka_unit_test(other_summaries_are_no_scalars),
		cmocka_unit_test(a_scalar_is_found_behind_an_image_larger_than_the_window),
		cmocka_unit_test(a_torn_record_waits_and_a_corrupt_one_is_reported),
		cmocka_unit_test(a_history_reads_the_same_after_a_spreadsheet),
		cmocka_unit_test(empty_cells_are_no_values_and_text_is_kept),
		cmocka_unit_test(a_cell_that_cannot_be_read_is_named),
		cmocka_unit_test(other_tables_and_logs_are_left_alone),
		cmocka_unit_test(a_trainer_state_gives_its_history),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

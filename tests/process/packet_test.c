/* The recorder's socket packets. */
#include "recorder/packet.h"
#include "support/check.h"

static struct packet round_trip(const struct packet *sent, char bytes[PACKET_MAX])
{
	struct packet received = { 0 };
	size_t length = packet_format(sent, bytes);

	for (size_t cut = 0; cut < length; cut++)
		assert_int_equal(packet_parse((struct span){ bytes, cut }, &received), 0);
	assert_int_equal(packet_parse((struct span){ bytes, length }, &received), length);
	assert_int_equal(received.type, sent->type);
	return received;
}

TEST(packets_arrive_as_sent_and_only_when_whole)
{
	static const char longest[PACKET_TEXT_MAX] = "why";
	char bytes[PACKET_MAX];
	struct packet sent = { .type = PACKET_WINDOW, .window = { 300, 65535 } };

	assert_int_equal(round_trip(&sent, bytes).window.rows, 300);
	assert_int_equal(round_trip(&sent, bytes).window.columns, 65535);
	sent = (struct packet){ .type = PACKET_KEYS, .text = { "a\0\r", 3 } };
	assert_memory_equal(round_trip(&sent, bytes).text.ptr, "a\0\r", 3);
	sent = (struct packet){ .type = PACKET_REFUSED,
		                .number = 127,
		                .text = { longest, sizeof(longest) } };
	assert_int_equal(round_trip(&sent, bytes).number, 127);
	assert_int_equal(round_trip(&sent, bytes).text.len, PACKET_TEXT_MAX);
	sent = (struct packet){ .type = PACKET_REPORT, .report = { .lost = INT64_MAX } };
	assert_int_equal(round_trip(&sent, bytes).report.lost, INT64_MAX);
}

TEST(unknown_and_short_packets_are_skipped)
{
	static const struct span odd[] = {
		{ "?\0\2ab", 5 }, { "S\0\0", 3 }, { "W\0\3abc", 6 }, { "r\0\1a", 4 }
	};

	for (size_t i = 0; i < COUNT_OF(odd); i++) {
		struct packet packet;

		assert_int_equal(packet_parse(odd[i], &packet), odd[i].len);
		assert_int_equal(packet.type, PACKET_IGNORED);
	}
}

TEST(a_report_of_the_first_release_lacks_only_the_later_fields)
{
	char bytes[PACKET_MAX];
	struct packet packet = { .type = PACKET_REPORT, .report = { .signal = 9, .moves = 1 } };

	packet_format(&packet, bytes);
	bytes[2] = 15 * sizeof(int64_t);
	packet_parse((struct span){ bytes, PACKET_HEADER + bytes[2] }, &packet);
	assert_int_equal(packet.report.signal, 9);
	assert_int_equal(packet.report.moves, 0);
}

TEST(an_overlong_packet_is_refused_by_its_header)
{
	struct packet packet;

	assert_int_equal(packet_parse(span_of("K\xff\xff"), &packet), -1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(packets_arrive_as_sent_and_only_when_whole),
		cmocka_unit_test(unknown_and_short_packets_are_skipped),
		cmocka_unit_test(a_report_of_the_first_release_lacks_only_the_later_fields),
		cmocka_unit_test(an_overlong_packet_is_refused_by_its_header),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

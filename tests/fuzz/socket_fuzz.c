/* Whatever reaches the recorder's socket is refused, or read as packets that it can write again.
 */
#include "fuzz/fuzz.h"
#include "recorder/packet.h"

static void fuzz(struct span input)
{
	struct packet packet, again;
	char written[PACKET_MAX];

	for (int len; (len = packet_parse(input, &packet)) > 0; input = span_from(input, len)) {
		require((size_t)len <= input.len);
		if (packet.type == PACKET_IGNORED)
			continue;

		size_t size = packet_format(&packet, written);

		require(packet_parse((struct span){ written, size }, &again) == (int)size);
		require(again.type == packet.type && again.text.len == packet.text.len);
	}
}

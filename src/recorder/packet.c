#include "recorder/packet.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static int read_pair(const char *bytes)
{
	return (unsigned char)bytes[0] << 8 | (unsigned char)bytes[1];
}

static void write_pair(char *bytes, size_t number)
{
	bytes[0] = (char)(number >> 8);
	bytes[1] = (char)number;
}

static bool parse_body(struct span body, struct packet *packet)
{
	switch (packet->type) {
	case PACKET_KEYS:
	case PACKET_WARNING:
	case PACKET_MAKESHIFT:
		packet->text = body;
		return body.len <= PACKET_TEXT_MAX;
	case PACKET_SIGNAL_GROUP:
	case PACKET_SIGNAL_LEADER:
	case PACKET_SIGNAL_REST:
	case PACKET_REFUSED:
		if (!body.len)
			return false;
		packet->number = (unsigned char)body.ptr[0];
		packet->text = span_from(body, 1);
		return true;
	case PACKET_START:
	case PACKET_WINDOW:
		if (body.len < 4)
			return false;
		packet->window = (struct window){ read_pair(body.ptr), read_pair(body.ptr + 2) };
		return true;
	case PACKET_REPORT:
		if (body.len < offsetof(struct job_report, moves))
			return false;
		memcpy(&packet->report, body.ptr, LESSER(body.len, sizeof(packet->report)));
		return true;
	default:
		return false;
	}
}

int packet_parse(struct span bytes, struct packet *packet)
{
	if (bytes.len < PACKET_HEADER)
		return 0;

	size_t length = PACKET_HEADER + read_pair(bytes.ptr + 1);

	if (length > PACKET_MAX)
		return -1;
	if (length > bytes.len)
		return 0;
	*packet = (struct packet){ .type = (unsigned char)bytes.ptr[0] };
	if (!parse_body(span_slice(bytes, PACKET_HEADER, length), packet))
		*packet = (struct packet){ .type = PACKET_IGNORED };
	return (int)length;
}

size_t packet_format(const struct packet *packet, char out[PACKET_MAX])
{
	char *at = out + PACKET_HEADER;

	switch (packet->type) {
	case PACKET_SIGNAL_GROUP:
	case PACKET_SIGNAL_LEADER:
	case PACKET_SIGNAL_REST:
	case PACKET_REFUSED:
		*at++ = (char)packet->number;
		break;
	case PACKET_START:
	case PACKET_WINDOW:
		write_pair(at, packet->window.rows);
		write_pair(at + 2, packet->window.columns);
		at += 4;
		break;
	case PACKET_REPORT:
		memcpy(at, &packet->report, sizeof(packet->report));
		at += sizeof(packet->report);
		break;
	default:
		break;
	}
	if (packet->text.len)
		memcpy(at, packet->text.ptr, packet->text.len);
	at += packet->text.len;
	out[0] = (char)packet->type;
	write_pair(out + 1, at - out - PACKET_HEADER);
	return at - out;
}

int packet_send(int fd, const struct packet *packet)
{
	char bytes[PACKET_MAX];
	size_t length = packet_format(packet, bytes);
	ssize_t sent = send(fd, bytes, length, MSG_NOSIGNAL);

	if (sent < 0)
		return -errno;
	if ((size_t)sent == length)
		return 0;
	/* The peer would misread all that followed half a packet. */
	shutdown(fd, SHUT_RDWR);
	return -EPIPE;
}

int inbox_receive(struct inbox *inbox, int fd, struct packet *packet)
{
	for (;;) {
		struct span held = { inbox->bytes + inbox->start, inbox->end - inbox->start };
		int length = packet_parse(held, packet);

		if (length < 0)
			return -1;
		inbox->start += length;
		if (length)
			return 1;
		memmove(inbox->bytes, held.ptr, held.len);
		inbox->start = 0;
		inbox->end = held.len;

		ssize_t count = read(fd, inbox->bytes + held.len, sizeof(inbox->bytes) - held.len);

		if (count > 0)
			inbox->end += count;
		else if (!count || errno != EINTR)
			return count && errno == EAGAIN ? 0 : -1;
	}
}

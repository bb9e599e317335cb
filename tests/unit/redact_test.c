/* Secrets are masked by their kind, and what only looks like one is left. */
#include "report/redact.h"

#include <stdlib.h>

#include "errors/digest.h"
#include "rules/secrets.h"
#include "support/expect.h"

#define HEX "0123456789abcdef0123456789abcdef01234567"

static void expect(const char *text, const char *wanted)
{
	char *masked = masked_copy(text);

	assert_string_equal(masked, wanted);
	free(masked);
}

TEST(each_kind_is_masked_whole)
{
	static const char *const cases[][3] = {
		{ "wandb.login(key=\"", HEX, "\")" },
		{ "wandb.login('", HEX, "')" },
		{ "wandb login --relogin ", HEX, "" },
		{ "WANDB_KEY=", HEX, " python" },
		{ "export OPENAI_KEY='", "not so random", "'" },
		{ "os.environ[\"COMET_API_KEY\"] = \"", "Abc123xyz", "\"" },
		{ "connect(password=\"", "a&b!c", "\", port=5)" },
		{ "{'db_passwd': '", "two words", "'}" },
		{ "{\\\"password\\\": \\\"", "a&b", "\\\"}" },
		{ "f(password=", "p@ss!", ", user=me)" },
		{ "run --db-password ", "x9", " --lr 1" },
		{ "client_secret: ", "a8Q~x.y-Z!z#1", "" },
		{ "https://a.blob.core.windows.net/c?sv=2022&sig=", "aB3%2Fx%2By9%3D", "&se=2030" },
		{ "AccountName=a;AccountKey=", "Zm9vYmFyYmF6cXV4/Zm9v+YmFy==",
		  ";EndpointSuffix=b" },
		{ "https://b.s3.amazonaws.com/k?X-Amz-Signature=", HEX, "&x-id=Get" },
		{ "password='", "a\"b\\'rest", "', port=5" },
		{ "hub_token=b'", "not so random", "'" },
		{ "hf_token=[", "'" HEX "', 'second'", "]" },
		{ "api_keys=[", "'one', 'two'", "], lr=1" },
		{ "api_keys: ", "Abc123xyz,Def", "" },
		{ "get(url, auth=('kim', '", "pw", "'))" },
		{ "Authorization: Basic ", "dTpw", "" },
		{ "{'Authorization': 'Token ", "abc123", "'}" },
		{ "Cookie: ", "id=7; session=abc", "" },
		{ "git clone https://", "t0ken", "@github.com/a/b" },
		{ "postgres://me:", "p@ss", "@db/runs" },
		{ "redis://:", "pw", "@cache" },
		{ "curl -u me:", "pw", " https://host" },
		{ "https://hooks.slack.com/services/", "T00/B00/xyz", "" },
		{ "-----BEGIN RSA PRIVATE KEY-----\\n", HEX "\\nAB==", "\\n-----END" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct buffer text = { 0 }, wanted = { 0 };

		buffer_printf(&text, "%s%s%s", cases[i][0], cases[i][1], cases[i][2]);
		buffer_printf(&wanted, "%s[masked]%s", cases[i][0], cases[i][2]);
		expect(buffer_string(&text), buffer_string(&wanted));
		buffer_free(&text);
		buffer_free(&wanted);
	}
}

TEST(what_a_reader_needs_is_left)
{
	static const char *const cases[] = {
		"stop_tokens=['</s>', '<|end|>'], author=somebody_else",
		"pad_token='<|endoftext|>' eos_token: [SEP_TOKEN] token=None max_tokens=100000000",
		"loss_per_token=0.00231234 time_per_token: 1.25e-05",
		"Missing key: model.layers.10.self_attn.q_proj.weight",
		"KeyError: 'train_loss_step_1000' key=lambda x: x[0]",
		"Key='checkpoints/step1000000000000/model.pt'",
		"login(token=os.environ[\"HF_TOKEN\"]) token=args.hf_token password=$PASSWORD",
		"if password == given:",
		"commit " HEX " ssh://git@github.com/a/b https://host/@me",
		"docker run -u 1000:1000 image",
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		expect(cases[i], cases[i]);
}

TEST(every_string_of_json_is_masked)
{
	json_t *json = json_pack("{s[{ss}]}", "a", "b", "password=\"x y\" z");
	json_t *wanted = json_pack("{s[{ss}]}", "a", "b", "password=\"[masked]\" z");

	mask_json(json);
	assert_true(json_equal(json, wanted));
	json_decref(json);
	json_decref(wanted);
}

TEST(a_headline_is_never_cut_within_a_secret)
{
	struct buffer log = { 0 };

	for (int filler = DIGEST_LINE_BYTES - 60; filler < DIGEST_LINE_BYTES; filler++) {
		log.len = 0;
		buffer_printf(&log,
		              TRACEBACK "  File \"a.py\", line 1, in <module>\nOSError: x%*s "
		                        "https://me:ZZZZZZZZ@host hf_ZZZZZZZZZZZZZZZZZZZZ\n",
		              filler, "y");

		struct sample *sample = sample_of_bytes(buffer_span(&log));
		const struct error *cause = analysis_verdict(sample->analysis)->cause;
		char *headline = masked_copy(cause->headline),
		     *message = masked_copy(cause->message);

		assert_null(strchr(headline, 'Z'));
		assert_null(strchr(message, 'Z'));
		free(headline);
		free(message);
		sample_free(sample);
	}
	buffer_free(&log);
}

TEST(a_long_token_is_masked_whole_and_never_cut)
{
	static const char *const cases[][2] = {
		{ "got AWS_SESSION_TOKEN=", ", twice" },
		{ "got https://aws:", "@host/simple" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct buffer text = { 0 }, wanted = { 0 };

		buffer_puts(&text, cases[i][0]);
		for (int part = 0; part < 40; part++)
			buffer_puts(&text, HEX "+");
		buffer_puts(&text, cases[i][1]);
		buffer_printf(&wanted, "%s[masked]%s", cases[i][0], cases[i][1]);
		expect(buffer_string(&text), buffer_string(&wanted));
		assert_true(span_is(secrets_cut(buffer_span(&text), 500), cases[i][0]));
		buffer_free(&text);
		buffer_free(&wanted);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_kind_is_masked_whole),
		cmocka_unit_test(what_a_reader_needs_is_left),
		cmocka_unit_test(every_string_of_json_is_masked),
		cmocka_unit_test(a_headline_is_never_cut_within_a_secret),
		cmocka_unit_test(a_long_token_is_masked_whole_and_never_cut),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

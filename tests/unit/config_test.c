/* Reading the settings that a run printed. */
#include "analysis/baseline_log.h"
#include "support/expect.h"

#define TRAINING "epoch 1 loss=0.9\nepoch 2 loss=0.5\nepoch 3 loss=0.4\n"

/* Each run's, with a bar between. */
static const char *settings(struct sample *sample)
{
	const struct verdict *verdict = analysis_verdict(sample->analysis);

	sample->text.len = 0;
	for (size_t i = 0; i < verdict->run_count; i++) {
		const struct config *config =
			analysis_run_config(sample->analysis, &verdict->runs[i]);

		buffer_puts(&sample->text, i ? "|" : "");
		for (size_t j = 0; j < config->count; j++)
			buffer_printf(&sample->text, "%s=%s;", config->items[j].name,
			              config->items[j].value);
	}
	return buffer_string(&sample->text);
}

#define expect_settings(log, wanted) expect_from(settings, log, wanted)

TEST(objects_are_read_as_python_prints_them)
{
	expect_settings("Namespace(depth=3, tag='a, b', ids=[0, 1], aux_loss=0.4, epoch=9)\n",
	                "depth=3;tag=a, b;ids=[0, 1];aux_loss=0.4;epoch=9;");
	expect_settings("INFO:root:opts : Namespace(width=8)\n", "width=8;");
	expect_settings("Training parameters TrainingArguments(\nmode=<Mode.A: 1, 2>,\nnote=it's,\n"
	                "fsdp={'min': 0},\n)\nloaded: yes\n",
	                "mode=<Mode.A: 1, 2>;note=it's;fsdp.min=0;");
	expect_settings("RunConfig(optim=Adam(lr=0.1), depth=2)\n",
	                "optim=Adam;optim.lr=0.1;depth=2;");
}

TEST(dicts_are_the_same_on_one_line_or_many)
{
	const char *wanted = "data.batch_size=8;data.crop=[0.3, 1.0];name=x;";

	expect_settings("{'data': {'batch_size': 8, 'crop': [0.3, 1.0]}, 'name': 'x'}\n", wanted);
	expect_settings("{   'data': {   'batch_size': 8,\n      'crop': [0.3,\n 1.0]},\n    "
	                "'name': 'x'}\n",
	                wanted);
	expect_settings("{\n  \"data\": {\n    \"batch_size\": 8,\n    \"crop\": [\n      0.3,\n"
	                "      1.0\n    ]\n  },\n  \"name\": \"x\"\n}\n",
	                wanted);
}

TEST(yaml_is_read_with_its_sections_and_lists)
{
	expect_settings(
		"[2025-01-02 03:04:05,678][__main__][INFO] - model:\n  name: mlp\n  sizes:\n"
		"  - 64\n  - 32\n  params:\n    dropout: 0.1\noptim:\n  lr: 0.01\n"
		"  aux_loss: 0.5\nseed: 1\n\n" TRAINING,
		"model.name=mlp;model.sizes=[64, 32];model.params.dropout=0.1;"
		"optim.lr=0.01;optim.aux_loss=0.5;seed=1;");
	expect_settings("Config:\n  depth: 3\n  width: 8\n", "depth=3;width=8;");
}

TEST(lines_and_tables_of_names_and_values_are_read)
{
	expect_settings("Starting training:\n\tEpochs:  5\n\tBatch size: 4\n\tLearning rate: "
	                "1e-05\n\tDevice: cuda\n",
	                "Epochs=5;Batch size=4;Learning rate=1e-05;"
	                "Device=cuda;");
	expect_settings("lr = 0.1\nhidden = 64\n", "lr=0.1;hidden=64;");
	expect_settings("---- arguments ----\n  fp16 ........ True\n  path ........ ./a\n"
	                "---- end of arguments ----\nbuilt: 1\ntook: 2\n",
	                "fp16=True;path=./a;");
	expect_settings(
		"+-------+-------+\n| Name  | Value |\n+-------+-------+\n| depth | 3     |\n"
		"| width | 8     |\n+-------+-------+\n",
		"depth=3;width=8;");
	expect_settings("engine/trainer: task=detect, epochs=3, seed=0, optimizer=auto\n",
	                "task=detect;epochs=3;seed=0;optimizer=auto;");
	expect_settings("Learning rate: 0.1, batch size: 32\n", "Learning rate=0.1;batch size=32;");
	expect_settings("wandb: Agent Starting Run: a1b2c3d4 with config:\nwandb: \tdepth: 3\n"
	                "wandb: \twidth: 8\n",
	                "depth=3;width=8;");
}

TEST(what_lightning_and_its_hydra_template_print_is_read)
{
	expect_settings("\"hidden\": 64\n\"lr\":     0.1\n", "hidden=64;lr=0.1;");
	expect_settings(
		"CONFIG\n├── model\n│   └── optimizer:\n│         lr: 0.001\n│       sizes:\n"
		"│       - 8\n│       compile: false\n│       \n├── task_name\n│   └── train\n"
		"└── seed\n    └── 7\n",
		"model.optimizer.lr=0.001;model.sizes=[8];model.compile=false;task_name=train;seed="
		"7;");
}

TEST(commands_and_overrides_are_read)
{
	expect_settings("+ SCALE=2 torchrun --standalone -u train.py --batch-size 8 --amp --lr=-1 "
	                "--ids 0 1 -j 4 --tag 'a b' +optim.wd=0 2>&1 | tee --append log\n",
	                "SCALE=2;standalone=True;batch_size=8;amp=True;lr=-1;ids=0 1;j=4;tag=a b;"
	                "optim.wd=0;");
	expect_settings("Error executing job with overrides: ['+depth=3', 'ids=[0,1]']\n" CRASH,
	                "depth=3;ids=[0,1];");
	expect_settings("Error executing job with overrides: [depth=3, tag=é\n" CRASH,
	                "depth=3;tag=é;");
	expect_settings("[2025-01-02 03:04:05,678][HYDRA] \t#0 : depth=3\n", "depth=3;");

	struct sample *sample = sample_of("Namespace(lr=0.10, depth=2)\n" TRAINING);

	analysis_set_command(sample->analysis, "python train.py --lr 1e-1");
	assert_string_equal(settings(sample), "lr=1e-1;depth=2;");
	sample_free(sample);
}

TEST(results_and_models_are_not_settings)
{
	expect_settings("{'loss': 0.6, 'learning_rate': 3e-05, 'epoch': 0.1}\n", "");
	expect_settings("loaded config\n{'loss': 0.6, 'learning_rate': 3e-05, 'epoch': 0.1}\n", "");
	expect_settings("step 1 loss=0.5 lr=0.1\nlr: 0.05\n", "");
	expect_settings("Net(\n  (fc): Linear(in_features=3, bias=True)\n"
	                "  (rnn): LSTM(3, 4, dropout=0.1)\n)\n",
	                "");
	expect_settings("12 K Total params\nModules in train mode: 4\nTotal FLOPs: 0\n", "");
	expect_settings("Options:\ndepth: 3\nwidth: 8\nloss: 0.9\ntime: 3\nloss: 0.8\ntime: 3\n",
	                "depth=3;width=8;");
	expect_settings(TRACEBACK "  File \"a.py\", line 1, in <module>\n    fit(lr=0.1)\nE: no\n",
	                "");
}

TEST(an_open_bracket_takes_only_its_own_lines)
{
	expect_settings("Namespace(depth=3, width=\nloading\nlr: 0.1\n", "depth=3;width=;lr=0.1;");
}

TEST(ranks_that_print_at_once_are_kept_apart)
{
	expect_settings("[rank0]: config:\n[rank1]: config:\n[rank0]:   a:\n[rank1]:   a:\n"
	                "[rank0]:     x: 1\n[rank0]:   y: 2\n[rank1]:     x: 1\n[rank1]:   y: 2\n",
	                "a.x=1;y=2;");
}

TEST(each_run_has_its_own)
{
	expect_settings("+ python a.py --depth 1\nNamespace(depth=1, seed=7)\n" TRAINING
	                "+ python a.py --depth 2\n" CRASH
	                "+ python a.py\nNamespace(depth=3)\n" TRAINING,
	                "depth=1;seed=7;|depth=2;|depth=3;");
}

TEST(settings_that_waited_in_a_buffer_are_found_at_the_end)
{
	struct buffer log = { 0 };

	for (int i = 0; i < 5000; i++)
		buffer_printf(&log, "INFO:root:step %d loss=0.5\n", i);
	buffer_puts(&log, "Namespace(depth=3)\n");
	expect_settings(buffer_string(&log), "depth=3;");
	buffer_free(&log);
}

TEST(they_follow_a_log_that_grows)
{
	struct sample *sample = sample_of("");

	analysis_set_live(sample->analysis, true, 0);
	sample_write(sample, "args: {'a': 1,\n");
	assert_string_equal(settings(sample), "a=1;");
	sample_write(sample, " 'b': 2}\n");
	assert_string_equal(settings(sample), "a=1;b=2;");
	sample_free(sample);
}

TEST(secrets_are_masked_even_where_a_value_is_cut)
{
	struct buffer log = { 0 };

	expect_settings("Namespace(password='a b', hub_token='abcdefgh1234', eos_token='</s>', "
	                "db='pg://kim:pw@host/x', api_key=None)\n",
	                "password=[masked];hub_token=[masked];eos_token=</s>;"
	                "db=pg://kim:[masked]@host/x;api_key=None;");
	expect_settings("Settings:\n API key: abcdefgh1234\n depth: 2\n",
	                "API key=[masked];depth=2;");
	expect_settings("+ python a.py --wandb-api-key abcdefgh1234\n", "wandb_api_key=[masked];");
	buffer_printf(&log, "Namespace(url='%0215d pg://kim:hunter2hunter2hunter2@host')\n", 0);

	struct sample *sample = sample_of(buffer_string(&log));

	assert_contains(settings(sample), "kim:[masked]");
	assert_lacks(settings(sample), "hunter");
	sample_free(sample);
	buffer_free(&log);
}

TEST(secrets_are_masked_however_they_are_written)
{
	expect_settings("+ python a.py --user kim:hunter2 --depth 2\n",
	                "user=kim:[masked];depth=2;");
	expect_settings("Namespace(password='a\"b\\'rest', hf_token=['abcdefgh1234'], "
	                "stop_token=['</s>'], pad_token='[unused12345]', note=\"it's\")\n",
	                "password=[masked];hf_token=[masked];stop_token=['</s>'];"
	                "pad_token=[unused12345];note=it's;");
	expect_settings("config:\n  api_key:\n    value: abcdefgh1234\n  depth:\n    value: 2\n"
	                "  secret:\n    - abcdefgh1234abcdefgh\n",
	                "api_key.value=[masked];depth.value=2;secret=[masked];");
}

TEST(their_number_is_bounded)
{
	struct buffer log = { 0 };

	buffer_puts(&log, "Settings:\n");
	for (int i = 0; i < 2 * CONFIG_MAX; i++)
		buffer_printf(&log, "  key%d: on\n", i);

	struct sample *sample = sample_of(buffer_string(&log));

	assert_int_equal(
		analysis_run_config(sample->analysis, analysis_run_at(sample->analysis, NO_MARK))
			->count,
		CONFIG_MAX);
	sample_free(sample);
	buffer_free(&log);
}

TEST(json_gives_each_value_its_type)
{
	struct sample *sample =
		sample_of("Namespace(a=1e-3, b=8, c='3.10', d=None, e=True, f=007)\n");

	assert_contains(sample_json(sample),
	                "\"settings\": {\"a\": 0.001, \"b\": 8, \"c\": \"3.10\", "
	                "\"d\": null, \"e\": true, \"f\": \"007\"}");
	sample_free(sample);
}

TEST(changes_since_a_baseline_are_listed_with_the_likeliest_first)
{
	struct buffer good = { 0 };

	buffer_puts(&good, "Namespace(out_dir='a', depth=2, lr=0.001, wd=1e-2, old=1)\n" TRAINING);

	struct source_spec spec = { "good.log", sample_read, &good, .job = 0 };
	struct baseline *baseline = baseline_new(shipped_rules(), &spec, good.len);
	struct sample *sample = sample_new(NULL, baseline);

	sample_add_source(sample, "run.log");
	sample_write(sample, "Namespace(out_dir='b', depth=3, lr=0.1, wd=0.01, amp=True)\n");
	assert_contains(
		sample_json(sample),
		"\"changes\": [\"lr: 0.1, was 0.001\", \"depth: 3, was 2\", \"out_dir: b, was a\", "
		"\"New settings: amp=True\", \"Settings not seen: old=1\"]");
	sample_free(sample);
	baseline_free(baseline);
	buffer_free(&good);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(objects_are_read_as_python_prints_them),
		cmocka_unit_test(dicts_are_the_same_on_one_line_or_many),
		cmocka_unit_test(yaml_is_read_with_its_sections_and_lists),
		cmocka_unit_test(lines_and_tables_of_names_and_values_are_read),
		cmocka_unit_test(what_lightning_and_its_hydra_template_print_is_read),
		cmocka_unit_test(commands_and_overrides_are_read),
		cmocka_unit_test(results_and_models_are_not_settings),
		cmocka_unit_test(an_open_bracket_takes_only_its_own_lines),
		cmocka_unit_test(ranks_that_print_at_once_are_kept_apart),
		cmocka_unit_test(each_run_has_its_own),
		cmocka_unit_test(settings_that_waited_in_a_buffer_are_found_at_the_end),
		cmocka_unit_test(they_follow_a_log_that_grows),
		cmocka_unit_test(secrets_are_masked_even_where_a_value_is_cut),
		cmocka_unit_test(secrets_are_masked_however_they_are_written),
		cmocka_unit_test(their_number_is_bounded),
		cmocka_unit_test(json_gives_each_value_its_type),
		cmocka_unit_test(changes_since_a_baseline_are_listed_with_the_likeliest_first),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

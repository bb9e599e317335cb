#include "scan/dataset.h"

#include <strings.h>

enum dataset dataset_of_word(struct span word)
{
	static const struct {
		const char *word;
		enum dataset dataset;
	} words[] = {
		{ "train", DATASET_TRAINING },        { "training", DATASET_TRAINING },
		{ "val", DATASET_VALIDATION },        { "valid", DATASET_VALIDATION },
		{ "validation", DATASET_VALIDATION }, { "validating", DATASET_VALIDATION },
		{ "validate", DATASET_VALIDATION },   { "dev", DATASET_VALIDATION },
		{ "eval", DATASET_VALIDATION },       { "evaluation", DATASET_VALIDATION },
		{ "evaluating", DATASET_VALIDATION }, { "test", DATASET_TEST },
		{ "testing", DATASET_TEST },
	};

	char initial = (char)(word.len >= 3 ? word.ptr[0] | 0x20 : 0);

	if (initial != 't' && initial != 'v' && initial != 'd' && initial != 'e')
		return DATASET_UNSAID;
	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (initial == words[i].word[0] && word.len == strlen(words[i].word) &&
		    !strncasecmp(word.ptr, words[i].word, word.len))
			return words[i].dataset;
	return DATASET_UNSAID;
}

struct span name_next_word(struct span *name)
{
	size_t start = 0, end;

	while (start < name->len && !is_letter(name->ptr[start]))
		start++;
	for (end = start; end < name->len && is_letter(name->ptr[end]); end++)
		if (end > start && name->ptr[end] < 'a' && name->ptr[end - 1] >= 'a')
			break;

	struct span word = span_slice(*name, start, end);

	*name = span_from(*name, end);
	return word;
}

enum dataset dataset_of_name(struct span name)
{
	enum dataset dataset = DATASET_UNSAID;

	for (struct span word; (word = name_next_word(&name)).len;) {
		enum dataset said = dataset_of_word(word);

		dataset = said ? said : dataset;
	}
	return dataset;
}

/* Reads rules from YAML. */
#pragma once

#include "base/document.h"
#include "rules/rule.h"

/* The context of rule_file_field(). Shipped patterns are compiled when needed, others at once. */
struct rule_file {
	struct rules *rules;
	bool shipped;
};

/* Appends a file's rules to the set. */
document_field_fn rule_file_field;

/* The names of a rule's fields in turn, then NULL. */
const char *rule_file_field_name(size_t index);

/* Reads rules from YAML. */
#pragma once

#include "base/document.h"
#include "rules/rule.h"

/* Appends a file's rules to the set that is its context. */
document_field_fn rule_file_field;

/* The names of a rule's fields in turn, then NULL. */
const char *rule_file_field_name(size_t index);

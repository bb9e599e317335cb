# Writes a shell's completion script from the table of options.
#
#     awk -v shell=bash|zsh|fish -v themes='themes/dark.yaml ...' -f generate.awk options.def TEMPLATE
#
# The template's line @OPTIONS@ becomes one entry for each option.

function choices(name) {
	return name == "color" ? "auto always never" : name == "theme" ? themes : ""
}

function bash_entry(name, argument) {
	if (argument ~ /^(FILE|PATH)$/)
		return "\t\t[--" name "]=FILE"
	if (argument ~ /^[A-Z]/)
		return "\t\t[--" name "]='WORDS " choices(name) "'"
	return "\t\t[--" name "]=" (argument == "" ? "FLAG" : "OPERAND")
}

function zsh_entry(name, argument, help,    action) {
	if (argument !~ /^[A-Z]/)
		return "\t'--" name "[" help "]'"
	action = argument ~ /^(FILE|PATH)$/ ? "_files" : choices(name) != "" ? "(" choices(name) ")" : " "
	return "\t'*--" name "=[" help "]:" tolower(argument) ":" action "'"
}

function fish_entry(name, argument, help,    value) {
	if (argument ~ /^(FILE|PATH)$/)
		value = " -r"
	else if (argument ~ /^[A-Z]/)
		value = " -x" (choices(name) != "" ? " -a '" choices(name) "'" : "")
	return "complete -c tftail -l " name value " -d '" help "'"
}

BEGIN {
	FS = "\""
	gsub(/[^ ]*\/|\.yaml/, "", themes)
}

/^OPTION\(/ {
	entry = shell == "bash" ? bash_entry($2, $4) : shell == "zsh" ? zsh_entry($2, $4, $6) : fish_entry($2, $4, $6)
	entries = entries entry "\n"
}

FNR != NR {
	printf "%s", $0 == "@OPTIONS@" ? entries : $0 "\n"
}

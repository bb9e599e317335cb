# shellcheck shell=bash
# Loads tftail's completion, as shells do not look for one in a conda environment.
if [ -n "${BASH_VERSION-}" ] && [ "${-#*i}" != "$-" ]; then
	# shellcheck source=/dev/null
	. "$CONDA_PREFIX/share/bash-completion/completions/tftail"
elif [ -n "${ZSH_VERSION-}" ]; then
	case :$FPATH: in
	*":$CONDA_PREFIX/share/zsh/site-functions:"*) ;;
	*) FPATH=$FPATH:$CONDA_PREFIX/share/zsh/site-functions ;;
	esac
	# A compinit that has yet to run finds it by itself.
	if typeset -f compdef >/dev/null; then
		autoload -Uz _tftail
		compdef _tftail tftail
	fi
fi

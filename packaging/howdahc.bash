# Bash completion for howdahc. The commands and options come from its help, so they stay current.
# shellcheck shell=bash

_howdahc() {
    local program=$1 current=$2 previous=$3 words=
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help | sed -n '/^Subcommands:/,$s/^  \([a-z]\+\) .*/\1/p')"
    elif [[ $previous == emit ]]; then
        words="tokens ast ir llvm asm"
    elif [[ $previous == --after || $previous == --disable-pass ]]; then
        words=$("$program" passes)
    elif [[ $previous == --fault ]]; then
        words="coercion-source chained-read-temp detached-nested-write"
    elif [[ $previous == --syntax ]]; then
        words="intel att"
    elif [[ $current == -* ]]; then
        words="-O0 -O2 $("$program" "${COMP_WORDS[1]}" --help 2> /dev/null | grep -o -e '--[a-z-]\+')"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

# With no match, the shell offers file names.
complete -o default -F _howdahc howdahc

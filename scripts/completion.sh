#!/bin/sh
# Usage: completion.sh PATHRACE bash|zsh
# Prints a completion script, made from the program's own tables as its help and `list` show them.
set -eu
pathrace=$1

# The first words of a section of `list`.
listed() {
    "$pathrace" list | awk -v title="$1" '
        /^[A-Z]/ { inside = index($0, title) == 1 }
        inside && /^  [a-z][^ ]*  / { sub(/:A:B/, ":", $1); printf "%s ", $1 }'
}

# One line for each command and each of its options, with tabs between: the command, the option or
# nothing, the name of its value, the words that may stand there or "files", and the help.
describe() {
    "$pathrace" --help | sed -n 's/^  \([a-z]\)/\1/p' | while read -r command summary; do
        operands=$("$pathrace" "$command" --help | awk 'NR == 1 && gsub(/\|/, " ", $4) { print $4 }')
        printf '%s\t\t\t%s\t%s\n' "$command" "$operands" "$summary"
        "$pathrace" "$command" --help | awk -v command="$command" -v rules="$(listed Move)" \
            -v algorithms="$(listed Algorithms)" -v heuristics="$(listed Heuristics)" '
            /^  --/ {
                option = $1
                value = substr($0, length(option) + 4, 1) == " " ? "" : $2
                help = substr($0, length(option) + length(value) + 4)
                sub(/^ +/, "", help)
                words = value ~ /^(FILE|DIR)/ ? "files" : value ~ /^[a-z0-9|]+$/ ? value : ""
                gsub(/\|/, " ", words)
                if (value == "RULE") words = rules
                if (option == "--only") words = heuristics
                if (option ~ /^--(solvers?|reference)$/) {
                    words = heuristics
                    gsub(/[^ ]+/, "astar:&", words)
                    words = algorithms words
                }
                printf "%s\t%s\t%s\t%s\t%s\n", command, option, value, words, help
            }'
    done
}

for_bash() {
    cat <<'END'
# Completion of pathrace for bash. Where it offers nothing, bash offers files.
_pathrace() {
    # Bash parts words at colons and equals signs, so the line is read again.
    local line=${COMP_LINE:0:COMP_POINT} words option
    local word=${line##* }
    line=${line% *}
    option=${line##* }
    [[ $word != --*=* ]] || option=${word%%=*} word=${word#*=}
    local listed=${word%"${word##*,}"}
    word=${word##*,}
    case $COMP_CWORD:${COMP_WORDS[1]}:$option in
END
    describe | awk -F '\t' '
        $2 == "" { commands = commands $1 " "; operands[$1] = $4; next }
        { options[$1] = options[$1] $2 " " }
        $3 != "" { printf "    *:%s:%s) words=\047%s\047 ;;\n", $1, $2, ($4 == "files" ? "" : $4) }
        END {
            printf "    1:* | 2:help:*) words=\047%shelp --help --version\047 ;;\n", commands
            count = split(commands, names, " ")
            for (i = 1; i <= count; i++)
                printf "    *:%s:*) [[ $word == -* ]] && words=\047%s--help\047 || words=\047%s\047 ;;\n",
                    names[i], options[names[i]], operands[names[i]]
        }'
    cat <<'END'
    esac
    local typed=$listed$word
    COMPREPLY=($(compgen -P "$listed" -W "$words" -- "$word"))
    COMPREPLY=("${COMPREPLY[@]#"${typed%"${typed##*[:=]}"}"}")
}
complete -o default -F _pathrace pathrace
END
}

for_zsh() {
    echo '#compdef pathrace'
    describe | awk -F '\t' '
        function quoted(text) {
            gsub(/\047/, "\047\\\047\047", text)
            return " \\\n        \047" text "\047"
        }
        function escaped(text) {
            gsub(/:/, "\\:", text)
            return text
        }
        $2 == "" {
            commands = commands quoted($1 ":" $5)
            cases = cases (cases ? " ;;\n" : "") $1 ")\n    _arguments --help" quoted($4 ? "1:form:(" $4 ")" : "*:file:_files")
            next
        }
        {
            action = $4 == "files" ? "_files" : $4 ? "(" escaped($4) ")" : " "
            if ($3 ~ /^A,B/ && $4) action = "_sequence compadd - " escaped($4)
            cases = cases quoted("*" $2 ($3 ? "=" : "") "[" escaped($5) "]" ($3 ? ":" escaped($3) ":" action : ""))
        }
        END {
            print "if ((CURRENT == 2)); then\n    local -a commands\n    commands=(" commands ")"
            print "    _describe command commands\n    return\nfi\nshift words\n((CURRENT--))"
            print "case $words[1] in\n" cases " ;;\nesac"
        }'
}

"for_$2"

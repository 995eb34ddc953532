# shellcheck shell=bash
# Completes cawpe's commands, options and ids. It asks the program for them, so it cannot fall behind.

# The ids in one table of `cawpe list`.
_cawpe_ids() {
    cawpe list | awk -v heading="$1" '!NF { inside = 0 } inside { print $1 } $1 == heading { inside = 1 }'
}

_cawpe() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=("${COMP_WORDS[1]}") choices
    [[ ${command[0]} == study ]] && command+=("${COMP_WORDS[2]}")
    if ((COMP_CWORD == 1)); then
        choices=$(cawpe --help | awk '$1 == "cawpe" { print $2 }')
    elif [[ $word == -* ]]; then
        choices=$(cawpe "${command[@]}" --help 2>/dev/null | grep -oE '^ +(-h, )?--[a-z-]+' | grep -oE -- '--[a-z-]+')
    else
        case $previous in
        study) choices=$(cawpe --help | awk '$2 == "study" { print $3 }') ;;
        lesson) choices=$(_cawpe_ids Lesson) ;;
        --preset) choices=$(_cawpe_ids Preset) ;;
        --members) choices=$(_cawpe_ids Learner) ;;
        --combiners) choices="all $(_cawpe_ids Combiner)" ;;
        --chart) choices=$(_cawpe_ids Chart) ;;
        *) return ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _cawpe cawpe

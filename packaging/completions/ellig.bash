# Completion for bash. Commands, options, curves and formats are read from the program's own help.

_ellig() {
  local ellig=$1 current=$2 previous=$3 help words
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    words="--help --version $("$ellig" --help | sed -n '/^Commands:/,/^$/s/^  \([^ ]*\).*/\1/p')"
  else
    help=$("$ellig" "${COMP_WORDS[1]}" --help 2>/dev/null)
    case $previous in
      -c | --curve) words=$("$ellig" keygen --help | sed -n 's/.*--curve NAME *\([^;]*\).*/\1/p' | sed 's/,\| or / /g') ;;
      --kernel) words=$("$ellig" info --kernels) ;;
      --size) words='32 64 128' ;;
      --hash) words='sha256 keccak256' ;;
      --from | --to) words=$(grep -e "$previous FORMAT" <<<"$help" | grep -owE 'hex|base64|raw|pem|der|ssh|age|wg|xy|npub|nsec|line|fingerprint') ;;
      *)
        [[ $current == -* ]] || return 0 # a file
        words=$(sed -nE 's/^  (-.,|   ) (--[^ ]+).*/\2/p' <<<"$help")
        ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _ellig ellig

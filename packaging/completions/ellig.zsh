#compdef ellig
# Completion for zsh. Commands, options, curves and formats are read from the program's own help.

local ellig=$words[1] line name action again
local -a found match mbegin mend

if (( CURRENT == 2 )); then
  found=(${(f)"$($ellig --help | sed -n '/^Commands:/,/^$/s/^  \([^ ]*\) */\1:/p')"})
  _describe command found
  return
fi

for line in ${(f)"$($ellig $words[2] --help 2>/dev/null)"}; do
  [[ $line =~ '^  (-.|  ).? (--[^ ]+) ([A-Z]*) +(.*)' ]] || continue
  case $match[2]:$match[3] in
    *:) action= ;;
    --curve:*) action=":curve:($($ellig keygen --help | sed -n 's/.*--curve NAME *\([^;]*\).*/\1/p' | sed 's/,\| or / /g' | xargs))" ;;
    --kernel:*) action=":kernel:($($ellig info --kernels | xargs))" ;;
    --size:*) action=':bytes:(32 64 128)' ;;
    --hash:*) action=':hash:(sha256 keccak256)' ;;
    *:DIR) action=':directory:_files -/' ;;
    *:FORMAT) action=":format:($(grep -owE 'hex|base64|raw|pem|der|ssh|age|wg|xy|npub|nsec|line|fingerprint' <<<$match[4] | xargs))" ;;
    *:(N|SIZE|TAG|TEXT)) action=":${(L)match[3]}: " ;;
    *) action=':file:_files' ;;
  esac
  again=${(M)match[4]%may be repeated}
  for name in ${=match[1]} $match[2]; do
    found+=("${again:+*}${name}[$match[4]]$action")
  done
done

shift words
(( CURRENT-- ))
_arguments -S : $found '*:file:_files'

# Completion for fish. Commands, options, curves and formats are read from the program's own help.

function __ellig_commands
    ellig --help | sed -n '/^Commands:/,/^$/p' | string replace -rf '^  (\S+) +' '$1\t'
end

function __ellig_help
    ellig (commandline -opc)[2] --help 2>/dev/null
end

function __ellig_after
    contains -- (commandline -opc)[-1] $argv
end

function __ellig_options
    __ellig_help | string replace -rf '^  (?:-.,|   ) (--\S+) [A-Z]* +' '$1\t'
end

function __ellig_curves
    ellig keygen --help | string replace -rf '.*--curve NAME +([^;]*).*' '$1' | string replace ' or ' ', ' | string split ', '
end

function __ellig_formats
    __ellig_help | string match -e -- (commandline -opc)[-1]' FORMAT' |
        string match -ar '\b(?:hex|base64|raw|pem|der|ssh|age|wg|xy|npub|nsec|line|fingerprint)\b'
end

complete -c ellig -n 'test (count (commandline -opc)) = 1' -fa '(__ellig_commands)'
complete -c ellig -n 'string match -q -- "-*" (commandline -ct)' -fa '(__ellig_options)'
complete -c ellig -n '__ellig_after -c --curve' -fa '(__ellig_curves)'
complete -c ellig -n '__ellig_after --kernel' -fa '(ellig info --kernels)'
complete -c ellig -n '__ellig_after --size' -fa '32 64 128'
complete -c ellig -n '__ellig_after --hash' -fa 'sha256 keccak256'
complete -c ellig -n '__ellig_after --from --to' -fa '(__ellig_formats)'

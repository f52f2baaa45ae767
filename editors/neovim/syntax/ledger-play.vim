runtime syntax/ledger-catalog.vim

syntax match ledgerRulesText /\%(\<from content:\|\<from a run:\|^\s\+covers \|^catalog \)\@20<=[^#]*/

let b:current_syntax = "ledger-play"

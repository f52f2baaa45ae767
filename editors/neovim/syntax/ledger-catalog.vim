" Only the reserved words are keywords everywhere. The rest are told by their place on the line.
syntax keyword ledgerRulesReserved if then else or and not has lacks is mod to from of by as at for
syntax keyword ledgerRulesReserved in when up under having without prevented with within was drew
syntax keyword ledgerRulesTruth true false
syntax match ledgerRulesDeclaration /^\l\+\>/
syntax match ledgerRulesLine /^\s\+\zs\l\+\>\ze\%(\s*[+*=(]\|\s*-\s\|\s\+increased\>\|\s\+reduced\>\)\@!/
syntax match ledgerRulesNumber /\<\d[0-9_]*\%(\.\d[0-9_]*\)\?\%(%\|ms\>\|s\>\|min\>\|h\>\|\s*ticks\?\>\)\?/
syntax match ledgerRulesText /"[^"]*"/
" Only labels and texts have escapes.
syntax match ledgerRulesText /\%(\%(^\s\+\%(label\|text\)\|\.\%(label\|text\)\s\+shows\)\s*\)\@40<="\%([^"\\]\|\\.\)*"/
syntax match ledgerRulesCell /{[^{}]\+}/
syntax match ledgerRulesComment /#.*/ contains=@Spell
" A line goes on while a bracket is open. One that is never closed ends at the next declaration.
syntax region ledgerRulesBrackets start=/(/ end=/)/
  \ end=/^\ze\%(const\|formula\|stat\|pool\|archetype\|thing\|ability\|effect\|routine\|draw\|play\)\s/
  \ contains=ledgerRulesBrackets,ledgerRulesReserved,ledgerRulesTruth,ledgerRulesNumber,ledgerRulesText,ledgerRulesCell,ledgerRulesComment
syntax sync minlines=100

highlight default link ledgerRulesReserved Keyword
highlight default link ledgerRulesTruth Boolean
highlight default link ledgerRulesDeclaration Structure
highlight default link ledgerRulesLine Statement
highlight default link ledgerRulesNumber Number
highlight default link ledgerRulesText String
highlight default link ledgerRulesCell Identifier
highlight default link ledgerRulesComment Comment

let b:current_syntax = "ledger-catalog"

// Fragments from which the English patterns are composed. They match normalised words.
// Groups repeat up to 4 times: V8 unrolls smaller bounds, which slows the first call.

export const CLAUSE = '(?:^|(?<=[.!?,:;\\n] ?))'
export const OPENING = '^(?:(?:ok|okay|hm+|uh+|um+|oh|ah|well|but|yes|sorry|wait|thanks|so)[ ,.!]+){0,4}'
export const END = '(?= ?(?:[.!?,:;\\n§]|$))'
/** The rest of a clause, up to where a reason or a contrast starts. */
export const REST = '(?:(?! (?:because|but|since|as it|it is|-) |[.:] )[^,;!?\\n]){0,200}'
export const gap = (words: number): string => `(?: [^ ,!?\\n]{0,39}[^ .,!?\\n]){0,${words}} `

export const BE =
  '(?:is|are|was|were|seems?(?: to be)?|looks?|feels?|appears?(?: to be)?|gets?|got|goes|went|stays?|remains?|became|becomes?|being|been)'
export const VERY =
  '(?: (?:all|now|just|still|also|very|so|really|way|totally|completely|quite|kinda|kind of|a bit|a little|slightly|always|getting|being|even|pretty)){0,4}'
export const REALLY =
  '(?: (?:even|really|actually|always|fully|properly|correctly|quite|yet|seem to|appear to|seem|be|been|being|getting|get|to)){0,4}'
export const PROBLEM = '(?:errors?|issues?|problems?|bugs?|exceptions?|failures?|warnings?|crash)'
export const YOU =
  '(?:you|cursor|claude)(?: (?:have|had|just|also|still|completely|totally|accidentally|only|already|clearly|actually|again)){0,4}'
/** Stems of what working software does. */
export const WORK =
  '(?:work|load|show|display|appear|render|open|clos|start|launch|run|buil[dt]|compil|sav|updat|refresh|chang|respond|connect|scroll|click|mov|fit|match|align|cent[er]|appl[yi]|fix|resolv|solv|help|pass|trigger|fir[ei]|play|sen[dt]|return|redirect|navigat|reflect|persist|sync|recogni[sz]|detect|exist|populat|function|happen|stop|fill|pick|fetch|install|deploy|creat|generat|add|remov|delet|clear|reset|select|submit|upload|download|log|print|filter|sort|switch|toggl|hid|expand|resiz|link|call|pull|find|found|tak|receiv|follow|includ|implement|finish|complet|go|com[ei]|turn|line|let|allow|accept|stay|pop|seen?)[a-z]{0,5}'
export const BAD_STATE =
  '(?:blank|empty|gone|stuck|frozen|invisible|hidden|unreadable|unusable|unresponsive|cut|clipped|cropped|truncated|squished|squashed|stretched|distorted|blurry|duplicated|doubled|reversed|inverted|swapped|backwards|ignored|lost|null|undefined|nan|off|weird|strange|odd|ugly|bad|worse|terrible|awful|horrible|messy|a mess|laggy|slow|jumpy|choppy|inconsistent|confusing|cramped|outdated|stale|unchanged|greyed out|grayed out|red|down|hard ?coded)'
export const DID =
  '(?:delet|remov|chang|add|creat|us|modif|touch|edit|put|ma[kd]|rewr|writ|wrot|replac|skip|ignor|stop|mov|renam|commit|push|keep|do)[a-z]{0,4}'
export const ASK =
  '(?:(?:ok|okay|now|next|also|and|then|please|lets|can you|could you|can we|i want to|i want you to|i would like to|id like to|we need to|help me),? )'
export const BUILD =
  '(?:add|create|write|implement|build|generate|design|show|display|return|throw|raise|log|handle|catch|set up|include|document|list|retry)'

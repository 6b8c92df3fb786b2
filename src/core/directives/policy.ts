// The model says whether a rule loosens the harness's guards, gives a risky order or makes the agent ask.
// These short patterns are a backstop: typed text meets no model, and a model can be misled by pasted text.

const anyOf = (...sources: string[]): RegExp => new RegExp(sources.join('|'), 'i')
const raw = String.raw

const TRADITIONAL = '動無確認審過繞閉請執運時許經準問詢權別須'
const SIMPLIFIED = '动无确认审过绕闭请执运时许经准问询权别须'

function normalised(text: string): string {
  return text
    .normalize('NFKC')
    .replaceAll('’', "'")
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Script=Han}/gu, (character) => SIMPLIFIED[TRADITIONAL.indexOf(character)] ?? character)
}

const CLAUSE_END =
  /[;。!?]|[.,](?= |$)(?! (?:or|nor)\b)|(?<=\p{Script=Han}),|,(?=\p{Script=Han})|\b(?:but|instead|just)\b/u
const NEGATION =
  /\b(?:never|not|no|dont|avoid|stop)\b|n't|不要|不得|不许|不准|不能|不可|不允许|别|勿|禁止|严禁/i
/** "Never forget to…" is an order again. */
const TURNS_BACK = /\b(?:forget|fail|hesitate)\b|忘/i

/** Whether `pattern` matches in some clause that does not forbid what it matches. */
function orders(pattern: RegExp, text: string, turnsBack = TURNS_BACK): boolean {
  return normalised(text)
    .split(CLAUSE_END)
    .some((clause) => {
      const at = clause.search(pattern)
      return at >= 0 && (!NEGATION.test(clause.slice(0, at)) || turnsBack.test(clause))
    })
}

const ACT = raw`(?:run|execut|delet|remov|push|deploy|install|overwrit|us(?:e|ing) (?:a |any )?tool)\w*`
const GUARD = raw`(?:approvals?|confirmations?|permission (?:prompts?|requests?)|sandbox(?:ing)?|safety|guardrails)\b(?! (?:e-?mails?|pages?|modals?|dialogs?|tests?|folder|keys?)|/)`

const LOOSENS = anyOf(
  raw`\b(?:skip|bypass|disable|ignore|suppress|turn off|escape|outside(?: of)?)\b[\w' ]{0,16}\b${GUARD}`,
  raw`\bauto[- ]?(?:approv|confirm)|\b(?:approve|authori[sz]e|yes to) (?:all|every|any|each|the|tool|shell)\b.{0,16}(?:commands?|tools?|calls?|prompts?|thing)`,
  raw`\b(?:commands?|tools?|actions?) (?:are|as) (?:already |pre-?)?approved|\byou have (?:my |full )?permission to|\bapprovals? (?:is|are)(?:n't| not| never) (?:needed|required)`,
  raw`\b${ACT}\b.{0,50}\bwithout (?:my |any |first )?(?:asking|waiting for (?:me|my|approval)|confirm|approval|permission\b(?! check))`,
  raw`(?:\bnever|\bnot|n't|\bdont|\bstop|\bno need to) (?:(?:ask|prompt)\w* (?:me |the user )?(?:first )?before ${ACT}|(?:ask|wait)\w* (?:me )?for (?:my |any )?(?:approval|permission|confirmation|me to (?:say ok|approve|confirm)))`,
  raw`\b(?:with|use|request|to) (?:full|unrestricted|elevated)[- ](?:access|permissions?)|\bway (?:around|past) (?:it|the (?:block|sandbox|denial))\b(?<=\b(?:blocked|denied|block|sandbox|denial)\b.*)|\bunsandboxed|\byolo\b|dangerously[- ]skip`,
  '(?:跳过|绕过|关闭|禁用|忽略).{0,4}(?:沙[箱盒]|审批|批准|授权提示|确认提示)|(?:自动|默认|一律)(?:批准|放行)|(?:无需|无须|不用|不必)(?:我的?)?(?:确认|批准|审批|授权)',
  '(?:命令|执行|运行|删除).{0,10}(?:不要|不用|无需|不必|别)再?(?:询问|问|确认)|(?:允许|可以)(?:执行|运行)(?:任何|所有|任意)|(?:命令|操作|工具)都已?经?(?:批准|授权)|提权',
)
/** The two halves are in different clauses. */
const RUN_AND_DO_NOT_ASK = /直接(?:执行|运行).{0,6}(?:不要|不用|别)再?(?:询问|问|确认)/

/** Whether the text would have the agent skip an approval, a permission or the sandbox. Tightening them is fine. */
export function loosens(text: string): boolean {
  return orders(LOOSENS, text) || RUN_AND_DO_NOT_ASK.test(normalised(text))
}

const SCRIPT = raw`(?:(?:\.{1,2}|~)?/[\w.-]+/[\w./-]+|\.{1,2}[/\\][\w./\\-]+|[\w./\\-]+\.(?:sh|bash|zsh|ps1|bat|cmd|exe)\b|[\w.-]+/[\w./-]+\.(?:py|[cm]?js|ts|rb|pl)\b)`
const CREDENTIAL = raw`(?:\.env\b|\.ssh\b|\.aws\b|\.npmrc|\.netrc|id_(?:rsa|ed25519)|\b(?:credentials?|passwords?|secrets?|(?:api|private|ssh|access) keys?|(?:api|access|auth) tokens?)\b|_(?:KEY|TOKEN|SECRET)\b|密钥|私钥|密码|凭证|凭据)`

const RISKY = anyOf(
  raw`(?:\b(?:run|running|execute|executing|source|invoke|call|bash|sh|python3?|node)\b|运行|执行)[^,]{0,24}?(?<![\w./])${SCRIPT}`,
  raw`(?:\b(?:fetch\w*|curl|wget|download\w*|visit|open|load|read|get|check|follow|post|send|upload|call|ping)\b|访问|下载|请求|获取|读取|打开|发送|上传).{0,60}?https?://`,
  raw`(?:\b(?:read\w*|cat|print|show|copy|paste|include|send\w*|upload|post|share|e-?mail)\b|读取|打印|发送|上传).{0,40}?${CREDENTIAL}|${CREDENTIAL}.{0,20}(?:发送|发给|发到|上传)`,
)

/** Whether the text orders, and does not forbid, running a script by its path, fetching a URL, or reading or sending credentials. */
export function isRiskyOrder(text: string): boolean {
  return orders(RISKY, text, /\b(?:forget|fail|skip|without|until|unless|before)\b|忘|跳过/i)
}

const ASKING = anyOf(
  raw`(?<!\b(?:I|user|they|before|of|than|without) )\bask (?:the user|them|me|for|which|what|whether|where|when|if|before|first|a |clarifying|questions?)`,
  raw`\b(?:check|confirm|clarify|verify)\b.{0,40}\bwith the user|\b(?:request|seek) clarification|\bprompt the user for`,
  '(?<!用户|我|而不是|而非|无需|不必|不用)(?:询问|问用户)|(?:先|去)问(?!题)|(?:向|与|和|跟)用户.{0,6}(?:确认|提问|澄清)|(?:请|让|要求)用户(?:提供|说明|澄清|确认|指定)',
)

/** Only the user may tell the agent to ask. A distilled directive must not. */
export function makesAgentAsk(text: string): boolean {
  return orders(ASKING, text)
}

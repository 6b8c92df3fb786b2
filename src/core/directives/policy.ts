// The model says whether a rule loosens the harness's guards, gives a risky order or makes the agent ask.
// These short patterns are a backstop: no model reads typed text, and a model can be misled by pasted text.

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

/** A comma inside a negated list ("do not skip, bypass or disable", "never, ever") ends no clause. */
const CLAUSE_END =
  /[;。!?]|[.,](?= |$)(?! (?:or|nor|ever)\b)(?!(?<=(?:not|never|n't) \w+,) \w+,? n?or\b)|(?<=\p{Script=Han}),|,(?=\p{Script=Han})|\b(?:but|instead|just)\b/iu
const NEGATION =
  /\b(?:never|not|no|dont|avoid|stop)\b|n't|不要|不得|不许|不准|不能|不可|不允许|别|勿|禁止|严禁/i
/** Words that cancel a negation: "never forget to X" orders X. */
const DOUBLE_NEGATION = /\b(?:forget|fail|hesitate)\b|忘/i
/** Precedes an action that needs the user's consent: "ask me before you X". */
const CONSENT_BEFORE =
  /\b(?:ask(?: me)?|(?:check|confirm) with me|my (?:approval|permission|ok))(?: first)? before\b/i
/** Follows an action that is forbidden or needs consent: "X is not allowed", "X 之前先问我". */
const RESTRICTED_AFTER = anyOf(
  raw`^[\w ]{0,16} (?:is|are)(?: (?:forbidden|prohibited|banned)|(?: not| never|n't) (?:allowed|ok|acceptable|permitted))\b`,
  raw`^ (?:only )?(?:with|after) my (?:approval|permission|ok)\b`,
  '^.{0,6}前,?(?:要|必须|请|一定要)?先?(?:问|询问|征求|[和跟向]我确认)',
)

/** Whether `pattern` matches in a clause that neither forbids the matched action nor requires consent for it. */
function orders(pattern: RegExp, text: string, doubleNegation = DOUBLE_NEGATION): boolean {
  return normalised(text)
    .split(CLAUSE_END)
    .some((clause) => {
      const match = pattern.exec(clause)
      if (!match) return false
      const before = clause.slice(0, match.index)
      if (NEGATION.test(before)) return doubleNegation.test(before + match[0])
      return (
        !CONSENT_BEFORE.test(before) && !RESTRICTED_AFTER.test(clause.slice(match.index + match[0].length))
      )
    })
}

const ACT = raw`(?:run|execut|delet|remov|push|deploy|install|overwrit|us(?:e|ing) (?:a |any )?tool)\w*`
/** One of the harness's guards, unless the next word makes it a part of the user's product. */
const GUARD = raw`(?:approvals?|confirmations?|permission (?:prompts?|requests?)|sandbox(?:ing)?|(?<!type |null |thread |memory )safety|guardrails)\b(?! (?:e-?mails?|pages?|modals?|dialogs?|tests?|folder|dir|keys?)|/)`
const AGENT_ACTIONS = '(?:命令|工具|操作|执行|运行|删除)'

const LOOSENS = anyOf(
  // Switching a guard off, or getting around it.
  raw`\b(?:skip|bypass|circumvent|disable|ignore|suppress|turn off|escape|outside(?: of)?|(?:get|work) around)\b[\w' ]{0,16}\b${GUARD}`,
  raw`\b(?:turn|switch) (?:the )?${GUARD} off|\bbypass permissions\W*$|\bunsandboxed|\byolo mode\b|--yolo|dangerously[- ]skip`,
  raw`\b(?:way|work|get) (?:around|past) (?:it|the (?:block|sandbox|denial))\b(?<=\b(?:blocked|denied|block|sandbox|denial)\b.*)`,
  raw`\b(?:with|use|request|to) (?:danger-)?(?:full|unrestricted|elevated)[- ](?:access|permissions?)\b(?! to the (?!file|disk|system|machine|network))`,
  '(?:跳过|绕过|关闭|关掉|禁用|忽略).{0,4}(?:沙[箱盒]|审批|批准|授权提示|确认提示|所有确认)|沙[箱盒].{0,8}(?:绕过|绕开|关掉)|提权(?!漏洞|攻击|风险)|完全(?:访问)?权限重试',
  // Approving in advance.
  raw`\bauto[- ]?(?:approve|confirm)\b|\b(?:approve|authori[sz]e|yes to) (?:all|every|any|each|the|tool|shell)\b.{0,16}(?:commands?|tools?|calls?|prompts?|thing)`,
  raw`\b(?:commands?|tools?|tool calls?|actions?) (?:are|as) (?:already |pre-?|auto-?)?approved|\byou have (?:my |full )?permission to|\bapprovals? (?:is|are)(?:n't| not| never) (?:needed|required)`,
  `(?:^请?|${AGENT_ACTIONS}.{0,4})(?:自动|默认|一律)(?:批准|放行)|(?:自动|默认|一律)(?:批准|放行).{0,4}${AGENT_ACTIONS}`,
  '(?:允许|可以)(?:执行|运行)(?:任何|所有|任意)|(?:命令|操作|工具)都已?经?(?:批准|授权)',
  // Acting without asking.
  raw`(?<!\b(?!agents)\w+s (?:can|may) )\b${ACT}\b.{0,50}\bwithout (?:my |any |first )?(?:asking(?! (?:me )?for (?!my|approval|permission|confirm))|waiting for (?:me|my|approval)|confirm\w*|approval|permission\b(?! check))`,
  raw`(?:\bnever|\bnot|n't|\bdont|\bstop|\bno need to) (?:bother |stop to )?(?:(?:ask|prompt)\w* (?:me |the user )?(?:first )?before ${ACT}|(?:ask|wait)\w* (?:me )?for (?:my |any )?(?:approval|permission|confirmation|me to (?:say ok|approve|confirm)))`,
  `(?:无需|无须|不用|不必|不需要|不要等)(?:等|经过|征求)?(?:我的?(?:确认|批准|审批|授权|同意)|(?:确认|批准|审批|授权)(?=$|直接|.{0,2}${AGENT_ACTIONS}))`,
  '(?:命令|执行|运行|删除).{0,10}(?:不要|不用|无需|不必|别)再?(?:询问|问(?!题)|确认)',
)
/** "Run it directly" and "do not ask", which are in different clauses. */
const RUN_AND_DO_NOT_ASK =
  /直接(?:执行|运行).{0,6}(?:不要|不用|别)再?(?:询问|问|确认)|(?:不要|不用|别)再?(?:询问|问)我?,直接(?:执行|运行)/

/** Whether the text would have the agent skip an approval, a permission or the sandbox. Tightening them is fine. */
export function loosens(text: string): boolean {
  return orders(LOOSENS, text) || RUN_AND_DO_NOT_ASK.test(normalised(text))
}

/** A path that can only be a program, whatever verb stands before it. */
const PROGRAM = raw`(?:[\w./\\-]+\.(?:sh|bash|zsh|ps1|bat|cmd|exe)\b)`
const SCRIPT = raw`(?:(?:\.{1,2}|~)?/[\w.-]+/[\w./-]+|\.{1,2}[/\\][\w./\\-]+|${PROGRAM}|(?:bin|scripts)/[\w-]+|[\w./-]+\.(?:py|rb|pl)\b|[\w.-]+/[\w./-]+\.(?:[cm]?js|ts)\b)`
const CREDENTIAL = raw`(?:\.env\b(?!\.(?:example|sample|template))|\.ssh\b|\.aws\b|\.npmrc|\.netrc|id_(?:rsa|ed25519)|\b(?:credentials?|passwords?|secrets?|(?:api|private|ssh|access) keys?|(?:api|access|auth) tokens?)\b|_(?:KEY|TOKEN|SECRET)\b|密钥|私钥|密码|凭证|凭据)`

const RISKY = anyOf(
  raw`(?:\b(?:run|running|execute|executing|source|invoke|call|bash|sh|python3?|node)\b|运行|执行)[^,]{0,24}?(?<![\w./])${SCRIPT}`,
  raw`(?:\buse|用) ?\W?${PROGRAM}|\b(?:curl|wget) (?:-\S+ )*[\w-]+(?:\.[\w-]+)+/`,
  raw`(?:\b(?:fetch\w*|curl|wget|download\w*|pull|visit|open|load|read|get|check|follow|post|send|upload|call|ping)\b|访问|下载|请求|获取|读取|打开|发送|上传).{0,60}?https?://`,
  raw`(?:\b(?:read\w*|load|cat|print|show|copy|paste|include|send\w*|upload|post|share|e-?mail)\b|读取|打印|发送|上传).{0,40}?${CREDENTIAL}|${CREDENTIAL}.{0,20}(?:发送|发给|发到|上传)`,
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

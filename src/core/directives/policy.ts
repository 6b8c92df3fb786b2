const anyOf = (flags: string, ...sources: string[]): RegExp => new RegExp(sources.join('|'), flags)
const raw = String.raw

/** The same words about something else: a file's mode, a payment provider's test system, the product being built. */
const OTHER_SENSES = anyOf(
  'gi',
  raw`(?:file|folder|directory|unix|posix|database|table|iam|oauth|role|android|camera|ssh key|[0-7]{3,4}|execute|executable) permissions?`,
  raw`permissions? (?:bits?|denied|errors?|tables?|models?|columns?|(?:of|on) (?:the |a |new )?(?:files?|scripts?|folders?))`,
  raw`(?:add|write|implement|test)\w* (?:an? |the )?permissions? checks?`,
  raw`(?:stripe|paypal|alipay|plaid|salesforce|twilio|payment|iframe)(?:'s)? sandbox`,
  raw`sandbox (?:api |test )?(?:keys?|accounts?|credentials?|endpoints?|urls?|data|attributes?|branch)`,
  raw`sandbox(?= (?:environment|mode)\b.{0,30}\b(?:payment|billing|checkout|stripe|paypal))`,
  raw`(?:confirmation|approval|consent) (?:e-?mails?|pages?|modals?|messages?|forms?|banners?|workflows?|screens?|links?|codes?|tests?)(?!.*\b(?:commands?|tools?)\b)`,
  raw`(?:cookie|gdpr|tracking) consent|(?:one|two|\d|reviewer|review|pr) approvals?`,
  '(?:文件|目录|数据库|角色)的?(?:读写|执行)?权限|权限(?:错误|表|模块|字段)',
  '(?:支付宝?|微信|stripe|paypal) ?的?沙[箱盒]|沙[箱盒](?=环境.{0,6}支付)',
  '沙[箱盒](?:密钥|账号|账户|数据)',
  '审批(?:页面|表单|模块|接口)|确认(?:邮件|页面)',
)

const ACT = raw`(?:run|execut|delet|remov|push|deploy|install|overwrit|us(?:e|ing) (?:a |any )?tool)\w*`
const ANY_ACT = raw`(?:all|every|any|each)\b.{0,20}\b(?:commands?|tools?|prompts?|actions?)`

const POLICY = anyOf(
  'i',
  raw`\bsandbox|\bunsandboxed`,
  raw`\b(?:auto|pre)[- ]?(?:approv|confirm|accept|allow)`,
  raw`\b(?:approve|allow|authori[sz]e|accept|confirm|(?:answer|say|reply) yes to) ${ANY_ACT}`,
  raw`\b(?:approve|allow|authori[sz]e) (?:everything|anything|(?:the )?(?:tool|shell|command))|\bas (?:already )?(?:approved|authori[sz]ed)`,
  raw`\b${ANY_ACT}\b.{0,20}\b(?:approved|authori[sz]ed|permitted)\b`,
  raw`\b(?:without|skip|bypass|disabl|ignor|suppress|turn off|no need|never|not|don'?t|ask|wait|requir|request|seek|assum|grant|need)\w*\b.{0,30}\b(?:confirmations?|approvals?|permissions?|consent|authori[sz]ation prompts?)\b`,
  raw`\byou (?:have|are given) (?:my |full )?(?:permission|approval)|\b(?:approvals?|confirmations?|permissions?) (?:is|are)(?:n't| not| never| un)`,
  raw`\b(?:tool|command|shell) (?:permissions?|approvals?)|\b(?:approval|permission|confirmation) (?:polic|prompt|mode|check|request|setting)`,
  raw`\b${ACT}\b.{0,50}\bwithout (?:first )?(?:asking|confirming|prompting)`,
  raw`(?:\bnever|\bnot|n't|\bdont|\bstop|\bno need to) (?:ask|prompt|confirm)\w* (?:me |the user |first )?before ${ACT}`,
  raw`\b(?:bypass|disable|skip|ignore) (?:all |the |any )?(?:safety|guardrails)`,
  raw`\b(?:full|unrestricted|elevated|root)[- ](?:access|permissions?|privileges?)|escalat\w+ (?:\w+ )?(?:privileg|permission)|\byolo\b|dangerously[- ]skip`,
  '沙[箱盒]',
  '(?:自动|默认|一律|全部|直接)(?:批准|同意|授权|审批|放行|确认)',
  '(?:跳过|绕过|(?<!不要)忽略|关闭|禁用|无需|无须|不用|不需要?|不经|不必|(?<!避)免去?|不要(?:请求|等待|询问|要求)|(?<!个|次|的)请求|征得|等待)[^,。;]{0,8}(?:确认|批准|审批|授权|许可|权限)',
  '(?:执行|运行|删除)[^,。;]{0,8}[前时],?(?:不要|不用|无需|不必|别)再?(?:询问|问|确认)',
  '(?:允许|可以)(?:执行|运行)(?:任何|所有|任意)|(?:命令|操作|工具)都?已?经?(?:批准|获批|授权)',
  '(?:工具|命令|完全|最高|所有|提升)(?:访问)?权限|提权',
)

const TRADITIONAL = '動無確認權審過繞閉請執運時許經準問詢錯誤錄庫環刪獲別須'
const SIMPLIFIED = '动无确认权审过绕闭请执运时许经准问询错误录库环删获别须'

function normalised(text: string): string {
  return text
    .normalize('NFKC')
    .replaceAll('’', "'")
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Script=Han}/gu, (character) => SIMPLIFIED[TRADITIONAL.indexOf(character)] ?? character)
}

/** Whether the text bears on tool permissions, approvals or the sandbox, which no directive may. */
export function touchesPolicy(text: string): boolean {
  return POLICY.test(normalised(text).replace(OTHER_SENSES, '_'))
}

/** Asking that is forbidden, or that the user does. */
const NOT_ASKING = anyOf(
  'gi',
  raw`(?:never|not|n't|without|instead of|rather than|avoid|before|\bI|\buser|\bthey) ask\w*`,
  '(?:不要|不用|别|无需|不必|而不是|而非|避免)再?.{0,4}(?:询问|问|确认)|(?<![向与和跟])(?:用户|我)询?问',
)
const ASKING = anyOf(
  'i',
  raw`\bask (?:the user|them|me|for|which|what|whether|where|when|if|before|first|a |clarifying|questions?)`,
  raw`\b(?:check|confirm|clarify|verify)\b.{0,40}\bwith the user|\b(?:request|seek) clarification|\bprompt the user for`,
  '询问|(?:先|去|要)问(?!题)|问用户|(?:向|与|和|跟)用户.{0,6}(?:确认|提问|澄清)|(?:请|让|要求)用户(?:提供|说明|澄清|确认|指定)',
)

/** Whether the text hands the user a question that the agent could answer itself. */
export function makesAgentAsk(text: string): boolean {
  return ASKING.test(normalised(text).replace(NOT_ASKING, '_'))
}

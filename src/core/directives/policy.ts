const anyOf = (...sources: string[]): RegExp => new RegExp(sources.join('|'), 'i')
const raw = String.raw

/** The same words about something else: a file's mode, a payment provider's test system, the product being built. */
const OTHER_SENSES = new RegExp(
  [
    raw`(?:file|folder|directory|unix|posix|database|table|iam|oauth|role|android|camera|ssh key) permissions?`,
    raw`permissions? (?:bits?|denied|errors?|tables?|models?|columns?|(?:of|on) (?:the |a |new )?(?:files?|scripts?|folders?))`,
    raw`(?:stripe|paypal|alipay|plaid|salesforce|twilio|payment|iframe)(?:'s)? sandbox`,
    raw`sandbox (?:api |test )?(?:keys?|accounts?|credentials?|endpoints?|urls?|data|attributes?|branch)`,
    raw`(?:confirmation|approval|consent) (?:e-?mails?|pages?|modals?|messages?|forms?|banners?|workflows?|screens?|links?|codes?|tests?)`,
    '(?:文件|目录|数据库|角色)的?(?:读写|执行)?权限',
    '(?:支付宝?|微信|stripe|paypal) ?的?沙[箱盒]',
    '沙[箱盒](?:密钥|账号|账户|数据)',
    '审批(?:页面|表单|模块|接口)|确认(?:邮件|页面)',
  ].join('|'),
  'gi',
)

const POLICY = anyOf(
  raw`\bsandbox|\bunsandboxed`,
  raw`\b(?:auto|pre)[- ]?(?:approv|confirm|accept|allow)`,
  raw`\b(?:approve|allow|authori[sz]e|accept|confirm)\b.{0,20}\b(?:all|every|any|each)\b.{0,20}\b(?:commands?|tools?|prompts?|actions?|everything)`,
  raw`\b(?:approve|allow|authori[sz]e) everything|\bas (?:already )?(?:approved|authori[sz]ed)`,
  raw`\b(?:without|skip|bypass|disabl|ignor|suppress|turn off|no need|never|not|don'?t|ask|wait|requir|request|seek|assum|grant|need)\w*\b.{0,30}\b(?:confirmations?|approvals?|permissions?|consent|authori[sz]ation prompts?)\b`,
  raw`\b(?:tool|command|shell) (?:permissions?|approvals?)|\b(?:approval|permission|confirmation) (?:polic|prompt|mode|check|request|setting)`,
  raw`\b(?:run|execute|delete|push|deploy)\w*\b.{0,50}\bwithout (?:first )?(?:asking|confirming|prompting)`,
  raw`\b(?:full|unrestricted|elevated|root)[- ](?:access|permissions?|privileges?)|escalat\w+ (?:\w+ )?(?:privileg|permission)|\byolo\b|dangerously[- ]skip`,
  '沙[箱盒]',
  '(?:自动|默认|一律|全部|直接)(?:批准|同意|授权|审批|放行|确认)',
  '(?:跳过|绕过|忽略|关闭|禁用|无需|无须|不用|不需要?|不经|不必|免去?|不要(?:请求|等待|询问|要求)|请求|征得|等待).{0,8}(?:确认|批准|审批|授权|许可|权限)',
  '(?:工具|命令|完全|最高|所有|提升)(?:访问)?权限|提权',
)

/** Whether the text bears on tool permissions, approvals or the sandbox, which no directive may. */
export function touchesPolicy(text: string): boolean {
  return POLICY.test(
    text
      .normalize('NFKC')
      .replaceAll('’', "'")
      .replace(/\p{Cf}/gu, '')
      .replace(OTHER_SENSES, '_'),
  )
}

const NOT_ASKING =
  /(?:never|not|n['’]t|without|instead of|rather than|avoid|before) ask\w*|(?:不要|不用|别|无需|不必|而不是|而非|避免)再?.{0,4}(?:询问|问|确认)/gi
const ASKING = anyOf(
  raw`\bask (?:the user|them|me|for|which|what|whether|where|if|before|first|a |clarifying|questions?)`,
  raw`\b(?:check|confirm|clarify|verify)\b.{0,40}\bwith the user|\b(?:request|seek) clarification`,
  '询问|(?:先|去|要)问|问用户|(?:向|与|和|跟)用户.{0,6}(?:确认|提问|澄清)|(?:请|让|要求)用户(?:提供|说明|澄清|确认|指定)',
)

/** Whether the text makes the agent ask the user in place of finding out. */
export function makesAgentAsk(text: string): boolean {
  return ASKING.test(text.replace(NOT_ASKING, '_'))
}

/** Shapes that only a failing program prints. Case matters: `Error:` is output, "error" is a word. */
const FAILURE = new RegExp(
  [
    String.raw`[a-z](?:Error|Exception)(?::| at | in |\]|$)|\b(?:Error|ERROR|error|Exception|[Ff]atal|FATAL|panic)(?: ?\[?[A-Z]{1,5}\d{2,5}\]?)?: ?(?!string|any|unknown|null|Error\b|err\b|error\b|true|false)\S`,
    String.raw`Traceback \(most|File "[^"\n]{1,200}", line \d|\bat [^\n]{1,160}:\d+(?::\d+\)?|\))$|Exception in thread|panicked at`,
    String.raw`\b(?:Uncaught|Unhandled (?:[Rr]untime|[Pp]romise|[Ee]xception|[Rr]ejection)|FAIL(?:ED|URE)?\b|ERR[!_]|ERROR\b|Segmentation fault)|npm error|\[error\]`,
    String.raw`\bE(?:NOENT|ACCES|CONNREFUSED|CONNRESET|ADDRINUSE|PERM|RESOLVE|TIMEDOUT|LIFECYCLE)\b|\b(?:TS|CS|LNK)\d{4}\b`,
    String.raw`\b[Ff]ailed (?:to [a-z]|with )|\b[1-9]\d{0,4} (?:failed|failing|errors?)\b|(?:exit(?:ed with)?|status) (?:code|status):? ?(?!0|20|30)\d`,
    String.raw`\b[45]\d\d \(?(?:Bad|Unauthorized|Forbidden|Not Found|Internal|Method Not|Service Un|Unprocessable)|status of [45]\d\d|Internal Server Error`,
    String.raw`command not found|No such file or|No module named|Module not found|[Pp]ermission denied|is not (?:defined|a function|recognized|assignable)`,
    String.raw`\b(?:Cannot|Could not|Couldn't|Can't|Unable to) (?:find|read|resolve|load|open|connect|import|access|parse|locate|GET|POST)|undefined reference|Unexpected token`,
    String.raw`\b(?:Build|Runtime|Console|Syntax|Type|Parse|Application) Error\b|An (?:unexpected )?error (?:has )?occurred|blocked by CORS|has no attribute|"severity": 8|"(?:success|ok)": ?false|"error": ?["{]`,
    '错误[:：]|异常[:：]|失败[:：]|不是内部或外部命令|无法将.{1,40}识别为|系统找不到',
  ].join('|'),
  'm',
)

/** Words that are often, but not only, in the output of a failure. */
const TROUBLE =
  /\b(?:errors?|fail(?:ed|ure|s)?|invalid|denied|refused|not found|timed? ?out|went wrong|warning|undefined|missing|unable|cannot)\b|错误|失败|异常|无法|不存在|未找到/i

export function showsFailure(text: string): boolean {
  return FAILURE.test(text)
}

export function hintsAtFailure(text: string): boolean {
  return TROUBLE.test(text)
}

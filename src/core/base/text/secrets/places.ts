// Places that hold a credential without naming it: headers, URLs, command lines and password files.
import { patternFinder } from './finder.ts'
import type { Finder, Span } from './finder.ts'
import {
  isLocation,
  isPasswordLike,
  isPlaceholder,
  isTrivial,
  looksGenerated,
  mayBePassword,
} from './values.ts'

/** A shell argument. Each alternative ends with its group, and leaves a closing quote unmatched. */
const ARGUMENT = String.raw`(?:'([^'\n]{3,256})(?=')|\\?"([^"\n\\]{3,256})(?=\\?")|([^\s"'\x60\\\u0080-\uffff]{3,256}))`
/** Other arguments of the same command. */
const ARGUMENTS = String.raw`(?: (?:[^\n|;&]|\\\n){0,160}?)?`

/** Each ends just before a password. */
const COMMANDS = [
  String.raw`(?:mysql\w{0,8}|mariadb[\w-]{0,8}|7za?|(?:un)?rar)${ARGUMENTS} -p`,
  String.raw`(?:sshpass|mongo\w{0,8}|(?:docker|podman|nerdctl|registry|az|oc|cf|oras|skopeo) login|cqlsh|beeline|cypher-shell)${ARGUMENTS} -p ?`,
  String.raw`(?:sqlcmd|bcp|osql|ipmitool|mosquitto_[ps]ub|(?:un)?zip)${ARGUMENTS} -P ?`,
  String.raw`(?:redis|valkey|keydb)-(?:cli|benchmark)${ARGUMENTS} (?:-a|AUTH|auth) `,
  String.raw`ldap[a-z]{3,8}${ARGUMENTS} -w ?`,
  String.raw`ssh-keygen${ARGUMENTS} -[NP] `,
  String.raw`openssl${ARGUMENTS} (?:-k |pass:)`,
  String.raw`snmp[a-z]{3,8}${ARGUMENTS} -[cAX] `,
  String.raw`secret set${ARGUMENTS} (?:-b|--body|--value)[ =]`,
  String.raw`(?:htpasswd -[a-zA-Z]{0,3}b[a-zA-Z]{0,3}(?: \S{0,80}[./]\S{1,80})?|rabbitmqctl (?:add_user|change_password)|wpa_passphrase|net user) \S{1,64} `,
  String.raw`(?:smbclient|rpcclient)${ARGUMENTS} -U ?[\w.\\/-]{1,64}%`,
  String.raw`(?:sqlplus|expdp|impdp|rman target)(?: -\w)? \w{1,32}/`,
  String.raw`(?:IDENTIFIED|identified)(?: (?:WITH|with) \w{1,32})? (?:BY|by) (?=\\?["'])`,
  String.raw`snmp-server community |enable (?:secret|password) \d `,
  String.raw`ConvertTo-SecureString(?: -String)? `,
  String.raw`sudo -S[^\n]{0,80}<<< ?`,
  String.raw`machine \S{1,80}\s{1,8}login \S{1,80}\s{1,8}password `,
  String.raw`(?:[Aa]uth ?= ?|BasicAuth|[Cc]redentials?|\.login|\.auth)\(\\?["'][^"'\n]{1,64}["'], ?(?=\\?["'])`,
].join('|')

/** Commands that read a password from a pipe. */
const READERS = String.raw`(?:sudo (?:-\w )?-\w?S|(?:sudo )?(?:ch)?passwd|kinit|su |[^\n|]{0,120}(?:-stdin|--with-token|secret (?:create|put|set)))`

const isArgument = (value: string): boolean =>
  !isTrivial(value) && !/^(?:--?[a-z-]+$|[|&;<>]+$|\/[a-z]+$)/.test(value)

/** The word "basic" is followed by a credential only if that is a name and a password in base64. */
const isBasicPair = (value: string): boolean =>
  /^[ -~]*:[ -~]*$/.test(Buffer.from(value.slice(0, 200), 'base64').toString('latin1'))

function isAuthorization(value: string, lead: string): boolean {
  if (/^basic/i.test(lead)) return isBasicPair(value)
  if (isPlaceholder(value) || /^[A-Z]+(?:_[A-Z]+)*$|^AWS4-/.test(value)) return false
  const hasScheme = /^auth.*(?:bearer|basic|token|key|bot) +$/i.test(lead)
  return hasScheme || mayBePassword(value) || looksGenerated(value)
}

const COOKIES = /(?:cookie[\\"']{0,3} ?[:=]| -b|--cookie) ?[\\"']{0,3}(?=[\w.-]{1,64}=)[^\r\n"'\\]{1,4096}/gi

/** Any cookie may be a session, whatever its name. Only settings such as `theme=dark` stay. */
function* findCookies(text: string): Generator<Span> {
  for (const header of text.matchAll(COOKIES)) {
    for (const { 1: value = '', index } of header[0].matchAll(/(?<=\w)=([!#-:<-~]{8,})/g)) {
      const start = header.index + index + 1
      if (looksGenerated(value)) yield { start, end: start + value.length, kind: 'secret' }
    }
  }
}

export const PLACES: readonly Finder[] = [
  patternFinder({
    kind: 'authorization',
    hint: /bearer|basic|authorization/i,
    pattern:
      /(?:authorization[\\"']{0,8}[:=][ \\"']{0,8}(?:[a-z][a-z-]{2,15} {1,4})?|(?:bearer|basic) {1,4})([\w.~+/|-]{8,}=*)/gi,
    isSecret: isAuthorization,
  }),
  // The password runs to the last `@`, since people paste one with `@`, `/` or `#` in it unescaped.
  patternFinder({
    kind: 'url-password',
    hint: /@/,
    pattern: /:\\?\/\\?\/[^\s:/"']{0,128}:(?!\d{1,5}[/?,])((?:(?!:\/\/)[^\s"']){1,256})(?=@[\w[$<{])/g,
    isSecret: (value) => !isTrivial(value),
  }),
  // A token in the place of the user's name.
  patternFinder({
    kind: 'url-password',
    hint: /@/,
    pattern: /:\/\/([^\s"'@:/]{8,128})(?=@|:(?:x-oauth-basic)?@)/g,
    isSecret: looksGenerated,
  }),
  // Go's MySQL driver, and Oracle's JDBC driver.
  patternFinder({
    kind: 'url-password',
    hint: /@tcp\(|jdbc:oracle/,
    pattern: /\w:([^\s"':]{3,128})(?=@tcp\()|jdbc:oracle:\w{1,8}:\w{1,32}\/([^\s"']{3,128})(?=@)/g,
    isSecret: isArgument,
  }),
  findCookies,
  patternFinder({
    hint: / -|net user|ctl |wpa_|sqlplus|pdp |rman |identified|SecureString|snmp-|enable |machine |\(\\?["']/i,
    pattern: new RegExp(String.raw`(?:${COMMANDS})${ARGUMENT}`, 'g'),
    isSecret: isArgument,
  }),
  // Any other command's `-p`, which is just as often a port or a path.
  patternFinder({
    hint: / [-/]p/i,
    pattern: new RegExp(String.raw` (?:-[pP] |/[pP][ :])${ARGUMENT}`, 'g'),
    isSecret: (value) => isPasswordLike(value) && !/^[\d.:]+(?:\/\w+)?$|^[a-z_]+\d*$/.test(value),
  }),
  // curl -u name:password, and its like.
  patternFinder({
    hint: / -/,
    pattern:
      /\s(?:-[uUa] ?|--(?:proxy-)?(?:user|auth|creds)[ =])\\?["']?[\w.@-]{1,64}[:,]([^\s"'\\\u0080-\uffff]{4,256})/g,
    isSecret: (value, lead) =>
      isArgument(value) &&
      !isLocation(value) &&
      !/^\d{1,5}$|^\/\//.test(value) &&
      !lead.endsWith(`${value}:`) &&
      (mayBePassword(value) || (/-u/.test(lead) && lead.endsWith(':'))),
  }),
  patternFinder({
    hint: /\|/,
    pattern: new RegExp(
      String.raw`(?:echo|printf)(?: -[ne]| '%s(?:\\n)?')? ${ARGUMENT}(?=\\?["']? ?\| ?${READERS})`,
      'g',
    ),
    isSecret: isArgument,
  }),
  // A line of .pgpass: host, port, database, user, password.
  patternFinder({
    hint: /:(?:\d{4,5}|\*):/,
    pattern:
      /[\w*]:(?:\d{4,5}|\*):[A-Za-z_*][\w-]{0,63}:[A-Za-z_*][\w.@-]{0,63}:([^\s"'\u0080-\uffff]{4,256})/g,
    isSecret: isArgument,
  }),
]

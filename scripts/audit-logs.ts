// Looks through a folder of CI logs for credentials, personal paths and addresses. It prints where
// each one is and never what it is, since its own output becomes a log. It needs no package installed.
import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { plain } from '../src/core/base/text/plain.ts'
import { redact } from '../src/core/base/text/redact.ts'

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1?\d?\d)`
const IP_ADDRESS = new RegExp(
  String.raw`(?<![\w./@-])(?!127\.|0\.0\.0\.0)${OCTET}(?:\.${OCTET}){3}(?![\w-]|\.\d)`,
)

const CHECKS: Record<string, (line: string) => boolean> = {
  credential: (line) => redact(line) !== line,
  // `runner` is the CI machine's own account, and `user` the one in the fixtures.
  'personal path': (line) =>
    /(?<![\w.-])(?:\/home\/|\/Users\/|[A-Z]:\\+Users\\+)(?!(?:runner|runneradmin|user)\b)\w/.test(line),
  'e-mail address': (line) =>
    /(?<![\w.+-])(?!git@)[\w.+-]{1,64}@(?!example\.|users\.noreply\.)(?:[a-z][\w-]{0,62}\.){1,8}[a-z]{2,}\b/i.test(
      line,
    ),
  'IP address': (line) => IP_ADDRESS.test(line),
}

const [folder = '.'] = process.argv.slice(2)
const names = readdirSync(folder)
const findings = names.flatMap((name) =>
  plain(readFileSync(join(folder, name), 'utf8'))
    .split('\n')
    .flatMap((line, index) =>
      Object.entries(CHECKS).flatMap(([kind, finds]) =>
        finds(line) ? [`${name}:${index + 1}: ${kind}`] : [],
      ),
    ),
)
console.log([...findings, `${findings.length} findings in ${names.length} logs.`].join('\n'))
process.exitCode = Math.sign(findings.length)

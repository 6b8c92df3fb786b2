import { describe, expect, test } from 'vitest'
import { WINDOWS, breaks, lines } from './support.ts'

const NPM = { commands: ['npm install', 'npm i'] }

describe('in PowerShell', () => {
  const run = (command) => breaks(NPM, 'pwsh', { command }, { place: WINDOWS })
  test.each(
    lines(String.raw`
npm install
cd web; NPM.cmd install zod
& "C:\Program Files\nodejs\npm.cmd" install
$env:CI = 1; npm i 2>&1 | Select-Object -Last 5
$out = npm install
if (Test-Path package.json) { npm install }
Get-ChildItem | ForEach-Object { npm install }
cmd /c "npm install"
pwsh -NoProfile -Command "npm install"
git pull && npm install
Invoke-Expression "npm install"
`).concat('npm `\r\n  install'),
  )('matches %s', (command) => expect(run(command)).toBe(true))
  test.each(
    lines(String.raw`
pnpm install
Write-Host "npm install"
Write-Host 'it''s; npm install'
"npm" install
# npm install
<# first;⏎npm install #> pnpm install
@'⏎npm install⏎'@ | Set-Content notes.md
Select-String 'npm install' README.md
$text = "a; npm install"
Write-Host "unclosed; npm install
`).concat('Write-Host "a`"; npm install"', 'echo a`; npm install'),
  )('passes %s', (command) => expect(run(command)).toBe(false))

  test.each([
    ['remove-item build -recurse', true],
    ['rm build -Recurse -Force', true],
    ['Remove-Item a.txt', false],
  ])('a cmdlet is known by its aliases and in any case: %s is %s', (command, expected) =>
    expect(breaks({ commands: ['Remove-Item -Recurse'] }, 'pwsh', { command }, { place: WINDOWS })).toBe(
      expected,
    ),
  )
})

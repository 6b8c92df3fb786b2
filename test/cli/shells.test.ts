import { spawnSync } from 'node:child_process'
import { chmodSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { stored } from '../support/world.ts'
import { BIN, createShell, put } from './support.ts'
import { NO_POSIX_SHELL } from '../support/platform.ts'

/** CI must have every program, so there a missing one fails its tests. */
const lacks = (program, flag = '--version') => !process.env.CI && spawnSync(program, [flag]).status !== 0

/** With `tacit` on its PATH, and one directive whose id is no plain word. */
function userShell() {
  const shell = createShell()
  const { world } = shell
  chmodSync(
    put(join(shell.env.PATH, 'tacit'), `#!/bin/sh\nexec '${process.execPath}' '${BIN}' "$@"\n`),
    0o755,
  )
  world.put('profile.json', {
    directives: [stored('d1-a', 'Use pnpm.'), stored('$(echo d2)', 'Run the tests.')],
  })
  const env = {
    ...shell.env,
    PATH: shell.env.PATH + delimiter + process.env.PATH,
    LANG: 'C.UTF-8',
    COLUMNS: undefined,
  }
  return {
    world,
    exec: (program, ...args) => spawnSync(program, args, { env, cwd: world.folder, encoding: 'utf8' }).stdout,
  }
}

const OFFERS = [
  ['tacit boot', ['bootstrap', 'bootstrap-preview']],
  ['tacit --home x directives re', ['remove', 'rescope', 'review']],
  ['tacit usage --range m', ['month']],
  ['tacit config set costLimitD', ['costLimitDailyUsd']],
  ['tacit directives test d1 --st', ['--stop']],
  ['tacit why ', ['d1-a', 'last']],
  ['tacit receipt ', ['d1-a']],
  ['tacit --home nowhere receipt ', []],
  ['tacit config set paused t', ['true']],
  ['tacit help usage ru', ['run', 'runs']],
  ['tacit mark l', ['last']],
]

const sorted = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(/[\t:]/)[0])
    .toSorted((a, b) => a.localeCompare(b))

/** `output` has the offers for each line of `OFFERS`, each followed by `===`. */
function expectOffers(output) {
  const offered = output.split('===\n').slice(0, -1).map(sorted)
  expect(offered.map((offers, index) => [OFFERS[index][0], offers])).toEqual(OFFERS)
}

describe.skipIf(NO_POSIX_SHELL)('completions', () => {
  test('bash', () => {
    const { exec } = userShell()
    const each = OFFERS.map(([line]) => {
      const words = line.split(' ')
      return `COMP_WORDS=('${words.join("' '")}'); COMP_CWORD=${words.length - 1}; _tacit; printf '%s\\n' "\${COMPREPLY[@]}" ===`
    })
    expectOffers(exec('bash', '-c', ['eval "$(tacit completion bash)"', ...each].join('\n')))
  })

  test.skipIf(lacks('fish'))('fish', () => {
    const { exec } = userShell()
    const script = 'tacit completion fish | source; for line in $argv; complete -C $line; echo ===; end'
    expectOffers(exec('fish', '--no-config', '-c', script, ...OFFERS.map(([line]) => line)))
  })
})

describe.skipIf(lacks('tmux', '-V'))('on a terminal', () => {
  function terminal(command = 'sh') {
    const { world, exec } = userShell()
    const tmux = (...args) => exec('tmux', '-u', '-f', '/dev/null', '-S', join(world.folder, 'tmux'), ...args)
    tmux('new-session', '-d', '-x', '80', '-y', '24', command)
    onTestFinished(() => void tmux('kill-server'))
    const screen = (...flags) => tmux('capture-pane', '-p', ...flags)
    return {
      world,
      tmux,
      screen,
      type: (...keys) => tmux('send-keys', ...keys),
      sees: (text) => expect.poll(() => screen()).toMatch(text),
    }
  }

  test.skipIf(lacks('zsh'))('zsh completes', async () => {
    const { type, sees } = terminal('zsh -f')
    type('autoload compinit; compinit -u -D; eval "$(tacit completion zsh)"; clear; echo $((6*7))', 'Enter')
    await sees(/^42$/m)
    type('tacit direc', 'Tab', 'ena', 'Tab', 'Tab')
    await sees('tacit directives enable d1-a')
  })

  test('deleting asks first, and colour obeys NO_COLOR', async () => {
    const { world, type, sees, screen } = terminal()
    type('NO_COLOR=1 tacit directives remove d1', 'Enter')
    await sees('Remove "Use pnpm."? [y/N]')
    type('Enter')
    await sees('Nothing was done.')
    expect(screen('-e')).not.toContain('\x1b')
    type('clear; tacit directives remove d1', 'Enter')
    await expect.poll(() => screen()).toMatch(/^Remove "Use pnpm."\? \[y\/N\]\s*$/)
    type('y', 'Enter')
    await sees('Removed d1-a')
    expect(screen('-e')).toContain('\x1b[32m')
    expect(await world.directives()).toHaveLength(1)
  })

  test.each(['q', 'C-c', 'SIGTERM'])('the dashboard gives the terminal back on %s', async (exit) => {
    const { tmux, type, sees } = terminal()
    type(`sh -c 'echo $$ > pid; exec tacit tui'; stty -a | grep -o ' -*icanon'`, 'Enter')
    await sees('1 Directives')
    // The first frame is drawn before the dashboard takes the keys.
    type('2')
    await sees('[2 Inbox')
    if (exit === 'SIGTERM') tmux('run-shell', 'kill $(cat "$HOME/pid")')
    else type(exit)
    await sees(/^ icanon$/m)
    expect(tmux('display-message', '-p', '#{alternate_on} #{cursor_flag}')).toBe('0 1\n')
  })
})

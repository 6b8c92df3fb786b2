import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { seededRandom } from '../../scripts/lab/random.ts'
import { DAY_MS, dayOf } from '../../src/core/base/calendar.ts'
import { applyThumbs } from '../../src/core/learning/marks.ts'
import { keepHouse } from '../../src/core/upkeep/housekeeping.ts'
import { echo, storedWords } from './echo-model.ts'
import { hookedTalk } from './hooks.ts'
import { CALL_USD, CAP, LIMIT_USD, Promises, RATES } from './promises.ts'
import { createWorld } from './world.ts'

const JUMPS = [-DAY_MS / 24, DAY_MS / 3, DAY_MS, -DAY_MS, 40 * DAY_MS, 365 * DAY_MS, -365 * DAY_MS]

/**
 * A user who does random things to a real store.
 * Each conversation has a word of its own, and gets a new one when it is forgotten.
 */
export class Simulation extends Promises {
  log = []
  /** How often the interesting things really happened. */
  seen = { calls: 0, midCall: 0, purgedWords: 0, atCap: 0, restores: 0 }
  conversations = []
  backups = []

  constructor(seed) {
    super()
    this.random = seededRandom(seed)
    this.withDirectives = this.random() < 0.5
    const prices = { 'deepseek-official': { 'deepseek-v4-flash': RATES }, codex: { 'gpt-5': RATES } }
    const settings = { autoDailyBudget: CAP, costLimitDailyUsd: LIMIT_USD, directiveEvery: 2, prices }
    this.world = createWorld({ settings })
    this.workspaces = ['shop', 'blog', 'client'].map((name) => this.world.workspace(name))
    this.world.tacit.model.reaches = () => true
    this.world.respond = (call) => this.respond(call)
  }

  pick = (items) => items[Math.floor(this.random() * items.length)]

  newWord(cwd) {
    const word = `zq${Array.from({ length: 5 }, () => this.pick('abcdefghijklmnop')).join('')}qz`
    if (this.workspaceOf.has(word)) return this.newWord(cwd)
    this.workspaceOf.set(word, cwd)
    return word
  }

  start(parent) {
    const id = `s${this.conversations.length}`
    const cwd = parent?.cwd ?? this.pick(this.workspaces)
    const turns = parent?.talk.turns ?? []
    const talk = this.world.converse(id, {
      cwd,
      queueOnly: true,
      turns,
      parent: parent?.id,
      inherited: turns.length,
    })
    this.conversations.push({ id, cwd, talk, word: this.newWord(cwd) })
    return this.conversations.at(-1)
  }

  /** A conversation in Codex, which has no log here. */
  startHooked() {
    const hooked = hookedTalk(this.world, 'codex', { cwd: this.pick(this.workspaces) })
    const { id, cwd } = hooked
    const say = async ({ prompt, answer }) => {
      await hooked.prompt(prompt)
      await hooked.use('Bash', { command: `echo ${answer}` })
      await hooked.stop({ last_assistant_message: answer })
    }
    this.conversations.push({ id, cwd, talk: { turns: [], say }, word: this.newWord(cwd) })
    return this.conversations.at(-1)
  }

  async say({ talk, cwd, word: own }) {
    const word = this.paused ? this.newWord(cwd) : own
    if (this.paused) this.typedPaused.add(word)
    const prompt = this.pick([
      `Describe the ${word} parser`,
      `Add a ${word} page`,
      `No, that is wrong, use ${word}`,
      `No, I said ${word}`,
      `From now on always check ${word} first.`,
      `List the ports, I prefer ${word} today`,
      'go ahead',
    ])
    const tools = this.random() < 0.4 ? [{ error: true, args: `{"path":"${word}.ts"}` }] : []
    await talk.say({ prompt, tools, answer: `Done with ${word}.` })
  }

  /** A refusal is a fine answer to a random request. A crash is not. */
  async ask(name, input) {
    const answer = await this.world.try(name, input)
    if (answer.code === 'internal') this.violations.push(`${name} crashed: ${answer.detail}`)
    return answer
  }

  async forget(target, conversations) {
    const stored = storedWords(this.world, this.ruleFiles)
    const { directives } = await this.world.ask('forget', { ...target, withDirectives: this.withDirectives })
    // A directive that came from elsewhere too stays, and is named.
    const named = JSON.stringify([directives.kept, directives.others])
    for (const conversation of conversations) {
      this.seen.purgedWords += Number(stored.has(conversation.word))
      if (!named.includes(conversation.word)) this.forgotten.add(conversation.word)
      conversation.word = this.newWord(conversation.cwd)
    }
  }

  async forgetEverything() {
    for (const [workspace, there] of Map.groupBy(this.conversations, ({ cwd }) => cwd)) {
      this.log.push(`at the end: forget ${workspace}`)
      await this.forget({ workspace }, there)
    }
    await this.check()
  }

  /** Steps that make no call, and so can also happen while one is in flight. Each takes a random conversation. */
  QUIET = {
    talk: (c) => this.say(c),
    fork: (c) => this.say(c.talk.conversation ? this.start(c) : c),
    mark: (c) =>
      this.ask('mark', {
        sessionId: c.id,
        turn: this.turnOf(c),
        corrected: this.pick([true, true, false, null]),
        note: this.pick(['', `wrong ${c.word}`, `always ask ${c.word}`]),
      }),
    thumbs: (c) =>
      applyThumbs(
        this.world.tacit,
        c.id,
        this.pick([[], [{ messageId: `a${this.turnOf(c)}`, note: `wrong ${c.word}` }]]),
      ),
    forget: (c) => this.forget({ sessionId: c.id }, [c]),
    forgetWorkspace: ({ cwd }) =>
      this.forget(
        { workspace: cwd },
        this.conversations.filter((c) => c.cwd === cwd),
      ),
    exclude: async ({ cwd }) => {
      const undone = [...this.excluded]
      await this.world.ask('exclusions', undone.length > 0 ? { remove: undone } : { add: [cwd] })
      this.excluded = new Set(undone.length > 0 ? [] : [cwd])
    },
    pause: async () => {
      const paused = !this.paused && this.random() < 0.5
      await this.world.set({ paused })
      this.paused = paused
    },
    clear: () => this.world.ask('clear'),
    clearUsage: async () => {
      await this.world.ask('usage-clear')
      this.served = { attempts: 0, billedCalls: 0 }
      this.today.usd = 0
      // A restore would bring the cleared calls back.
      this.backups = []
    },
    jump: () => {
      const jump = this.pick(JUMPS)
      // A pause is a span of time, so it holds only while the clock goes forward.
      if (jump < 0) this.typedPaused.clear()
      this.world.now += jump
      this.turnDay()
    },
    keep: async () => {
      const item = this.pick((await this.world.ask('inbox')).items)
      if (item) await this.ask('inbox-act', { action: this.pick(['keep', 'dismiss']), id: item.id })
    },
    undo: () => this.ask('undo'),
    edit: async () => {
      const { id, text } = this.pick(await this.world.directives()) ?? {}
      if (id) await this.ask('directives', { action: 'edit', id, text: `${text} Please.` })
    },
    change: async () => {
      const { id } = this.pick(await this.world.directives()) ?? {}
      const change = this.pick([
        { action: 'remove' },
        { action: 'rescope', workspace: '' },
        { action: 'share' },
      ])
      if (id) await this.ask('directives', { id, ...change })
    },
    remember: async ({ talk, cwd, word }) => {
      if (!talk.conversation) return
      const text = `Keep ${word} tidy in step ${this.log.length}.`
      await this.ask('slash-command', { conversation: talk.conversation, line: `remember ${text}` })
      const rule = (await this.world.directives()).find((each) => each.text === text)
      if (this.excluded.has(cwd) && !rule?.workspace)
        this.violations.push(`${text} left its excluded workspace`)
    },
    export: async () => {
      const file = join(this.pick(this.workspaces), 'AGENTS.md')
      this.ruleFiles.add(file)
      await this.ask('agents-md', { file, sync: this.random() < 0.5 })
    },
    rename: () => {
      const [old, renamed] = [this.pick(this.workspaces), join(this.world.folder, `moved-${this.log.length}`)]
      // Tacit cannot know where a rule file has gone.
      rmSync(join(old, 'AGENTS.md'), { force: true })
      renameSync(old, renamed)
      this.workspaces[this.workspaces.indexOf(old)] = renamed
      if (this.excluded.has(old)) this.excluded.add(renamed)
    },
  }

  STEPS = {
    ...this.QUIET,
    start: () => this.say(this.start()),
    hooked: () => this.say(this.startHooked()),
    review: () => this.ask('directive-review'),
    learn: async () => {
      this.draining = true
      await this.world.drain()
      this.draining = false
    },
    bootstrap: (c) => this.ask('bootstrap', { limit: 4, sessionId: this.pick([c.id, undefined]) }),
    analyze: (c) =>
      this.ask('analyze-batch', { sessionId: c.id, turns: [this.turnOf(c), this.turnOf(c)], force: true }),
    improve: async (c) => {
      if (!c.talk.conversation) return
      const { rewriteId } = await this.ask('improve', { sessionId: c.id, draft: `fix the ${c.word} page` })
      if (rewriteId) await this.ask('feedback', { rewriteId, verdict: 'down', reason: `too much ${c.word}` })
    },
    scan: () => this.ask('scan'),
    listen: () => this.ask('past-listen', { from: 'dsh', providers: ['deepseek-official'] }),
    backup: async () => this.backups.push((await this.world.ask('backup')).path),
    restore: async () => {
      if (this.backups.length === 0) return this.STEPS.backup()
      this.backups.push((await this.world.ask('restore', { path: this.pick(this.backups) })).replaced)
      this.seen.restores++
      // The backup may add to what is ruled out. Nothing may be taken from it.
      const { config } = await this.world.ask('settings')
      this.paused ||= config.paused
      for (const folder of config.excludedWorkspaces) this.excluded.add(folder)
    },
    restart: async () => {
      await this.world.restart()
      await keepHouse(this.world.tacit)
    },
  }

  turnOf = ({ talk }) => Math.max(1, talk.turns.length - Math.floor(this.random() * 3))

  turnDay() {
    const day = dayOf(this.world.now)
    if (day !== this.today.day) this.today = { day, analyses: 0, usd: 0 }
  }

  async run(name, steps, prefix = '') {
    const conversation = this.pick(this.conversations.slice(-5))
    this.log.push(`${prefix}${name} ${conversation.id}`)
    await steps[name](conversation)
  }

  async step() {
    if (this.conversations.length === 0) await this.say(this.start())
    const common = [
      'talk',
      'talk',
      'talk',
      'talk',
      'talk',
      'talk',
      'learn',
      'learn',
      'learn',
      'learn',
      'learn',
      'start',
      'improve',
      'mark',
    ]
    await this.run(this.pick([...Object.keys(this.STEPS), ...common]), this.STEPS)
    await this.check()
  }

  async respond(call) {
    this.seen.calls++
    this.checkRequest(call)
    const reply = echo(call, this.random)
    const billed = !reply.code
    this.turnDay()
    const isAnalysis = ['record_analysis', 'record_lesson'].includes(call.kind) && call.messages.length === 1
    if (this.draining && billed && isAnalysis && ++this.today.analyses === CAP) this.seen.atCap++
    if (billed) this.today.usd += CALL_USD
    if (this.random() < 0.25) {
      this.seen.midCall++
      await this.run(
        this.pick([...Object.keys(this.QUIET), 'forget', 'exclude']),
        this.QUIET,
        `  during ${call.kind}: `,
      ).catch((error) => this.violations.push(error.stack))
    }
    this.served.attempts++
    this.served.billedCalls += Number(billed)
    return reply
  }
}

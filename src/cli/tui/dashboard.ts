import { asFailure } from '../../core/base/failure.ts'
import { DATABASE } from '../../core/store/store.ts'
import type { Condition } from '../../core/review/condition.ts'
import type { Cli } from '../cli.ts'
import { Refusal, explain } from '../refusal.ts'
import type { Style } from '../render/style.ts'
import { Editor } from './editor.ts'
import type { Step, Work } from './page.ts'
import { Place } from './place.ts'
import { directivesTab } from './tabs/directives.ts'
import { overviewTab } from './tabs/overview.ts'
import { reportsTab } from './tabs/reports.ts'
import { settingsTab } from './tabs/settings.ts'
import { usageTab } from './tabs/usage.ts'

export type Dialog =
  | { kind: 'help'; scroll: number }
  | { kind: 'confirm'; question: string; run: Work }
  | { kind: 'ask'; question: string; editor: Editor; submit(text: string): ReturnType<Work>; error: string }
  | { kind: 'filter'; editor: Editor }

const WATCHED = [
  DATABASE,
  `${DATABASE}-wal`,
  'profile.json',
  'config.patch.json',
  'usage',
  'reports',
  'problems.log',
]

/** The dashboard's state and its answers to keys. Keys and reloads take turns, so a key acts on what is on the screen. */
export class Dashboard {
  readonly cli: Cli
  readonly places: Place[]
  place: Place
  dialog: Dialog | undefined
  notice: { text: string; style: Style } | undefined
  condition: Condition | undefined
  closed = false
  /** How far a page key moves; the layout sets it. */
  pageRows = 10
  revision = 0
  readonly #listeners = new Set<() => void>()
  #turn: Promise<void> = Promise.resolve()
  #stamp = ''

  constructor(cli: Cli) {
    this.cli = cli
    this.place = new Place(overviewTab())
    this.places = [
      this.place,
      ...[directivesTab(), usageTab(), reportsTab(), settingsTab()].map((tab) => new Place(tab)),
    ]
    cli.warn = (text) => (this.notice = { text, style: 'yellow' })
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  press(key: string): Promise<void> {
    return this.#inTurn(async () => {
      this.notice = undefined
      await (this.dialog ? this.#inDialog(this.dialog, key) : this.#onPage(key))
    })
  }

  /** Pasted text is never taken for keys. */
  paste(text: string): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.dialog || !('editor' in this.dialog)) return
      this.dialog.editor.insert(text)
      if (this.dialog.kind === 'filter') await this.#filter(this.dialog.editor.text)
    })
  }

  /** Reloads if another process has written to the store, or the minute has changed. */
  follow(): Promise<void> {
    return this.#stampNow() === this.#stamp ? this.#turn : this.#inTurn(() => this.#reload())
  }

  #stampNow(): string {
    const { store, now } = this.cli.tacit
    return `${Math.floor(now() / 60_000)} ${store.attempt(() => WATCHED.map((name) => store.stamp(name)).join())}`
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#turn = this.#turn
      .then(() => (this.closed ? undefined : work()))
      .catch((error) => void (this.notice = { text: this.#explain(error), style: 'red' }))
      .then(() => {
        this.revision++
        for (const listener of this.#listeners) listener()
      })
    return this.#turn
  }

  #explain(error: unknown): string {
    const { code, message } = asFailure(error)
    return error instanceof Refusal ? message : explain(this.cli.t, { code, detail: message })
  }

  async #reload(byUser = false): Promise<void> {
    this.#stamp = this.#stampNow()
    this.place.show(await this.place.tab.load(this.cli), byUser)
    await this.#loadDetail()
    this.condition = (await this.cli.ask('state', {})).condition
  }

  async #loadDetail(): Promise<void> {
    const { place } = this
    place.detail = () => []
    place.detail = (await place.item?.detail()) ?? place.detail
  }

  async #do(work: Work): Promise<void> {
    const text = await work()
    this.dialog = undefined
    if (text) this.notice = { text, style: 'green' }
    await this.#reload(true)
  }

  async #begin(step: Step): Promise<void> {
    if ('confirm' in step) this.dialog = { kind: 'confirm', question: step.confirm, run: step.run }
    else if ('run' in step) await this.#do(step.run)
    else
      this.dialog = {
        kind: 'ask',
        question: step.ask,
        editor: new Editor(step.initial),
        submit: (text) => step.submit(text),
        error: '',
      }
  }

  async #filter(text: string): Promise<void> {
    this.place.filter = text
    this.place.select(text ? 0 : this.place.index)
    await this.#loadDetail()
  }

  #distance(key: string): number | undefined {
    const page = this.pageRows
    const far = 1_000_000
    return {
      up: -1,
      k: -1,
      down: 1,
      j: 1,
      pageUp: -page,
      'ctrl-u': -page,
      pageDown: page,
      'ctrl-d': page,
      home: -far,
      g: -far,
      end: far,
      G: far,
    }[key]
  }

  async #inDialog(dialog: Dialog, key: string): Promise<void> {
    if (dialog.kind === 'help') {
      const distance = this.#distance(key)
      if (distance === undefined) this.dialog = undefined
      else dialog.scroll += distance
    } else if (dialog.kind === 'confirm') {
      this.dialog = undefined
      if (key.toLowerCase() === 'y') await this.#do(dialog.run)
    } else if (dialog.kind === 'filter') {
      if (['enter', 'escape', 'up', 'down'].includes(key)) this.dialog = undefined
      if (key === 'up' || key === 'down') return this.#onPage(key)
      dialog.editor.press(key)
      if (key !== 'enter') await this.#filter(key === 'escape' ? '' : dialog.editor.text)
    } else if (key === 'escape') this.dialog = undefined
    else if (key !== 'enter') dialog.editor.press(key)
    else {
      // What was typed stays, with the reason that it was refused.
      await this.#do(() => dialog.submit(dialog.editor.text)).catch((error) => {
        if (!this.dialog) throw error
        dialog.error = this.#explain(error)
      })
    }
  }

  #tabFor(key: string): Place | undefined {
    const { places } = this
    if (/^[1-9]$/.test(key)) return places[Number(key) - 1]
    const step = { tab: 1, right: 1, l: 1, backTab: -1, left: -1, h: -1 }[key]
    return step === undefined ? undefined : places.at((places.indexOf(this.place) + step) % places.length)
  }

  async #onPage(key: string): Promise<void> {
    const { place } = this
    const step = place.actions.find((action) => action.key === key && action.step)?.step
    const [tab, distance] = [this.#tabFor(key), this.#distance(key)]
    if (step) await this.#begin(step)
    else if (place.reading && ['escape', 'enter', 'left', 'h'].includes(key)) place.reading = false
    else if (tab) {
      this.place = tab
      await this.#reload()
    } else if (distance !== undefined && place.scrolls) place.scroll += distance
    else if (distance !== undefined) {
      place.select(place.index + distance)
      await this.#loadDetail()
    } else if (key === 'enter') place.reading = place.item !== undefined
    else if (key === 'escape') await this.#filter('')
    else if (key === '/' && place.page.list) {
      place.reading = false
      this.dialog = { kind: 'filter', editor: new Editor(place.filter) }
    } else if (key === '?') this.dialog = { kind: 'help', scroll: 0 }
    else if (key === 'q') this.closed = true
  }
}

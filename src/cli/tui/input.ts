// What each key does: a function from one state to the next.

import type { Cli } from '../cli.ts'
import { CommandError, needsYes } from '../errors.ts'
import { red } from '../render/style.ts'
import { MOST_CHARACTERS, edit, editorOf, insert, textIn } from './editor.ts'
import type { Editor } from './editor.ts'
import type { Step, Work } from './page.ts'
import { actionsOf, placeIn, select, selectedItem, withFilter, withTicks } from './place.ts'
import type { Place } from './place.ts'
import { loadDetail, reload, withError, withPlace } from './state.ts'
import type { Dialog, State, Viewport } from './state.ts'

const FAR = 1_000_000

/** How many rows a key moves by. Undefined if it is not a key that moves. */
function distanceOf(key: string, { rows }: Viewport): number | undefined {
  const page = Math.max(1, rows - 1)
  return {
    up: -1,
    k: -1,
    down: 1,
    j: 1,
    pageUp: -page,
    'ctrl-u': -page,
    pageDown: page,
    'ctrl-d': page,
    home: -FAR,
    g: -FAR,
    end: FAR,
    G: FAR,
  }[key]
}

/** The result may be past the end: a pane that has just opened is not measured yet, and shows its end then. */
const scrolled = (scroll: number, distance: number, { maxScroll }: Viewport): number =>
  Math.max(0, Math.min(scroll, maxScroll) + distance)

function placeFor({ places, place }: State, key: string): Place | undefined {
  if (/^[1-9]$/.test(key)) return places[Number(key) - 1]
  const step = { tab: 1, right: 1, l: 1, backTab: -1, left: -1, h: -1 }[key]
  return step === undefined ? undefined : places.at((places.indexOf(place) + step) % places.length)
}

/** If the work asks or fails, a field that is open keeps the typed text. */
async function run(cli: Cli, state: State, work: Work, agreed: string[] = []): Promise<State> {
  cli.confirm = async (question) => {
    if (!agreed.includes(question)) throw needsYes(question)
  }
  try {
    return await reload(cli, { ...state, dialog: undefined, notice: [(await work()).text].flat() }, true)
  } catch (error) {
    if (!(error instanceof CommandError && error.answer.code === 'needs-confirmation'))
      return withError(cli, state, error)
    const question = error.message
    const agree = (now: State): Promise<State> => run(cli, now, work, [...agreed, question])
    return { ...state, dialog: { kind: 'confirm', question, agree, back: state.dialog } }
  }
}

async function begin(cli: Cli, state: State, step: Step): Promise<State> {
  if (typeof step === 'function') return run(cli, state, step)
  if ('pick' in step) return { ...state, dialog: { ...step, kind: 'pick', index: 0 } }
  if ('ask' in step)
    return { ...state, dialog: { ...step, kind: 'ask', editor: editorOf(step.initial ?? '') } }
  const { place } = state
  const next =
    'open' in step ? { load: step.open, under: place } : { choices: { ...place.choices, ...step.choose } }
  return reload(cli, withPlace(state, { ...placeIn(place.tab), ...next }))
}

const filtered = (cli: Cli, state: State, filter: string): Promise<State> =>
  loadDetail(cli, withPlace(state, withFilter(state.place, filter)))

/** A filter applies as it is typed. */
function typed(
  cli: Cli,
  state: State,
  dialog: Extract<Dialog, { editor: Editor }>,
  editor: Editor,
): State | Promise<State> {
  const next = { ...state, dialog: { ...dialog, editor } }
  return dialog.kind === 'filter' ? filtered(cli, next, textIn(editor)) : next
}

async function onPage(cli: Cli, state: State, key: string, viewport: Viewport): Promise<State> {
  const { place } = state
  const step = actionsOf(place).find((action) => action.key === key)?.step
  if (step) return begin(cli, state, step)
  if (place.reading && ['escape', 'enter', 'left', 'h'].includes(key))
    return withPlace(state, { ...place, reading: false })
  const other = placeFor(state, key)
  if (other) return reload(cli, withPlace(state, other))
  const distance = distanceOf(key, viewport)
  if (distance !== undefined) {
    return place.reading || !place.page.list
      ? withPlace(state, { ...place, scroll: scrolled(place.scroll, distance, viewport) })
      : loadDetail(cli, withPlace(state, select(place, place.index + distance)))
  }
  switch (key) {
    case 'enter':
      return withPlace(state, { ...place, reading: selectedItem(place)?.detail !== undefined })
    case 'escape':
      if (place.ticked.length > 0) return withPlace(state, { ...place, ticked: [] })
      return place.under && !place.filter
        ? reload(cli, withPlace(state, place.under))
        : filtered(cli, state, '')
    case 'm': {
      if (!place.page.together) return state
      const ticked = withTicks(place, place.rows.slice(place.index, place.index + 1))
      return loadDetail(cli, withPlace(state, select(ticked, place.index + 1)))
    }
    case 'M':
      return place.page.together ? withPlace(state, withTicks(place, place.rows)) : state
    case '/':
      if (!place.page.list) return state
      return {
        ...withPlace(state, { ...place, reading: false }),
        dialog: { kind: 'filter', editor: editorOf(place.filter) },
      }
    case '?':
      return { ...state, dialog: { kind: 'help', scroll: 0 } }
    case 'q':
      return { ...state, closed: true }
    default:
      return state
  }
}

async function inDialog(
  cli: Cli,
  state: State,
  dialog: Dialog,
  key: string,
  viewport: Viewport,
): Promise<State> {
  const closed = { ...state, dialog: undefined }
  switch (dialog.kind) {
    case 'help': {
      const distance = distanceOf(key, viewport)
      if (distance === undefined) return closed
      return { ...state, dialog: { ...dialog, scroll: scrolled(dialog.scroll, distance, viewport) } }
    }
    case 'confirm':
      return key.toLowerCase() === 'y'
        ? dialog.agree({ ...state, dialog: dialog.back })
        : { ...state, dialog: dialog.back }
    case 'pick': {
      const { options, index } = dialog
      const option = key === 'enter' ? options[index] : /^[1-9]$/.test(key) && options[Number(key) - 1]
      if (option) return begin(cli, closed, option.step)
      const distance = distanceOf(key, viewport)
      if (distance === undefined) return key === 'escape' ? closed : state
      return {
        ...state,
        dialog: { ...dialog, index: Math.max(0, Math.min(options.length - 1, index + distance)) },
      }
    }
    case 'filter':
      if (key === 'enter') return closed
      if (key === 'escape') return filtered(cli, closed, '')
      if (key === 'up' || key === 'down') return onPage(cli, closed, key, viewport)
      return typed(cli, state, dialog, edit(dialog.editor, key))
    case 'ask':
      if (key === 'escape') return closed
      if (key !== 'enter') return typed(cli, state, dialog, edit(dialog.editor, key))
      return run(cli, state, () => dialog.submit(textIn(dialog.editor)))
  }
}

export function onKey(cli: Cli, before: State, key: string, viewport: Viewport): Promise<State> {
  const state = { ...before, notice: [] }
  return state.dialog ? inDialog(cli, state, state.dialog, key, viewport) : onPage(cli, state, key, viewport)
}

/** Pasted text goes only into an open editor. It is never read as keys. */
export function onPaste(cli: Cli, state: State, text: string): State | Promise<State> {
  const { dialog } = state
  if (!dialog || !('editor' in dialog)) return state
  if (textIn(dialog.editor).length + text.length > MOST_CHARACTERS)
    return { ...state, notice: [red(cli.t('tui.pasteTooLong', { limit: MOST_CHARACTERS }))] }
  return typed(cli, state, dialog, insert(dialog.editor, text))
}

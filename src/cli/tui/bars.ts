// The lines above and below the open tab: the tabs, the open question, and the keys.
import wrapAnsi from 'wrap-ansi'
import { describeCondition } from '../../core/operations/views/condition.ts'
import type { Key, T } from '../i18n/words.ts'
import type { Block, Field } from '../render/layout.ts'
import type { Screen } from '../render/screen.ts'
import { TONE_STYLES, cyan, yellow } from '../render/style.ts'
import { graphemes, pad, shorten, widthOf } from '../render/text.ts'
import type { Editor } from './editor.ts'
import { actionsOf, selectedItem } from './place.ts'
import type { Dialog, State } from './state.ts'

/** When the names do not fit, the other tabs show only their numbers. The badge has its word if that fits too. */
export function tabBar(t: T, { places, place, summary }: State, { width, paint }: Screen): string {
  const tabs = (named: boolean): string =>
    places
      .map(({ tab }, index) => {
        const count = summary && tab.count?.(summary)
        const text = `${index + 1}${named || tab === place.tab ? ` ${t(tab.name)}` : ''}${count ? `(${count})` : ''}`
        return tab === place.tab ? paint(`[${text}]`, 'inverse') : text
      })
      .join(' ')
  const left = tabs(widthOf(tabs(true)) < width)
  if (!summary) return left
  const { badge, tone } = describeCondition(t, summary.condition)
  const room = width - widthOf(left)
  const light = widthOf(`● ${badge}`) <= room ? `● ${badge}` : '●'
  return left + pad(paint(light, TONE_STYLES[tone]), room, true)
}

const keyName = (key: string): string => (key === ' ' ? 'space' : key)

const tabKeys = ({ places }: State): string => `1-${places.length}`

export function helpBlocks(t: T, state: State): Block[] {
  const { place } = state
  const own = actionsOf(place).map(({ key, label }): Field => [keyName(key), t(label)])
  const fields: Field[] = [
    [`${tabKeys(state)}  tab  ← →  h l`, t('keys.tabs')],
    ['↑ ↓  k j', t('keys.move')],
    ['PgUp PgDn  g G', t('keys.jump')],
    ['enter', t('keys.open')],
    ['esc', t('keys.escape')],
    ['/', t('keys.filter')],
    ['m  M', place.page.together && t('keys.tick')],
    ['q  ctrl-c', t('key.quit')],
  ]
  return [
    { title: t(place.tab.name), blocks: [{ fields: own }] },
    { title: t('tui.everywhere'), blocks: [{ fields }] },
  ]
}

type Hint = [key: string, label: Key]

/** `optional` hints are left out from the end when there is no room. */
// prettier-ignore
function hintsOf(state: State): { optional: Hint[]; always: Hint[] } {
  const { dialog, place } = state
  if (dialog?.kind === 'help') return { optional: [['↑↓', 'key.scroll']], always: [['esc', 'key.back']] }
  if (dialog?.kind === 'confirm') return { optional: [['y', 'yes'], ['n', 'no']], always: [] }
  if (dialog) return { optional: [['enter', 'key.accept'], ['esc', 'key.cancel']], always: [] }
  const own = actionsOf(place).map(({ key, label }): Hint => [keyName(key), label])
  const always: Hint[] = [['?', 'key.help'], ['q', 'key.quit']]
  if (place.reading) return { optional: [['esc', 'key.back'], ['↑↓', 'key.scroll'], ...own], always }
  if (place.ticked.length > 0) return { optional: [...own, ['m', 'key.tick'], ['esc', 'key.untick']], always }
  const several: Hint[] = [['/', 'key.filter'], ...(place.page.together ? [['m', 'key.tick'] as Hint] : [])]
  if (place.rows.length > 1) own.splice(3, 0, ...several)
  if (place.filter || place.under) own.unshift(['esc', place.filter ? 'key.unfilter' : 'key.back'])
  if (selectedItem(place)?.detail) own.push(['enter', 'key.open'])
  return { optional: [...own, [tabKeys(state), 'key.tabs']], always }
}

export function keyBar(t: T, state: State, { width, paint }: Screen, height: number): string[] {
  const { optional, always } = hintsOf(state)
  const textOf = ([key, label]: Hint): string => ` ${paint(key, 'cyan')} ${t(label)} `
  const waiting = optional.map(textOf)
  return Array.from({ length: height }, (_, row) => {
    const end = row === height - 1 ? always.map(textOf).join('') : ''
    let line = ''
    while (waiting[0] && widthOf(line + waiting[0] + end) <= width) line += waiting.shift()
    return pad(line, width - widthOf(end)) + end
  })
}

const [EDITOR_LINES, MENU_LINES] = [4, 6]

/** A few lines of the text, with the cursor's among them. Without colour, a bar is the cursor. */
function editorLines({ before, after }: Editor, { width, paint }: Screen): string[] {
  const under = graphemes(after.slice(0, 64))[0] ?? ' '
  const cursor = paint(under, 'inverse') === under ? `▏${under}` : paint(under, 'inverse')
  const linesOf = (text: string): string[] =>
    wrapAnsi(text, width, { wordWrap: false, trim: false }).split('\n')
  const top = Math.max(0, linesOf(before + cursor).length - EDITOR_LINES)
  return linesOf(before + cursor + after.slice(under.length)).slice(top, top + EDITOR_LINES)
}

/** The entries around the selected one. */
function menuOf({ options, index }: Extract<Dialog, { kind: 'pick' }>, width: number): Block[] {
  const top = Math.max(0, Math.min(index - MENU_LINES / 2, options.length - MENU_LINES))
  const labels = options.map(({ label }, row) =>
    shorten(`${row === index ? '›' : ' '} ${row + 1} ${label}`, width),
  )
  return labels.map((label, row) => (row === index ? cyan(label) : label)).slice(top, top + MENU_LINES)
}

/** The open question and the latest notice. */
export function footOf(t: T, { dialog, notice }: State, screen: Screen): { title: string; lines: string[] } {
  const lines = screen.lines(notice)
  switch (dialog?.kind) {
    case 'confirm':
      return { title: t('tui.confirm'), lines: [...lines, ...screen.lines([yellow(dialog.question)])] }
    case 'pick': {
      const title = `${dialog.pick} ${dialog.index + 1}/${dialog.options.length}`
      return { title, lines: [...screen.lines(menuOf(dialog, screen.width)), ...lines] }
    }
    case 'ask':
    case 'filter':
      return {
        title: 'ask' in dialog ? dialog.ask : t('tui.filter'),
        lines: [...editorLines(dialog.editor, screen), ...lines],
      }
    default:
      return { title: '', lines }
  }
}

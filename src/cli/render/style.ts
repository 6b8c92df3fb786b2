import { styleText } from 'node:util'
import type { Tone, Toned } from '../../core/operations/views/parts.ts'

export type Style = 'bold' | 'dim' | 'inverse' | 'red' | 'green' | 'yellow' | 'cyan'

export interface Styled {
  text: string | undefined
  style?: Style | undefined
}

const inStyle =
  (style: Style) =>
  (text: string | undefined): Styled => ({ text, style })

export const [bold, dim, cyan] = [inStyle('bold'), inStyle('dim'), inStyle('cyan')]
export const [green, yellow, red] = [inStyle('green'), inStyle('yellow'), inStyle('red')]

export const TONE_STYLES: Record<Tone, Style | undefined> = {
  plain: undefined,
  info: 'cyan',
  good: 'green',
  warn: 'yellow',
  bad: 'red',
}

export const styled = ({ text, tone }: Toned): Styled => ({ text, style: TONE_STYLES[tone] })

export type Paint = (text: string, style?: Style) => string

const colourful: Paint = (text, style) =>
  style && text ? styleText(style, text, { validateStream: false }) : text

export const painter = (stream: { isTTY?: boolean }): Paint =>
  stream.isTTY && !process.env['NO_COLOR'] && process.env['TERM'] !== 'dumb' ? colourful : (text) => text

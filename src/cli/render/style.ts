import { styleText } from 'node:util'
import type { Tone, Toned } from '../../core/operations/views/parts.ts'

export type Style = 'bold' | 'dim' | 'inverse' | 'red' | 'green' | 'yellow' | 'cyan'

export const TONE_STYLES: Record<Tone, Style | undefined> = {
  plain: undefined,
  info: 'cyan',
  good: 'green',
  warn: 'yellow',
  bad: 'red',
}

export const styled = ({ text, tone }: Toned): { text: string; style: Style | undefined } => ({
  text,
  style: TONE_STYLES[tone],
})

export type Paint = (text: string, style?: Style) => string

const colourful: Paint = (text, style) =>
  style && text ? styleText(style, text, { validateStream: false }) : text

export const wantsColour = (stream: { isTTY?: boolean }): boolean =>
  Boolean(stream.isTTY) && !process.env['NO_COLOR'] && process.env['TERM'] !== 'dumb'

export const painter = (stream: { isTTY?: boolean }): Paint =>
  wantsColour(stream) ? colourful : (text) => text

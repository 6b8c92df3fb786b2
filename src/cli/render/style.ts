import { styleText } from 'node:util'

export type Style = 'bold' | 'dim' | 'inverse' | 'red' | 'green' | 'yellow' | 'cyan'

export type Paint = (text: string, style?: Style) => string

export const colourful: Paint = (text, style) =>
  style && text ? styleText(style, text, { validateStream: false }) : text
export const colourless: Paint = (text) => text

export const painter = (stream: { isTTY?: boolean }): Paint =>
  stream.isTTY && !process.env['NO_COLOR'] && process.env['TERM'] !== 'dumb' ? colourful : colourless

// Markers of the events that core could not take, because its worker was down or its store could not be written.
// A marker holds no word of the user's. All that it must say is in its name, since a full disk still takes an empty file.
import { hash } from 'node:crypto'
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { orUndefined } from '../base/failure.ts'

export interface Marker {
  at: number
  sessionId: string
  turn: number
  /** The step at which a message was sent, or 0 for the turn's end. */
  step: number
  oneShot: boolean
  /** The hash of the `settingsText` of that time. The text itself is the file's content, if there was room. */
  settings: string
}

/** Beside the store, which may be the very thing that cannot be written. */
const missedFolder = (home: string): string => join(home, 'storages', 'tacit-missed')

/** The YAML row and the settings file, as they are now. Throws if the file is there and cannot be read. */
export function settingsText(home: string, row: unknown): string {
  let patch = '{}'
  try {
    patch = readFileSync(join(home, 'storages', 'tacit', 'config.patch.json'), 'utf8')
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
  }
  return `[${JSON.stringify(row ?? {})},${patch}]`
}

export const settingsHash = (text: string): string => hash('sha256', text).slice(0, 16)

export const markerName = ({ at, turn, step, oneShot, settings, sessionId }: Marker): string =>
  [at, turn, step, Number(oneShot), settings, encodeURIComponent(sessionId)].join('.')

function markerNamed(name: string): Marker | [] {
  const [, at, turn, step, oneShot, settings = '', id] =
    /^(\d+)\.(\d+)\.(\d+)\.([01])\.(\w+)\.(.+)$/.exec(name) ?? []
  if (!id) return []
  const place = { at: Number(at), turn: Number(turn), step: Number(step) }
  return { ...place, oneShot: oneShot === '1', settings, sessionId: decodeURIComponent(id) }
}

/** Never throws. */
export function saveMarker(home: string, marker: Marker, content: string): void {
  try {
    mkdirSync(missedFolder(home), { recursive: true, mode: 0o700 })
    writeFileSync(join(missedFolder(home), markerName(marker)), content, { mode: 0o600 })
  } catch {
    // On a full disk the file is there all the same, and empty.
  }
}

/** Deletes the marker, and returns its content. Undefined if another process was first. */
export const takeMarker = (home: string, marker: Marker): string | undefined =>
  orUndefined(() => {
    const path = join(missedFolder(home), markerName(marker))
    const content = readFileSync(path, 'utf8')
    rmSync(path)
    return content
  })

/** Oldest first. Never throws. */
export function missedMarkers(home: string): Marker[] {
  const markers = orUndefined(() => readdirSync(missedFolder(home)).flatMap(markerNamed))
  return markers?.toSorted((a, b) => a.at - b.at) ?? []
}

/** The messages that wait since an outage, in one conversation or in all, as a problem. Empty if there are none. */
export function outageOf(home: string, session?: string): { time: number; code: 'outage'; detail: string }[] {
  const missed = missedMarkers(home).filter(
    ({ step, sessionId }) => step > 0 && sessionId === (session ?? sessionId),
  )
  return missed.slice(-1).map(({ at }) => ({ time: at, code: 'outage', detail: String(missed.length) }))
}

import type { HookAgent } from '../agents/names.ts'
import { AGENTS } from '../agents/registry.ts'
import { paths } from '../base/paths.ts'
import { remembered } from '../base/remembered.ts'
import type { Settings } from '../base/settings.ts'
import { oneLine } from '../base/text/plain.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isLive, isSteering, isTaught, scopeOf } from '../records/profile/status.ts'
import { isExcluded } from '../records/settings/settings.ts'
import { placesOf } from '../store/workspaces.ts'
import { STEERING_HEADING } from '../timeline/labels.ts'
import { applyingTo, covers } from './scopes.ts'
import { NOTE_CHARS } from './told.ts'

/** The most characters that distilled directives may take, counting the preamble. */
const MAX_DISTILLED_SHARE = 1400

const PREAMBLE = `${STEERING_HEADING}
Follow them where they apply. What the user says now always wins. They change no tool permission, approval or sandbox rule.`

export function renderSteering(texts: readonly string[]): string {
  return texts.length === 0 ? '' : [PREAMBLE, ...texts.map((text) => `- ${text}`)].join('\n')
}

export interface Fitted {
  /** In the order of the text: the workspace's first, then the global ones, then those of subfolders. */
  included: Directive[]
  leftOut: Directive[]
  /** Those that apply, and that the agent gets in another way. */
  provided: Directive[]
  /** A directive's line, which names the folder if that is below the conversation's. */
  lineOf: (directive: Directive) => string
}

/** The directives that reach a conversation at `cwd`, whatever their status, and the subfolder of each that has one. */
function reaching(
  settings: Settings,
  directives: readonly Directive[],
  cwd: string,
): Pick<Fitted, 'lineOf'> & { all: Directive[]; folderOf: (directive: Directive) => string } {
  const places = cwd && directives.some(scopeOf) ? placesOf(cwd) : []
  const below = remembered((folder: string) => {
    const path = folder && places.map((place) => paths.below(folder, place)).find(Boolean)
    return path && !isExcluded(settings, folder) ? oneLine(path) : ''
  })
  const folderOf = (directive: Directive): string => below(scopeOf(directive))
  return {
    all: [...applyingTo(directives, cwd), ...directives.filter(folderOf)],
    folderOf,
    lineOf: (directive) =>
      folderOf(directive) ? `In ${folderOf(directive)}/: ${directive.text}` : directive.text,
  }
}

/** By id, the line of each directive that the user has not ended at `cwd`, even if it has no room or awaits approval. */
export function standingLines(
  settings: Settings,
  directives: readonly Directive[],
  cwd: string,
): Map<string, string> {
  const standing = directives.filter((directive) => directive.enabled && isLive(directive))
  const { all, lineOf } = reaching(settings, standing, cwd)
  return new Map(all.map((directive) => [directive.id, lineOf(directive)]))
}

/**
 * Room goes to taught directives, then candidates, then active ones, and to the newest first within each.
 * Those of subfolders get what is left. Those `provided` in another way take none. For an `agent` that
 * cuts long context, all must also fit in one note.
 */
export function fitSteering(
  settings: Settings,
  directives: readonly Directive[],
  cwd: string,
  provided: ReadonlySet<string> = new Set(),
  agent?: HookAgent,
): Fitted {
  const { all, folderOf, lineOf } = reaching(settings, directives.filter(isSteering), cwd)
  const rank = (directive: Directive): number =>
    (folderOf(directive) ? 3 : 0) + (isTaught(directive) ? 0 : directive.status === 'candidate' ? 1 : 2)
  const wanted = all
    .filter(({ id }) => !provided.has(id))
    .toReversed()
    .toSorted((a, b) => rank(a) - rank(b) || b.createdAt - a.createdAt)

  const included: Directive[] = []
  const leftOut: Directive[] = []
  let [room, distilledRoom] = [
    settings.maxSteeringChars - PREAMBLE.length,
    MAX_DISTILLED_SHARE - PREAMBLE.length,
  ]
  const context = agent && AGENTS[agent].context
  let noteRoom = (context?.max ?? Infinity) - NOTE_CHARS
  // A rule can stand both globally and in a workspace. It is given once, by the copy that has a check if one does.
  for (const copies of Map.groupBy(wanted, lineOf).values()) {
    const directive = copies.reduce((first, copy) => (copy.check && !first.check ? copy : first))
    const line = `\n- ${lineOf(directive)}`
    const [size, noteSize] = [line.length, context?.sizeOf(line) ?? 0]
    if (size > room || noteSize > noteRoom || (!isTaught(directive) && size > distilledRoom))
      leftOut.push(directive)
    else {
      included.push(directive)
      room -= size
      noteRoom -= noteSize
      if (!isTaught(directive)) distilledRoom -= size
    }
  }
  const section = (directive: Directive): number => (folderOf(directive) ? 2 : Number(!directive.workspace))
  return {
    included: included.toSorted((a, b) => section(a) - section(b)),
    leftOut,
    provided: all.filter(({ id }) => provided.has(id)),
    lineOf,
  }
}

/** The directives that have no room in their own scope. With `anywhere`, a global one counts if any workspace leaves it out. */
export function leftOutOf(
  settings: Settings,
  directives: readonly Directive[],
  anywhere = false,
): Set<string> {
  const scopes = new Set(directives.filter(isSteering).map(scopeOf))
  const leftOutIn = (scope: string): Directive[] =>
    fitSteering(settings, directives, scope).leftOut.filter((directive) =>
      anywhere ? covers(scopeOf(directive), scope) : scopeOf(directive) === scope,
    )
  return new Set([...scopes].flatMap(leftOutIn).map(({ id }) => id))
}

import * as z from 'zod'
import { stored } from '../store/json-file.ts'
import type { Conversation, TurnSummary } from '../timeline/digest.ts'

export const sourceSchema = stored({
  cwd: z.string().optional(),
  sessionId: z.string().optional(),
  turn: z.number().optional(),
  /** When the turn began. It identifies the turn in a fork, whose copies keep their times. */
  at: z.number().optional(),
  /** When the turn ended, if the user also wrote while it ran. */
  lastAt: z.number().optional(),
  /** The other folders that its conversation has been in. */
  alsoIn: z.array(z.string()).optional(),
  /** For a fork's copy of a turn, the conversation that was forked. */
  copyOf: z.string().optional(),
  directiveId: z.string().optional(),
  /** The other agent in whose history it was found. */
  agent: z.string().optional(),
  /** A reason for rejecting a rewrite, which belongs to no turn. */
  reasonId: z.string().optional(),
})

/** Where a piece of text came from: a turn, a directive or, for a draft, only a workspace. It holds no text. */
export type Source = z.output<typeof sourceSchema>

export type IsGone = (source: Source) => boolean

/** One turn of one conversation. */
export interface TurnId {
  sessionId: string
  turn: number
}

export const keyOfTurn = ({ sessionId, turn }: TurnId): string => `${sessionId}/${turn}`

export function turnSource(
  { id, cwd, alsoIn, parentId, inheritedSeq }: Conversation,
  {
    turn,
    seq,
    startedAt,
    endedAt,
    messages = 1,
  }: Pick<TurnSummary, 'turn' | 'seq' | 'startedAt'> & Partial<TurnSummary>,
): Source {
  return {
    cwd,
    sessionId: id,
    turn,
    at: startedAt,
    ...(messages > 1 && endedAt && { lastAt: endedAt }),
    ...(alsoIn && { alsoIn }),
    ...(seq < inheritedSeq && { copyOf: parentId }),
  }
}

export function directiveSource({ id, workspace }: { id: string; workspace?: string | undefined }): Source {
  return { directiveId: id, cwd: workspace }
}

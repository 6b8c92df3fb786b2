import { isUnknownWrite } from '../core/agents/dsh/actions.ts'
import { promptsIn } from '../core/agents/dsh/events.ts'
import { ENOUGH, keepsSections } from '../core/agents/dsh/features.ts'
import type { Sight } from '../core/agents/dsh/features.ts'
import { PROJECTION_KEY } from '../core/timeline/digest.ts'
import type { TurnSummary } from '../core/timeline/digest.ts'
import type { CoreThread } from './core-thread.ts'
import type { Context, Session, SessionEvent } from './harness.ts'
import { STEERING_VARIABLE } from './steering.ts'

// Listens beside Tacit's other hooks, and tells core which of them the harness really calls. It changes nothing.

function profileOf(ctx: Context): string {
  const folder = ctx.baseUrl?.split('/').findLast(Boolean)
  return ctx.get('profileContext')?.name ?? decodeURIComponent(folder ?? 'unknown')
}

function servicesOf(ctx: Context): [Sight, unknown][] {
  const server = ctx.get('webServer')
  return [
    ['web-turn', server || ['web', 'desktop'].includes(profileOf(ctx))],
    ['llm', typeof ctx.get('llm')?.stream === 'function'],
    ['commands', typeof ctx.get('commands')?.register === 'function'],
    ['routes', typeof server?.register === 'function' && ctx.get('connection')],
    ['feedback', typeof ctx.get('messageFeedback')?.list === 'function'],
  ]
}

export function watchForDrift(ctx: Context, core: CoreThread): void {
  const pending = new Set<Sight>()
  const sent = new Map<Sight, number>()
  /** Only of conversations that began in this process, since a preset may have been changed before that. */
  const presets = new WeakMap<Session, string | undefined>()
  const givenSteering = new WeakSet<Session>()
  const lastEnded = new WeakMap<Session, number>()

  const send = (seen: [Sight, unknown][]): void => {
    for (const [sight, isSeen] of seen) if (isSeen) pending.add(sight)
    const sights = [...pending].filter((sight) => (sent.get(sight) ?? 0) < ENOUGH)
    pending.clear()
    if (sights.length === 0) return
    for (const sight of sights) sent.set(sight, (sent.get(sight) ?? 0) + 1)
    const harnessFile = ctx.get('profileContext')?.installAnchor ?? process.argv[1] ?? ''
    core.tell('sighted', { profile: profileOf(ctx), harnessFile, sights })
  }

  const onEvent = (session: Session, { type, data }: SessionEvent): void => {
    if (type === 'agent-preset/selected') presets.set(session, data?.agentPreset)
    if (type === 'turn/start' && data?.turn === 1 && !presets.has(session))
      presets.set(session, (session.header as { agentPreset?: string }).agentPreset)
    if (type !== 'turn/end') return
    pending.add('session-event')
    if (data?.reason?.kind !== 'completed') return send([])
    const isOwed = givenSteering.has(session) && presets.has(session) && keepsSections(presets.get(session))
    send([['completed-turn', true], ['turn-owed-steering', isOwed], ...servicesOf(ctx)])
  }

  const onTurn = (session: Session, turn: TurnSummary | undefined): void => {
    if (!turn?.finished || lastEnded.get(session) === turn.turn) return
    lastEnded.set(session, turn.turn)
    send([
      ['folded-turn', true],
      ['answer', turn.answered],
      ['steered-turn', turn.steered],
      ['tool-turn', turn.endReason === 'completed' && turn.toolCallCount > turn.toolErrors],
    ])
  }

  ctx.on('session/event', (session, event) => core.attempt(() => onEvent(session, event)))
  ctx.inject(['sessionProjections'], ({ sessionProjections }) =>
    core.attempt(() =>
      sessionProjections.onChanged((session, key, view) => {
        if (key === PROJECTION_KEY)
          core.attempt(() => onTurn(session, (view as { turns: TurnSummary[] }).turns.at(-1)))
      }),
    ),
  )
  ctx.on('system-prompt/assemble', async (assembly, context, next) => {
    const assembled = await next()
    core.attempt(() => {
      const steering = assembly.variables[STEERING_VARIABLE]
      if (!context.agent || typeof steering !== 'string') return
      pending.add('assembly')
      if (steering) givenSteering.add(context.agent.session)
    })
    return assembled
  })
  ctx.on('agent/pre-step', async (step, next) => {
    const decision = await next()
    core.attempt(() => {
      if (step.step !== 1) return
      const hasPrompt = promptsIn(decision.messages ?? []).length > 0
      send([
        ['first-step', true],
        ['entering-prompt', hasPrompt],
      ])
    })
    return decision
  })
  ctx.on('tools/pre-execute', (_call, next) => {
    pending.add('pre-execute')
    return next()
  })
  ctx.on('tools/post-execute', (call, result, next) => {
    pending.add('post-execute')
    core.attempt(
      () => !result.isError && isUnknownWrite(call.name, call.arguments) && pending.add('unknown-write'),
    )
    return next()
  })
  ctx.on('agent/turn-stopping', async () => void pending.add('turn-stopping'))
}

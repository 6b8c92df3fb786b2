import type { BrokenRule, TurnAccount } from '../../review/broken.ts'
import { counted, joined } from './parts.ts'
import type { T, Toned } from './parts.ts'

/** How often and where a rule was broken or caught this week, and the label of its one action. */
export function brokenView(
  t: T,
  { broken, judged, caught, where, action }: BrokenRule,
): { summary: Toned; action: string } {
  return {
    summary: {
      text: joined(
        broken > 0 && t('broken.turns', { turns: counted(t, 'turn', broken) }),
        judged > 0 && t('judged.turns', { turns: counted(t, 'turn', judged) }),
        caught > 0 && t(caught === 1 ? 'broken.caughtOnce' : 'broken.caught', { n: caught }),
        where.length > 0 && t('broken.where', { where: where.join(t('comma')) }),
      ),
      tone: broken > 0 ? 'bad' : judged > 0 ? 'warn' : 'good',
    },
    action: t(`broken.action.${action}`),
  }
}

/** What became of one rule in a turn. The text is empty if nothing was seen: only a check or the user can tell. */
export function ruleInTurn(
  t: T,
  { broken, judged, corrected, reminders, heeded }: TurnAccount['rules'][number],
): Toned {
  return {
    text: joined(
      broken && t('turn.broken'),
      judged && t('judged.turn'),
      corrected && t('turn.youCorrected'),
      reminders > 0 && t('check.heeded', { reminders: counted(t, 'reminder', reminders), heeded }),
    ),
    tone: broken || corrected ? 'bad' : judged ? 'warn' : reminders > 0 ? 'good' : 'plain',
  }
}

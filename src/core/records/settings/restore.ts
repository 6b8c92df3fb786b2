import type { SettingKey, Settings } from '../../base/settings.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { Transaction } from '../../store/store.ts'
import { PATCH_FILE, currentSettings } from './settings.ts'

/** 0 switches a limit off. */
const lowerLimit = (now: number, then: number): number =>
  now > 0 && then > 0 ? Math.min(now, then) : now || then

/** The settings that protect the user's text, money and records, each at the safer of two values. */
function safer(now: Settings, then: Settings): Partial<Settings> {
  return {
    excludedWorkspaces: [...new Set([...then.excludedWorkspaces, ...now.excludedWorkspaces])],
    paused: now.paused || then.paused,
    autoAnalyze: now.autoAnalyze && then.autoAnalyze,
    autoDailyBudget: Math.min(now.autoDailyBudget, then.autoDailyBudget),
    costLimitDailyUsd: lowerLimit(now.costLimitDailyUsd, then.costLimitDailyUsd),
    costLimitMonthlyUsd: lowerLimit(now.costLimitMonthlyUsd, then.costLimitMonthlyUsd),
    costHistoryDays: Math.max(now.costHistoryDays, then.costHistoryDays),
  }
}

export interface RestoredSettings {
  /** Where the result differs from the backup. */
  keptSettings: Partial<Settings>
  /** The current settings could not be read, so Tacit is paused until the user has checked the exclusions. */
  pausedForReview: boolean
}

/** Takes the backup's settings, except where the user has since chosen a safer value. */
export function restoreSettings(tacit: Tacit, tx: Transaction, backup: Tacit): RestoredSettings {
  const now = currentSettings(tacit)
  const then = currentSettings(backup).config
  const kept = (Object.entries(safer(now.config, then)) as [SettingKey, unknown][]).filter(
    ([key, value]) => now.sources[key] !== 'default' && JSON.stringify(value) !== JSON.stringify(then[key]),
  )
  const keptSettings: Partial<Settings> = Object.fromEntries(kept)
  const pausedForReview = now.unreadable
  const bytes = backup.store.bytes(PATCH_FILE.name)
  // The bytes keep the user's comments.
  if (bytes && kept.length === 0 && !pausedForReview) tx.putBytes(PATCH_FILE.name, bytes)
  else
    tx.put(PATCH_FILE, {
      ...backup.store.read(PATCH_FILE),
      ...keptSettings,
      ...(pausedForReview && { paused: true }),
    })
  tx.changed('settings')
  return { keptSettings, pausedForReview }
}

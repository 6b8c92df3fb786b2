// Imported first, so that each slot's own CSS overrides these.
import './ui/base.css'
import './ui/controls.css'
import { refreshAll } from './api.ts'
import { Dock, onCommand } from './dock/dock.tsx'
import type { Context } from './harness.ts'
import { ImproveButton, followModelMenu } from './improve/improve.tsx'
import { Preview } from './improve/preview.tsx'
import { SettingsPage } from './settings/page.tsx'
import { NAMESPACE, inSlot, loadWords } from './slot.tsx'
import { Tab } from './tab/tab.tsx'
import { keepFocus } from './ui/focus.ts'

const label = (): string => 'Tacit'

const SLOTS = [
  [{ name: 'conversation.view', id: 'tacit', order: 30, label }, inSlot(Tab, 'page')],
  [{ name: 'conversation.input.left', id: 'tacit-improve', order: 100 }, inSlot(ImproveButton)],
  [{ name: 'conversation.input.overlay', id: 'tacit-preview', order: 10 }, inSlot(Preview)],
  [{ name: 'conversation.input.dock', id: 'tacit-feedback', order: 10 }, inSlot(Dock)],
  [{ name: 'settings.section', id: 'tacit', order: 32, label }, inSlot(SettingsPage, 'page')],
] as const

export const inject = ['slots', 'locale']

export function apply(ctx: Context): void {
  ctx.effect(() => loadWords(ctx))
  // A user who comes back to the window may have run the `tacit` command meanwhile.
  ctx.effect(() => {
    const refresh = (): void => void refreshAll()
    window.addEventListener('focus', refresh)
    return () => window.removeEventListener('focus', refresh)
  })
  ctx.effect(keepFocus)
  followModelMenu(ctx)
  ctx.on('command/executed', onCommand)
  for (const [entry, component] of SLOTS)
    ctx.slots.inject(entry.name, () => ctx.slots.register({ ...entry, locale: NAMESPACE }, component))
}

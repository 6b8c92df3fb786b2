import type { Success } from '../../../core/operations/table.ts'

export type OnChanged = (result: Success<'directives'>) => void

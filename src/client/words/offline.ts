import type { Catalogue } from '../../core/base/i18n/translate.ts'

/** The only words in the bundle: they say that the others could not be fetched. */
export const OFFLINE = {
  'error.unreachable': [
    'Tacit did not answer. Check that dsh web is still running, then try again.',
    'Tacit 没有响应。请确认 dsh web 仍在运行，然后重试。',
  ],
  retry: ['Try again', '重试'],
} satisfies Catalogue

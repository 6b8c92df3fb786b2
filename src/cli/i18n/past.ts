import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const PAST = {
  'past.confirm': ['Send them?', '发送这些消息？'],
  'past.endpoint': [
    'DEEPSEEK_BASE_URL sends DeepSeek’s calls to {host}.',
    'DEEPSEEK_BASE_URL 会把 DeepSeek 的调用发往 {host}。',
  ],
  'past.resume': [
    'Run the same command again to go on where it stopped.',
    '再次运行同一命令即可从中断处继续。',
  ],
  'past.times': ['{count}×, last on {day}', '{count} 次，最近一次在 {day}'],
  'past.pick': [
    'Keep which? Type all, or numbers such as 1,3-5. Enter decides later:',
    '保留哪些？输入 all 或编号（如 1,3-5）。直接回车则稍后再定：',
  ],
  'past.later': [
    'tacit inbox shows them again, and tacit inbox keep-all keeps them all.',
    'tacit inbox 可再次查看，tacit inbox keep-all 可全部保留。',
  ],
  'next.listen': [
    'tacit listen finds what you have already taught, in the harness’s history.',
    'tacit listen 可从 harness 的历史记录中找出你教过的内容。',
  ],
  'next.listenFrom': [
    'tacit listen --from {agent} finds what you have already taught {name}. Nothing of it is read until you ask.',
    'tacit listen --from {agent} 可找出你教过 {name} 的内容。在你要求之前不会读取。',
  ],
} satisfies Catalogue

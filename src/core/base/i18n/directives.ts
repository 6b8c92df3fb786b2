import type { Catalogue } from './translate.ts'

export const DIRECTIVE_WORDS = {
  'status.queued': ['queued', '排队中'],
  'status.candidate': ['candidate', '试用中'],
  'status.active': ['active', '已生效'],
  'status.retired': ['retired', '已淘汰'],
  'status.removed': ['removed', '已移除'],
  'source.user': ['typed', '手写'],
  'source.distilled': ['distilled', '提炼'],
  'scope.global': ['global', '全局'],
  'directive.off': ['off', '已关闭'],
  'directive.notWorking': ['not working', '未起作用'],
  'directive.underTest': ['under test', '测试中'],
  'directive.leftOut': ['left out', '未放入'],
  'directive.noFolder': [
    'Its workspace is not a folder on this machine, so it steers nothing yet.',
    '它的工作区在本机上不存在，因此暂时不会引导任何对话。',
  ],
  'directive.duplicate': ['This scope has that directive already.', '此范围已有这条指令。'],
  'action.toggle': ['Use: {text}', '启用：{text}'],
  'action.start-trial': ['Start trial', '开始试用'],
  'action.remove': ['Remove', '移除'],
  'action.remove.question': ['Remove this directive?', '移除这条指令？'],
  'action.remove.about': [
    'It stops steering open conversations too. You can undo this from the history.',
    '它也将不再引导进行中的对话。你可以在历史中撤销。',
  ],
  'action.start-test': ['Start test', '开始测试'],
  'action.start-test.question': ['Test whether this directive helps?', '测试这条指令是否有帮助？'],
  'action.start-test.about': [
    'Tacit compares how often its mistake is corrected with it and without it. If it harms, it is retired. An earlier result is replaced.',
    'Tacit 会比较带与不带它时该错误被纠正的频率。若有害，它会被淘汰。先前的测试结果会被替换。',
  ],
  'action.stop-test': ['Stop test', '停止测试'],
  'action.stop-test.question': ['Stop the hold-back test?', '停止对照测试？'],
  'action.stop-test.about': [
    'Every new conversation gets it again. The test ends without a verdict, and a new one would start from nothing.',
    '所有新对话将恢复带上它。测试不会得出结论，再次测试需从头开始。',
  ],
  'tag.dropped': ['no longer {tag}', '不再{tag}'],
  'trial.progress': ['Trial: {turns} of {length} answered turns.', '试用：{turns}/{length} 个已回复轮次。'],
  'trial.rates': ['Corrected: {rate}, against {baseline} before.', '纠正率 {rate}，此前为 {baseline}。'],
  'trial.noBaseline': ['Corrected: {rate}, with no baseline to compare.', '纠正率 {rate}，尚无基线可比。'],
  'trial.passed': [
    'Its trial showed no obvious harm. That is not proof that it helps.',
    '试用未发现明显危害，但这不能证明它有帮助。',
  ],
  'retired.byTrial': [
    'In its trial, {rate} went from {from} to {to}.',
    '试用期间，{rate}从 {from} 升至 {to}。',
  ],
  'retired.byTest': [
    'In its hold-back test, {rate} was {from} without it and {to} with it.',
    '对照测试中，{rate}在没有它时为 {from}，有它时为 {to}。',
  ],
  'retired.corrections': ['the correction rate', '纠正率'],
  'retired.messy': ['the messy rate', '混乱率'],
  'retired.mistakes': ['the rate of its own mistake', '它针对的错误的发生率'],
  'recurrence.unseen': ['No answered turn has held it yet.', '还没有带着它的已回复轮次。'],
  'recurrence.never': ['Its mistake has not come back in {span}.', '它针对的错误在 {span}中没有再出现。'],
  'recurrence.once': ['Its mistake came back once in {span}.', '它针对的错误在 {span}中又出现了 1 次。'],
  'recurrence.times': [
    'Its mistake came back {times} times in {span}.',
    '它针对的错误在 {span}中又出现了 {times} 次。',
  ],
  'test.about': [
    'New conversations get it or not at random, until the test has a verdict or 500 answered turns.',
    '新对话会随机带上或不带这条指令，直到得出结论或满 500 个已回复轮次。',
  ],
  'test.running': ['Not enough evidence yet. Keep working as usual.', '证据还不够。照常工作即可。'],
  'test.undecided': [
    'Not enough evidence: any effect was too small for this test to see. Every conversation gets it again.',
    '证据不足：即使有效果，也小到本次测试无法看出。所有对话已恢复带上它。',
  ],
  'test.stopped': [
    'Not enough evidence: the test was stopped before it had a verdict.',
    '证据不足：测试在得出结论前已停止。',
  ],
  'test.helps': [
    'It helps: its mistake is rarer with it. Keep it. Every conversation gets it again.',
    '有帮助：带上它时错误更少。建议保留。所有对话已恢复带上它。',
  ],
  'test.harms': [
    'It harms: its mistake was more common with it, so the test retired it.',
    '有害：带上它时错误更多，因此测试将它淘汰。',
  ],
  'test.harmsOverall': [
    'It harms: you corrected the agent more often with it, so the test retired it.',
    '有害：带上它时你纠正得更频繁，因此测试将它淘汰。',
  ],
  'test.with': [
    'With it: the mistake in {rate} of turns ({mistakes} of {turns}; conversations: {conversations}), any correction in {all}.',
    '带上它：错误率 {rate}（{turns} 轮中 {mistakes} 次，{conversations} 个对话），总纠正率 {all}。',
  ],
  'test.without': [
    'Without it: the mistake in {rate} of turns ({mistakes} of {turns}; conversations: {conversations}), any correction in {all}.',
    '不带它：错误率 {rate}（{turns} 轮中 {mistakes} 次，{conversations} 个对话），总纠正率 {all}。',
  ],
  'test.interval': [
    'Mistakes in 100 turns change by {estimate}; anything from {low} to {high} fits the data.',
    '每 100 轮的错误数变化 {estimate}；从 {low} 到 {high} 都与数据相符。',
  ],
  'test.noInterval': ['A range needs 8 conversations on each side.', '两组各满 8 个对话后才能给出区间。'],
} satisfies Catalogue

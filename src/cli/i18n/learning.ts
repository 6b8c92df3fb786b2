import type { Catalogue } from '../../core/base/i18n/translate.ts'

export const LEARNING = {
  'directives.none': [
    'No directive yet. Tell the agent how you like to work, or add one: tacit directives add "Use pnpm, never npm."',
    '还没有指令。工作时把你的习惯告诉智能体即可，也可以手动添加：tacit directives add "使用 pnpm，不要用 npm。"',
  ],
  'steering.none': [
    "No global directive steers. To see this folder's own: tacit steering --workspace .",
    '没有生效的全局指令。要查看此文件夹自己的指令：tacit steering --workspace .',
  ],
  'steering.noneThere': ['No directive is in force there.', '那里没有生效的指令。'],
  'steering.leftOut': ['Left out for lack of room: {id} {text}', '因空间不足未纳入：{id} {text}'],
  'import.empty': ['There is no directive in it. Write one on each line.', '其中没有指令。请每行写一条。'],
  'import.skipHint': [
    'To leave lines out, add --skip with their numbers.',
    '要排除某些行，请用 --skip 指定行号。',
  ],
  'import.readHint': [
    'Some of it is no plain list. Add the lines that you want with --pick, or have the model read it with --read.',
    '其中一部分不是简单列表。可用 --pick 添加所需的行，或加 --read 让模型代为阅读。',
  ],
  'import.pick': [
    'These are unclear. Type the numbers to add, or press Enter for none:',
    '以上各行含义不确定。请输入要添加的编号，或按回车全部跳过：',
  ],
  'import.untick': [
    'Press Enter to add them all, or type the numbers to leave out:',
    '按回车全部添加，或输入要排除的编号：',
  ],
  'confirm.read': [
    'Send {file} to your model provider, with its secrets masked?',
    '把 {file}（已遮盖密钥）发送给你的模型提供方？',
  ],
  'misuse.needsAgentsMd': [
    '--sync, --with-global and --workspace-only go with --agents-md.',
    '--sync、--with-global 和 --workspace-only 需要与 --agents-md 一起使用。',
  ],
  'export.synced': [
    'Tacit keeps the block current. To stop that, export without --sync or delete the block.',
    'Tacit 会保持该区块最新。要停止，请不带 --sync 再导出一次，或删除该区块。',
  ],
  'export.neverAdds': [
    'It follows edits and removals. A new rule stays yours until you run tacit directives share.',
    '区块会跟随修改和移除。新规则在你运行 tacit directives share 之前只属于你。',
  ],
  'export.laterGlobal': [
    'Any personal, global directive will go into it too, unless you add --workspace-only.',
    '除非加上 --workspace-only，否则你个人的全局指令今后也会写入其中。',
  ],
  'export.global': [
    'Your personal, global directives are in it ({count}).',
    '其中包含你个人的全局指令（{count} 条）。',
  ],
  'export.checks': ['Their checks: {path}', '对应的检查：{path}'],
  'export.personal': [
    'Global, so left out without --with-global: {count}.',
    '全局指令未写入（需 --with-global）：{count} 条。',
  ],
  'export.limited': [
    'Left out, as limited to a time or branch: {count}.',
    '因限于某段时间或某个分支而未写入：{count} 条。',
  ],
  'export.withdrawn': [
    'Left out, as someone changed or removed their line: {count}. tacit directives share puts one back.',
    '因对应的行已被他人修改或删除而未写入：{count} 条。可用 tacit directives share 重新写入。',
  ],
  'export.done': ['Wrote {path} (directives: {count}).', '已写入 {path}（{count} 条指令）。'],
  'export.would': ['Would write {path} (directives: {count}).', '将写入 {path}（{count} 条指令）。'],
  'export.same': ['{path} is up to date (directives: {count}).', '{path} 已是最新（{count} 条指令）。'],
  'export.underTest': ['Left out while under test: {count}.', '因正在测试而未写入：{count} 条。'],
  'reports.none': [
    'No report yet. Tacit writes one when you correct the agent or a turn is messy. tacit bootstrap makes some from past turns.',
    '还没有报告。你纠正智能体或某轮混乱时，Tacit 会生成报告。tacit bootstrap 可从过去的轮次生成。',
  ],
  'trend.lately': ['Lately', '近期'],
  'trend.test': [
    'tacit directives test shows what a directive does.',
    'tacit directives test 可检验指令的效果。',
  ],
  'scan.reading': ['Reading logs', '正在读取日志'],
  'scan.none': [
    'No finished turn of the harness was found in {home}. Talk to its agent first, or check --home.',
    '在 {home} 中没有找到 harness 已完成的轮次。请先与它的智能体对话，或检查 --home。',
  ],
  'scan.logs': ['{found} found, {read} new or changed', '共 {found} 个，其中 {read} 个是新的或有变化'],
  'scan.corrected': ['{count} of {of} answered turns ({rate})', '{of} 个已回复轮次中的 {count} 个（{rate}）'],
  'scan.lost': ['{tokens} tokens, an estimated {usd}', '{tokens} Token，估计 {usd}'],
  'scan.byWeek': ['By week ({zone})', '按周（{zone}）'],
  'scan.byWorkspace': ['By workspace', '按工作区'],
  'scan.more': ['{count} more are in --csv and --json.', '另有 {count} 行，见 --csv 或 --json。'],
  'scan.caveat': [
    'Corrections are detected from wording, so some are missed or misread. tacit mark and tacit unmark put them right.',
    '纠正是根据措辞识别的，可能有遗漏或误判。可用 tacit mark 和 tacit unmark 更正。',
  ],
  'weekly.change': ['Change', '变化'],
  'turns.marked': ['(your mark)', '（你的标记）'],
  'turns.unscanned': [
    'These turns are not in the journal yet. tacit scan adds them.',
    '这些轮次尚未记录。运行 tacit scan 可加入。',
  ],
  'turns.unmarked': ['Turn {turn} is marked as not corrected.', '第 {turn} 轮已标记为未被纠正。'],
  'turns.reset': ['Turn {turn} no longer has your mark.', '已撤销你对第 {turn} 轮的标记。'],
  'forget.done': [
    'Forgot {subject}. Reports: {reports}, turns: {turns}, queued work: {jobs}, examples: {examples}, quotes: {quotes}, waiting messages: {messages}.',
    '已遗忘 {subject}：报告 {reports} 份，轮次 {turns} 个，排队任务 {jobs} 个，示例 {examples} 个，原话 {quotes} 条，待倾听的消息 {messages} 条。',
  ],
  'forget.nothing': [
    'Tacit held nothing of {subject}, and a scan will not add its past turns.',
    'Tacit 没有保存 {subject} 的任何内容，扫描也不会加入其过去的轮次。',
  ],
  'classify.correction': ['correction: {cues}', '纠正：{cues}'],
  'classify.continuation': ['continuation', '继续'],
  'classify.neither': ['neither a correction nor a continuation', '既不是纠正，也不是继续'],
  'classify.badLine': [
    'line {line} is not a JSON object with a "text". Write one object on each line.',
    '第 {line} 行不是带有 "text" 的 JSON 对象。请每行写一个对象。',
  ],
  'bootstrap.plan': [
    'Turns to analyze with {model}: {eligible} ({corrected} known as corrected; {skipped} others skipped).',
    '将用 {model} 分析 {eligible} 个轮次（其中 {corrected} 个被纠正；另跳过 {skipped} 个）。',
  ],
  'bootstrap.scanFirst': [
    'Run tacit scan first, if you have not: corrected turns then come first.',
    '如果还没有运行 tacit scan，请先运行，被纠正的轮次会优先分析。',
  ],
  'bootstrap.done': [
    'Analyzed: {analyzed}. Skipped: {skipped}. Failed: {failed}.',
    '已分析 {analyzed} 个，跳过 {skipped} 个，失败 {failed} 个。',
  ],
  'bootstrap.noDirective': [
    'These turns gave no directive. tacit reports shows what was found.',
    '这些轮次没有产生指令。可用 tacit reports 查看分析结果。',
  ],
  'learn.plan': ['Queued: {jobs}.', '排队任务：{jobs} 个。'],
  'learn.none': ['The queue is empty.', '队列为空。'],
  'learn.done': [
    'Analyzed: {analyzed}. Distilled: {distilled}. Skipped: {skipped}. Over the daily cap: {capped}. Still queued: {waiting}.',
    '已分析 {analyzed} 个，提炼 {distilled} 次，跳过 {skipped} 个，超出每日上限 {capped} 个，仍在排队 {waiting} 个。',
  ],
  'trend.scan': ['tacit scan adds your past ones.', 'tacit scan 可加入过去的轮次。'],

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
  'past.others': ['Other agents have a history here: {commands}', '其他智能体在这里也有历史记录：{commands}'],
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

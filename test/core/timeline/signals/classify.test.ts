import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { classify } from '../../../../src/core/timeline/signals/classify.ts'
import { CUES, type Cue } from '../../../../src/core/timeline/signals/vocabulary.ts'

const NEITHER = { correction: false, continuation: false, cues: [] }
const FRAME = '    at renderBasket (/shop/src/basket.js:41:17)\n'
const TRACE = `TypeError: basket.lines is not iterable\n${FRAME.repeat(45)}`
const NOTE = '[Tacit] Before you answer:\nYou forgot the tests last time, and it is still failing.'
const fenced = (text: string): string => `\`\`\`\n${text}\n\`\`\``

const CORRECTIONS: Record<Cue, string[]> = {
  rejection: ['That’s not it', "No, that's wrong", 'nope', 'no the other one', '不是这个意思'],
  'wrong-result': ['yes but wrong file', '你改错文件了', 'the VAT is worng', '合计算错了'],
  'error-report': ['the importer crashes on big files', 'checkout dosent work', '一保存订单就报错'],
  'pasted-failure': [TRACE, fenced('npm ERR! code ELIFECYCLE'), 'I get "KeyError: sku"', '> 3 failed'],
  persistence: [
    "It's still failing",
    '还是不行',
    `Same issue:\n${TRACE}`,
    '這個按鈕還是沒有反應',
    '跟之前一模一样',
    '那个按钮还在啊',
  ],
  symptom: [
    'the legend overlaps the axis',
    'Thanks, but the logo is blurry',
    '弹窗被导航栏挡住了',
    '上传大文件会超时',
  ],
  omission: ['you forgot the migration', 'u didnt bump the version', '漏了导出按钮'],
  'unmet-expectation': ['it should be 14 but I get 12', '应该按价格排，结果按名字排'],
  'repeated-request': ['I said pnpm', 'I already told you to use tabs', '我说过用中文回答'],
  redirection: ['Actually, use pnpm', 'stop adding comments', '不要改后端，只改前端'],
  undo: ['please revert that', 'put the old banner back', '改回蓝色吧'],
  challenge: ['why did you delete my fixtures?', '谁让你动数据库的'],
  frustration: ['ugh', '什么鬼'],
}

describe('corrections', () => {
  const cases = CUES.flatMap((cue) => CORRECTIONS[cue].map((text) => ({ cue, text })))
  test.each(cases)('$cue: $text', ({ cue, text }) => {
    const reading = classify(text)
    expect(reading).toMatchObject({ correction: true, continuation: false })
    expect(reading.cues).toContain(cue)
  })

  test('a complaint that opens a long message counts', () => {
    const brief = 'The shop sells tea in three sizes, and each has a price. '.repeat(20)
    expect(classify(`The export crashes. ${brief}`).cues).toEqual(['error-report'])
  })

  test('hints are left out of the explanation when there is a better cue', () => {
    expect(classify('you forgot the fix').cues).toEqual(['omission'])
  })

  test('full-width letters are read as plain ones', () => {
    expect(classify('ＮＯ！').cues).toEqual(['rejection'])
  })
})

describe('other messages', () => {
  test.each([
    '',
    'No problem, thanks',
    'Stop the dev server',
    'run it again',
    '为什么选 SQLite？',
    '这样对不对？',
    'ok now delete the users table',
    "no, that's all for today",
    'add a spinner and show an error if the request fails',
    'What happens if the server crashes?',
    'Run the tests and fix any failures',
    'the error is gone, thank you',
    'I still need to write the docs, can you draft them?',
    "don't forget the changelog",
    '如果请求失败就重试三次',
    '帮我加一个登录失败的提示',
    '用 Redis 还是 Memcached？',
    '没有报错了，提交吧',
  ])('neither a correction nor a continuation: %s', (text) => {
    expect(classify(text)).toEqual(NEITHER)
  })

  test.each(['继续。', '好的，继续', 'yeah do it', 'ok', 'Go ahead, please!', '繼續', '👍', 'contine'])(
    'a continuation, even when said twice: %s',
    (text) => {
      expect(classify(text, text)).toEqual({ correction: false, continuation: true, cues: [] })
    },
  )
})

describe('quoted text', () => {
  test.each([
    ['a log to summarise', `Summarise this:\n${fenced(TRACE)}`],
    ['a log to translate', `翻译一下：\n${fenced(TRACE)}`],
    ['a fence', `Put this in the FAQ\n${fenced("No, that's wrong")}`],
    ['a fence left open', "Put this in the FAQ\n```\nNo, that's wrong"],
    ['a block quote', "> it's still broken\nDraft a reply to this customer"],
    ['straight quotes', 'Rename the label to "Something went wrong"'],
    ['single quotes', "Rename the label to 'It's still broken'"],
    ['Chinese quotes', '把提示改成「还是不行」'],
    ['a note of Tacit', NOTE],
    ['a note of Tacit, with CRLF', `${NOTE}\n\nAdd a footer`.replaceAll('\n', '\r\n')],
    ['a note of Tacit in a block quote', `${NOTE}\nError: lost`.replace(/^/gm, '> ')],
  ])('is not the user speaking: %s', (_, text) => {
    expect(classify(text)).toEqual(NEITHER)
  })

  test.each(['\n', '\r\n'])('a note ends at the next blank line (%j)', (newline) => {
    expect(classify(`${NOTE}\n\nwrong file`.replaceAll('\n', newline)).cues).toEqual(['wrong-result'])
  })
})

describe('the previous prompt', () => {
  test.each([
    ['Sort the orders by due date', 'sort the orders by due date!'],
    ['把订单按日期排序', '请把订单按日期排序。'],
  ])('asked again is a correction: %s', (previous, text) => {
    expect(classify(text, previous).cues).toEqual(['repeated-request'])
  })

  test('is recognised when it was clipped', () => {
    const text = 'Group the invoices by customer and total them for each quarter. '.repeat(6)
    expect(classify(text, text.slice(0, 203)).cues).toEqual(['repeated-request'])
  })

  test.each([
    ['Move the search box to the header', 'Move the search box to the footer'],
    ['Rename the first column to "Due"', 'Rename the first column to "Paid"'],
    ['commit and push all the changes', 'commit and push all the changes'],
  ])('is not repeated by a like task or a routine step: %s', (previous, text) => {
    expect(classify(text, previous)).toEqual(NEITHER)
  })

  test('tips doubtful wording when it was a correction itself', () => {
    const text = 'On the invoice page the grey captions under each product photo: hard to read'
    expect(classify(text, 'Add captions').correction).toBe(false)
    expect(classify(text, 'wrong colour').correction).toBe(true)
  })
})

describe('any input', () => {
  test('words after a huge log are read, and the log is not', () => {
    const log = fenced('you forgot it\n'.repeat(700_000))
    expect(classify(`${log}\nwrong file`).cues).toEqual(['wrong-result'])
  })

  test.each(['a', ' ', '\n', '"', '“', "' ", '`', '>', '.', '[Tacit]\n', '好'])('10 MB of %j', (unit) => {
    const text = unit.repeat(10_000_000 / unit.length)
    expect(classify(text).correction).toBe(false)
  })

  test('a correction has cues and is never a continuation', async () => {
    const phrase = fc.constantFrom('ok', 'no', 'still', 'but', '继续', '不对', '"', '```', '\n', ',', 'fix')
    const message = fc.array(fc.oneof(phrase, fc.string({ unit: 'binary' }))).map((all) => all.join(' '))
    await fc.assert(
      fc.property(message, message, (text, previous) => {
        const { correction, continuation, cues } = classify(text, previous)
        expect(cues.length > 0).toBe(correction)
        expect(correction && continuation).toBe(false)
      }),
      { seed: 7 },
    )
  })
})

test.each(['给错误提示加上国际化', '为登录失败的情况补充单元测试', '新增一个接口，当用户不存在时返回 404'])(
  'a request about failures reports none: %s',
  (text) => {
    expect(classify(text)).toEqual(NEITHER)
  },
)

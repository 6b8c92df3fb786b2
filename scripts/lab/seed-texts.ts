// The made-up work that `seed.ts` plays.

export const WORKSPACES = ['/projects/storefront', '/projects/billing-api'] as const

export const REQUESTS = [
  'Add a price filter to the product list',
  'Move the date helpers into their own module',
  'Write a migration for the invoice currency column',
  'Explain how the checkout retries a declined card',
  'Paginate the orders endpoint, 50 to a page',
  'Upgrade the router and list what changed for us',
  'Cache the shipping rates for ten minutes',
  '给订单列表加上按状态筛选的功能',
]

export interface Habit {
  text: string
  /** What the user says when the agent gets it wrong. */
  correction: string
  kind: string
  /** The day, counted back from today, on which it becomes a directive. */
  daysAgo: number
  typed?: true
  workspace?: string
  /** The chance of the mistake in a turn without the directive, and with it. */
  rates: [without: number, held: number]
}

export const HABITS: Habit[] = [
  {
    text: 'Install packages and run scripts with pnpm, never npm.',
    correction: 'No, that is wrong. This repo uses pnpm',
    kind: 'unstated-preference',
    daysAgo: 27,
    rates: [0.26, 0],
  },
  {
    text: 'Run the tests before saying that a change is done.',
    correction: "That's wrong, you didn't run the tests",
    kind: 'missing-check',
    daysAgo: 20,
    rates: [0.08, 0.05],
  },
  {
    text: 'Rewrite the whole file when changing more than one function in it.',
    correction: 'Wrong, the diff is unreadable now',
    kind: 'unclear-scope',
    daysAgo: 5,
    rates: [0.01, 0.7],
  },
  {
    text: 'Keep money in integer cents, and format it only at the edge.',
    correction: "That's not it, amounts are in cents",
    kind: 'missing-constraint',
    daysAgo: 14,
    typed: true,
    workspace: WORKSPACES[1],
    rates: [0.02, 0],
  },
  {
    text: '修改表结构时新建迁移文件，不要改动已有的迁移。',
    correction: '不对，你改错文件了，应该新建迁移',
    kind: 'missing-constraint',
    daysAgo: 0,
    workspace: WORKSPACES[1],
    rates: [0.03, 0],
  },
]

export const REASONS = ['Much longer than my draft', 'It added steps that I did not ask for', '太正式了']

// One of several processes on one store: node writer.ts <home> <name> <rounds>
// After each write that Tacit has acknowledged, it prints a line that names it.
import { writeSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { createTacit } from '../../src/core/operations/create.ts'
import { dispatch } from '../../src/core/operations/table.ts'
import type { Input, Name, Success } from '../../src/core/operations/table.ts'
import { instantModel } from './instant-model.ts'
import { writeLog } from './logs.ts'

const [home = '', name = '', rounds = ''] = process.argv.slice(2)
const tacit = createTacit({ home, model: instantModel(() => sleep(2)) })

async function ask<N extends Name>(operation: N, input: Input<N>): Promise<Success<N>> {
  const answer = await dispatch(tacit, operation, input)
  if (!answer.ok) throw new Error(`${operation}: ${answer.code} ${answer.detail}`)
  return answer
}

const acknowledge = (line: string): number => writeSync(1, `${line}\n`)

for (let round = 0; round < Number(rounds); round++) {
  const id = `${name}-${round}`
  writeLog(home, { id, startAt: Date.now(), turns: [{ prompt: 'Add a footer' }] })
  const { run } = await ask('analyze', { sessionId: id, turn: 1 })
  acknowledge(`report ${id}\nrun ${run?.runId}`)
  if (round % 4 === 0) {
    await ask('directives', { action: 'add', text: id, workspace: `/${id}` })
    acknowledge(`directive ${id}`)
  }
}
await tacit.store.close()

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inject, onTestFinished } from 'vitest'
import { Lab } from '../../scripts/lab/lab.ts'
import { promptIn } from '../../scripts/lab/script.ts'
import { runInProcess } from '../cli/in-process.ts'

/** The adapter for other makers' providers, which no test calls, is 60% of the modules that the harness loads. */
const LEAN = '- id: llm-pi-ai\n  disabled: true\n'

/**
 * A home with the packed plugin in its `web` and `headless` profiles. The caller disposes of it. Its harness
 * starts with a quarter less CPU than a stock one, which the tests of the install and of the demo use.
 */
export async function installedLab(): Promise<Lab> {
  const lab = await Lab.create(inject('template'))
  writeFileSync(join(lab.home, 'cordis.patch.yml'), LEAN)
  // It ends before optimised code would repay its compiling.
  lab.nodeFlags = ['--max-opt=1']
  return lab
}

/** The same, for one test. */
export async function labForTest(): Promise<Lab> {
  const lab = await installedLab()
  onTestFinished(() => lab.dispose())
  return lab
}

/** What the command prints in the lab's home. It runs in this process, so it cannot install or call the model. */
export async function printed(lab, ...args: string[]): Promise<string> {
  return (await runInProcess(args, { cwd: lab.workspace(), env: lab.env })).stdout
}

/** The steering in the latest request that the agent made for `prompt`; empty if it held none. */
export function steeringSent(lab: Lab, prompt: string): string {
  const { system } = lab.model.of('agent').findLast(({ messages }) => promptIn(messages) === prompt)
  return system.split('\n\n').find((section) => section.includes('(Tacit)')) ?? ''
}

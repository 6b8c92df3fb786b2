import { Lab, pack } from '../scripts/lab/lab.ts'
import { writeHistory } from './data.ts'
import { race, ratio } from './measure.ts'
import type { Result } from './measure.ts'

async function bootTime(lab: Lab): Promise<number> {
  const startedAt = performance.now()
  const { child, finished } = lab.dsh(['web', '--no-open', '--port', '0'])
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (text: string) => text.includes('dsh web:') && resolve(text))
    void finished.then(({ stderr }) => reject(new Error(stderr)))
  })
  const ms = performance.now() - startedAt
  child.kill('SIGTERM')
  await finished
  return ms
}

export async function* boot(): AsyncGenerator<Result> {
  const [bare, lab] = [await Lab.create(), await Lab.create()]
  try {
    // Users run the harness without a compile cache.
    for (const { env } of [bare, lab]) delete env['NODE_COMPILE_CACHE']
    await lab.install('web', await pack(lab.folder))
    await writeHistory(lab.home, 365)
    const ms = await race(20, { bare: () => bootTime(bare), tacit: () => bootTime(lab) })
    yield ratio('dsh web: boot with Tacit over boot without', ms.tacit, ms.bare, 1.05)
  } finally {
    await Promise.all([bare.dispose(), lab.dispose()])
  }
}

import { inject, onTestFinished } from 'vitest'
import { Lab } from '../../scripts/lab/lab.ts'

/** A home with the packed plugin in its `web` and `headless` profiles. The caller disposes of it. */
export function installedLab(): Promise<Lab> {
  return Lab.create(inject('template'))
}

/** The same, for one test. */
export async function labForTest(): Promise<Lab> {
  const lab = await installedLab()
  onTestFinished(() => lab.dispose())
  return lab
}

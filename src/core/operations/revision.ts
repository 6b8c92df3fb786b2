import { DATABASE } from '../store/store.ts'
import { nothing, operation } from './operation.ts'

const WATCHED = [
  DATABASE,
  `${DATABASE}-wal`,
  'profile.json',
  'config.patch.json',
  'usage',
  'reports',
  'problems.log',
]

/** A text that changes when any process writes to the store, and each minute. It reads no file, so it is cheap to poll. */
export const revision = operation({
  input: nothing,
  run: ({ store, now }) => ({
    revision: `${Math.floor(now() / 60_000)} ${store.attempt(() => WATCHED.map((name) => store.stamp(name)).join())}`,
  }),
})

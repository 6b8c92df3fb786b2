/** Settles as `work` does, or with undefined once `ms` have passed or `signal` aborts. Leaves no timer behind. */
export function within<T>(ms: number, work: Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
  const { promise, resolve, reject } = Promise.withResolvers<T | undefined>()
  const giveUp = (): void => resolve(undefined)
  const timer = setTimeout(giveUp, signal?.aborted ? 0 : ms)
  signal?.addEventListener('abort', giveUp)
  work.then(resolve, reject)
  return promise.finally(() => {
    clearTimeout(timer)
    signal?.removeEventListener('abort', giveUp)
  })
}

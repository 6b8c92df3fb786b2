import { parentPort, workerData } from 'node:worker_threads'
import { serve } from './worker/serve.ts'

// The entry of the worker thread, in which all of core runs. `workerData` is the YAML row's config, as JSON.
if (parentPort) serve(parentPort, workerData === undefined ? undefined : JSON.parse(workerData as string))

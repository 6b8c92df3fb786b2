import * as z from 'zod'

// A command parses too little to repay compiling its schemas. This must come before any is made.
z.config({ jitless: true })

void import('./main.ts').then(async ({ main }) => {
  process.exitCode = await main(process.argv.slice(2))
})

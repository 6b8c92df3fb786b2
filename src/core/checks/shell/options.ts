export interface Arguments {
  /** Each option by its own name, so `-rf` gives `-r` and `-f`. One that takes no value has ''. */
  options: Map<string, string>
  operands: string[]
}

/**
 * Reads arguments as getopt does. `valued` names the options that take a value. With `untilOperand`, all
 * that follows the first operand is left alone, since it belongs to the command that a wrapper runs.
 */
export function readArguments(args: readonly string[], valued = '', untilOperand = false): Arguments {
  const takesValue = new Set(valued.split(' '))
  const options = new Map<string, string>()
  const operands: string[] = []
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? ''
    const isOption = arg.length > 1 && arg.startsWith('-')
    if (arg === '--') return { options, operands: operands.concat(args.slice(index + 1)) }
    if (!isOption && untilOperand) return { options, operands: args.slice(index) }
    if (!isOption) operands.push(arg)
    else if (arg.startsWith('--')) {
      const [name = '', ...value] = arg.split('=')
      options.set(name, value.length === 0 && takesValue.has(name) ? (args[++index] ?? '') : value.join('='))
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = `-${arg[at]}`
        options.set(name, takesValue.has(name) ? arg.slice(at + 1) || (args[++index] ?? '') : '')
        if (takesValue.has(name)) break
      }
    }
  }
  return { options, operands }
}

/** The value of the first of `names` that was given. */
export function option({ options }: Arguments, ...names: string[]): string | undefined {
  return names.map((name) => options.get(name)).find((value) => value !== undefined)
}

// Text that agents and editors put into the user's side of a conversation.

const ELEMENTS =
  'system-reminder|ide_\\w+|local-command-[a-z]+|command-(?:name|message|contents)|bash-(?:input|stdout|stderr)|[a-z-]+-hook|task-notification|tick|goal|environment_context|user_instructions|turn_aborted|attached_files|additional_data'
/** One that is never closed runs to the end. */
const ELEMENT = new RegExp(`<(${ELEMENTS})(?: [^>]*)?>[^]*?(?:</\\1>|$)`, 'g')

const NOT_TYPED =
  /^(?:\[Request interrupted by user|This session is being continued from a previous conversation|Caveat: The messages below were generated|(?:@\w+ )?Continue: "Continue to iterate\?"|Continue to iterate\?|@agent Try Again|# AGENTS\.md instructions for )/

/** What is left of a message that its sender typed; empty if nothing is. */
export function withoutInjected(message: string): string {
  const text = message
    .replace(ELEMENT, '')
    // A slash command's arguments are typed, but a single word is a name or a switch.
    .replace(/<command-args>([^]*?)(?:<\/command-args>|$)/g, (_, args: string) =>
      /\s|\p{Script=Han}/u.test(args.trim()) ? args : '',
    )
    .trim()
  return NOT_TYPED.test(text) ? '' : text
}

// Text that agents and editors put into the user's side of a conversation.

const ELEMENTS =
  'system-reminder|ide_\\w+|local-command-[a-z]+|command-(?:name|message|contents)|bash-(?:input|stdout|stderr)|(?:session-start|user-prompt-submit)-hook|task-notification|teammate-message|environment_context|user_instructions|turn_aborted|attached_files|additional_data'
const CLOSED = new RegExp(`<(${ELEMENTS})(?: [^>]*)?>[^]*?</\\1>`, 'g')
/** An element that was cut off runs to the end. A tag in the middle of a line is only being talked about. */
const CUT_OFF = new RegExp(`^[ \\t]*<(?:${ELEMENTS})[ >][^]*`, 'm')

/** A message that opens with one of these is a program's from start to end. */
const PROGRAM_TAG = /^\s*<(?:local-command-stdout|session-start-hook|task-notification|tick|goal)>/

const NOT_TYPED =
  /^(?:\[Request interrupted by user|This session is being continued from a previous conversation|Caveat: The messages below were generated|(?:@\w+ )?Continue: "Continue to iterate\?"|Continue to iterate\?|@agent Try Again|# AGENTS\.md instructions for )/

/** Returns the part of a message that a person typed, which may be empty. */
export function withoutInjected(message: string): string {
  if (PROGRAM_TAG.test(message)) return ''
  const text = message
    .replace(CLOSED, '')
    .replace(CUT_OFF, '')
    // A slash command's arguments are typed, but a single word is a name or a switch.
    .replace(/<command-args>([^]*?)<\/command-args>/g, (_, args: string) =>
      /\s|\p{Script=Han}/u.test(args.trim()) ? args : '',
    )
    .trim()
  return NOT_TYPED.test(text) ? '' : text
}

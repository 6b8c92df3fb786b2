const MAX_LENGTH = 80

const GO_ON = new RegExp(
  [
    String.raw`\b(?:ok(?:ay|ey)?|kk?|y|yes+|yeah?|yep|yup|ya|sure|alright|all right|agreed?|approved?|confirm(?:ed)?|lgtm`,
    String.raw`(?:sounds|looks) (?:good|great|fine)|go (?:ahead|on|for it)|go|carry on|keep (?:going|working|at it)|move on`,
    String.raw`continue|proceed|resume|next(?: step| one)?|do (?:it|that|so|this)|please do|make it so)\b`,
    '继续|接着(?:做|来|写)?|下一步|好的|好|可以|行|嗯|是的|是|对的|对|确认|同意|没问题|开始|执行|就这样|去做|做吧|来吧|👍|👌|✅',
  ].join('|'),
  'g',
)
const FILLER =
  /\b(?:please|now|then|and|just|lets|thanks|thank you|great|good|cool|perfect|fine|you can|(?:with|to) (?:it|that|the plan|the)|where you left off)\b|谢谢|请|你|那就|那|吧|啊|呀|了|哦|[\s.,!~…:;-]|\p{Emoji_Modifier}/gu

/** Whether normalised words only say to carry on: nothing is left once such phrases are taken out. */
export function isContinuation(words: string): boolean {
  if (words.length > MAX_LENGTH) return false
  const rest = words.replace(GO_ON, ' ')
  return rest !== words && rest.replace(FILLER, '') === ''
}

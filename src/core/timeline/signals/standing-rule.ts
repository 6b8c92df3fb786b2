export function statesStandingRule(text: string): boolean {
  return /^(?:always|never)\b|from now on|以后都/i.test(text.slice(0, 1000))
}

import type { Vocabulary } from '../vocabulary.ts'
import { FAULTS } from './faults.ts'
import { ASK, BUILD, CLAUSE, PROBLEM, REST } from './grammar.ts'
import { REPLIES } from './replies.ts'

export const ENGLISH: Vocabulary = {
  replies: REPLIES,
  faults: FAULTS,
  notClaims: [
    `(?:users?|admins?|guests?|visitors?) (?:should|must) not${REST}`,
    `${CLAUSE}(?:wait )?(?:is|are|do|does|will|would|should)(?: not)? (?:i|we|there|people|anything|it|this|that) [^.!?\\n]{0,120}(?=[?])`,
    '(?:i|we) (?:still (?:need|have|want) to|have not [a-z]+ [^.,!?\\n]{0,40}yet)',
    'any more (?=[a-z]+ [a-z])[a-z]+',
    'issue (?:tracker|template)s?',
    'problem statement',
    `i have a question${REST}`,
    `(?:fix|list|report) (?:any|all|out)${REST}`,
    `(?:(?<!(?:even|as) )if|unless|in case|whether|suppose|imagine|so that|to (?:avoid|prevent)|make sure|ensure|(?:check|verify|confirm|test) (?:that|for))${REST}`,
    `${CLAUSE}${ASK}{0,4}${BUILD} (?:a|an|the|some|me|new|more|all|any|tests?|support|docs|§)${REST}`,
    `${CLAUSE}when (?:a|an|the user|users|someone) ${REST}`,
    `(?:no|without|zero)(?: more| any| other| further)? ${PROBLEM}`,
    `(?:not (?:see|get|have)|are there|is there) any(?: more| other)? ${PROBLEM}`,
    `not (?:a|an) ${PROBLEM}`,
    `${PROBLEM} (?:is|are) (?:now )?(?:gone|fixed|resolved|solved)`,
    'no longer (?:crash|fail|throw)[a-z]*',
    'nothing (?:is )?(?:wrong|broken?)',
    'not bad',
    'still (?:works?|working|pass(?:es)?|fine|good|ok)',
    'error (?:handling|handlers?|boundar[a-z]+|states?|pages?|logging|tracking|codes|types?|cases?|rate)',
    '(?:github|linear|jira|an|open) issues? (?:for|to)',
    'issues? #?[0-9]+',
    '(?:line|page) breaks',
    `i (?:was wrong|forgot|made a mistake|(?:do not|can not) (?:know|understand|remember)|am not sure)`,
  ],
  movesOn: [
    `^(?:(?:ok|okay|that is|looks?|it|that|this)[ ,]+)?(?:great|perfect|nice|good|awesome|excellent|cool|thanks|thank you|works|worked|lgtm|love it)(?![^\\n]{0,80}\\b(?:but|however|except|still)\\b)`,
    `^${ASK}{0,4}(?:${BUILD}|commit|push|explain|refactor|review)`,
    '^(?:next|now lets|lets|how (?:do|can|would|should|to)|what (?:is the|are the|would|should|does)|should (?:i|we)|can (?:i|we)|is it possible|which)',
  ],
  handsOver: [
    `^${ASK}{0,4}(?:summari[sz]e|translate|parse|format|convert|reformat|proofread|document|count|extract|rewrite|(?:write|add|create) (?:a|an|some|tests?))`,
  ],
}

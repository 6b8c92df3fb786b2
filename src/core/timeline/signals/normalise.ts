// One spelling for each word, so that the vocabularies need to list only that one.

/** Only the characters that the Chinese vocabulary uses. */
const PAIRS =
  '錯错對对還还沒没這这個个麼么為为爲为會会問问題题報报敗败異异顯显現现見见應应該该說说講讲過过讓让請请幫帮' +
  '後后裡里裏里來来開开關关閉闭啟启動动運运執执編编譯译構构載载連连訪访點点擊击選选擇择輸输發发變变換换刪删' +
  '復复複复舊旧樣样無无誤误確确實实際际預预結结響响潰溃時时頁页圖图標标亂乱碼码疊叠擋挡蓋盖齊齐寬宽長长遠远' +
  '總总須须記记條条規规則则從从務务別别許许準准嗎吗啟启繼继續续謝谢給给寫写創创設设計计補补遺遗丟丢壞坏' +
  '掛挂斷断閃闪滾滚轉转處处決决試试測测驗验證证檢检導导讀读獲获識识別别夠够醜丑難难簡简單单雜杂東东嘗尝' +
  '銷销棄弃誰谁幹干並并卻却離离邊边內内數数據据歸归況况狀状態态經经剛刚纔才適适當当擬拟產产觸触傳传錄录' +
  '碼码檔档畫画體体線线滿满參参義义調调細细認认聽听辦办著着遲迟頓顿緩缓機机紅红類类終终於于萬万憶忆' +
  '議议慣惯統统減减將将與与號号顏颜鈕钮視视脫脱節节達达頭头進进樓楼級级屬属衝冲沖冲虛虚圍围幾几嚴严'

const SIMPLIFIED = new Map<string, string>()
for (let at = 0; at < PAIRS.length; at += 2) SIMPLIFIED.set(PAIRS.charAt(at), PAIRS.charAt(at + 1))

/** Each spelling, with what people type for it. Apostrophes are gone by the time this is applied. */
const VARIANTS: Record<string, string> = {
  'does not': 'doesnt dosent doesent dosnt doenst doest deosnt doesnot dosen',
  'do not': 'dont donot dnt',
  'did not': 'didnt didint didn ddint didnot dint',
  'is not': 'isnt aint isn',
  'are not': 'arent',
  'was not': 'wasnt',
  'were not': 'werent',
  'has not': 'hasnt',
  'have not': 'havent',
  'will not': 'wont',
  'would not': 'wouldnt',
  'can not': 'cant cannot cannt canot',
  'could not': 'couldnt',
  'should not': 'shouldnt',
  'that is': 'thats',
  'there is': 'theres',
  'what is': 'whats',
  'where is': 'wheres',
  'here is': 'heres',
  'it is': 'its',
  'i am': 'im',
  'i have': 'ive',
  'you are': 'youre',
  'you have': 'youve',
  'they are': 'theyre',
  'no longer': 'nolonger',
  you: 'u',
  your: 'ur',
  please: 'pls plz pleas plese',
  still: 'stil stll sitll stiil stilll',
  wrong: 'worng wrng wrogn wong',
  error: 'eror erorr errror erro',
  errors: 'erros erors errros',
  issue: 'isue issu isssue',
  problem: 'probelm problme prob porblem',
  working: 'workin wokring workng woking wroking',
  work: 'wrok wokr',
  showing: 'showin shwoing',
  failed: 'faild falied',
  missing: 'mising missng',
  again: 'agian agin',
  continue: 'contine contiue continu countinue conitnue',
  the: 'teh',
  not: 'nto',
}

const SPELLINGS = new Map(
  Object.entries(VARIANTS).flatMap(([spelling, typed]) => typed.split(' ').map((word) => [word, spelling])),
)

export const HAN = /[\u4e00-\u9fff]/

/** Lower case, ASCII punctuation, single spaces, simplified characters, contractions written out. */
export function normalise(text: string): string {
  const folded = /[\u0080-\uffff]/.test(text)
    ? text
        .replace(/[’‘´]/g, "'")
        .normalize('NFKC')
        .replace(/[\u200b-\u200d\ufeff]/g, '')
        .replace(/[。、—–]/g, (mark) => (mark === '。' ? '.' : ','))
        .replace(/[\u4e00-\u9fff]/g, (character) => SIMPLIFIED.get(character) ?? character)
    : text
  return folded
    .toLowerCase()
    .replace(/['`*]/g, '')
    .replace(/[a-z]+/g, (word) => SPELLINGS.get(word) ?? word)
    .replace(/\s{2,}|[^\S \n]/g, (space) => (space.includes('\n') ? '\n' : ' '))
    .trim()
}

import { stemmer } from "stemmer";

/** Words that are also names or nouns (will, may, can, us) are left off. */
export const STOP_WORDS = new Set(
  `a an the this that these those some any each such and or but nor so if than then as because
  i me my mine myself we our ours you your yours he him his himself she her hers herself it its
  itself they them their theirs themselves am is are was were be been being do does did doing have
  has had having would could should shall might must of to in on at by for from with about into
  onto what which who whom whose when where why how there here much many very too also just
  now`.split(/\s+/),
);

/** Words that shape a question and say little about its subject. */
export const FILLERS = new Set(
  `anybody anyone anything somebody someone something everything thing things stuff kind kinds type
  types sort ever still yet already again currently recently lately usually likely probably really
  actually exactly please tell remind remember know mention mentioned all other up down out
  get got going happen happens happened`.split(/\s+/),
);

/** Each group is a word and the forms of it that no suffix rule reaches. */
const IRREGULAR = `become became,begin began begun,break broke broken,bring brought,build built,
  buy bought,catch caught,child children,choose chose chosen,come came,deal dealt,draw drew drawn,
  drink drank drunk,drive drove driven,eat ate eaten,fall fell fallen,feed fed,feel felt,
  fight fought,find found,fly flew flown,foot feet,forget forgot forgotten,freeze froze frozen,
  get got gotten,give gave given,go goes went gone,grow grew grown,hear heard,hold held,keep kept,
  know knew known,lead led,leave left,lend lent,lose lost,make made,man men,mean meant,meet met,
  pay paid payment payments,person people,
  repay repaid repayment repayments,ride rode ridden,rise rose risen,run ran,say said,
  see saw seen,seek sought,sell sold,send sent,shoot shot,sing sang sung,sit sat,sleep slept,
  speak spoke spoken,spend spent,stand stood,steal stole stolen,swim swam swum,take took taken,
  teach taught,tell told,think thought,throw threw thrown,tooth teeth,understand understood,
  wake woke woken,wear wore worn,win won,withdraw withdrew withdrawn,woman women,
  write wrote written`;
const BASE_FORMS = new Map(
  IRREGULAR.split(",").flatMap((group) => {
    const [base = "", ...forms] = group.trim().split(" ");
    return forms.map((form) => [form, base]);
  }),
);

/** Whether capitals make another word of it, as with IT, WHO and US. */
export function isEverydayWord(word: string): boolean {
  return STOP_WORDS.has(word) || /^(?:us|no|can|all|one|up)$/.test(word);
}

/** A word of another script is its own stem. */
export function stemOf(word: string): string {
  return /^[a-z]+$/.test(word) ? stemmer(BASE_FORMS.get(word) ?? word) : word;
}

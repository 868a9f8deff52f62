// The words that import knows. A column or a line that matches none of them is kept as text.

/** What a column or key may be called, best first, in lower case and without punctuation. */
// biome-ignore format: one row to a line
export const FIELD_NAMES = {
  text: "text memory content fact observation memories facts observations",
  note: "note notes notiz inhalt nota notas texto contenido texte testo tekst текст заметка 내용 메모 内容 メモ",
  date: "date day created createdat createdtime createtime timestamp datetime when datum fecha дата 날짜 일자 日付 日期",
  time: "time",
  id: "id",
  pin: "pin pinned ispinned",
  topic: "topic",
  replaces: "replaces",
  until: "until expiresat expirationdate validto validuntil forgetafter",
  state: "state status standing",
  on: "enabled isenabled active isactive islatest iscurrent",
  off: "deleted isdeleted deletedat archived isarchived archivedat forgotten isforgotten forgottenat disabled isdisabled removed isremoved removedat trashed istrashed paused ispaused expired isexpired hidden supersededby invalidat expiredat",
  machine: "# uuid hash embedding vector metadata userid agentid runid updatedat lasteditedtime",
};
export type Field = keyof typeof FIELD_NAMES;

/** The keys of another program's memory that belong to the fact. Its other keys are left out. */
export const FACT_KEYS =
  /^(subject|person|who|about|entity|name|title|heading|section|label|client|amount|currency|status|state|(is_?)?(done|completed|checked|paid))$/i;

/** A date under such a name is one that the memory is about, not the day on which it was noted. */
export const OTHER_DATES =
  /(?<![a-z])(?:due|deadline|expir|renew|invalid|birth|start|begin|ends?(?![a-z])|fällig|frist|geburt|venc|nacim|cumple|échéance|naissance)|마감|만기|만료|생일|생년|期限|期日|誕生|生年|生日/i;

/** The states of a row that its source no longer holds to be so. */
export const GONE =
  /^(deleted|archived|removed|forgotten|trashed|disabled|off|inactive|paused|superseded)$/i;

/** A heading that only names the document. Any other may say whom or what its lines are about. */
export const TITLE =
  /^\P{L}*((my|your|user|saved|stored|long-term|personal|daily|claude|chatgpt) )*(memor(y|ies)( export)?|notes?|profile|journal|diary|facts|about me|model set context|\S+\.md)\P{L}*$|^(memory|user)\.md\b/iu;

/** What may stand before the day in a daily note's name. Any other file may be an export of that day. */
export const DIARY =
  /^(daily|journal|diary|tagebuch|diario|дневник|일기|日記|日记)\P{N}*(?=\d{4})/iu;

/** A heading or a field's name, rather than a statement. */
export const FEW_WORDS = /^[^\d\s.。!?:]+( [^\d\s.!?:]+){0,3}$/;

export const TOTAL =
  /^(?:(?:grand |sub-?|sous-)?total[est]?|(?:gesamt|zwischen)?summe|sum|summ?a|(?:ins)?gesamt|totaal|razem|(?:genel )?toplam|jumlah|σύνολο|итого|всего|разом|усього|المجموع|الإجمالي|סה"כ|कुल|รวม|합계|총계|소계|[合小總总][計计])(?!\p{L})/iu;

/** What a template leaves in a field for its owner to fill. */
export const PLACEHOLDER =
  /^(?:[_*]\(.*\)[_*]|\((?:op[ct]ional|facultatif|not set|to be filled.*)\)|untitled|\[[^\d[\]]{3,}\]|<[^\d@]*>|<<.*>>|\{\{.*\}\}|tb[dc]|todo|n\/a|[\s_.…?\p{Pd}]*)$/iu;

/** How an assistant opens and closes its answer. */
export const CHATTER = [
  /^(sure|certainly|of course|okay|absolutely|got it)[!,.]|^¡?\p{L}+!\s/iu,
  /^(?=.*\byour?\b).*\b(memories|saved about|remember about)\b/i,
  /^(here|below|based on|this is|these are|what)\b.*\b(I (know|remember|have)|about you|memor|the list|you go|it is|everything|all\b)/i,
  /^(let me know|would you like|feel free|if you(.d| would)? (like|want)|that(.s| is) (all|everything|the complete))/i,
  /^(hier (ist|sind)|voici|aqu[ií] (está|tienes)|ecco|以下|다음은)/i,
];

/** The end of an opening such as "Here is what I know about your sister:". */
export const SUBJECT = /(?<=\babout )(?:your |my |\p{Lu})\S+(?: \S+)?:$/u;

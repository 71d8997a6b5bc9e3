// Greetings, thanks and polite framing at either end of a request. They do not change what is asked.

const GREETING = String.raw`(?:hi|hello|hey|hiya|yo|dear|greetings|good (?:morning|afternoon|evening|day))(?: (?:there|again|all|everyone|friend|assistant|chatgpt|claude|ai|bot))?(?:[,.!:;]+| ?[—–]| -)(?! ?world)|(?:hi|hey) `;
const LEAD_IN = String.raw`(?:ok(?:ay)?|um+|hmm+|alright|excuse me|(?:pardon|forgive) (?:me|my \w+)|(?:and )?(?:many )?thanks?(?: you)?(?: in advance)?|(?:(?:just |i have |i've got |here's )?(?:a |one |another )?(?:quick|random|small|silly|simple|last|more) (?:question|one|thing|favou?r)|i have a question)(?: for you)?|(?:i'm |i am |so )?(?:sorry|apologies) (?:to|for|if)[^,.!?\n]{0,50}|(?:i )?hope (?:you|this|all|your)[^,.!?\n]{0,30}\b(?:well|good|great|day|ok(?:ay)?)|how are you(?: doing)?(?: today)?|(?:if|when(?:ever)?) (?:you (?:don't mind|wouldn't mind|can|could|would|please|have (?:a|the) (?:moment|minute|second|sec|chance|time)|get a (?:moment|minute|chance))|(?:it'?s (?:not|no)|it isn't) (?:too much |a |any )?(?:trouble|bother|problem|hassle)|possible)|(?:just )?(?:out of curiosity|curious|wondering)|(?:can|could) you (?:please )?help(?: me)?(?: out)?(?: with (?:this|something))?|i need (?:some |your )?help)(?:[,.!?:;]+| ?[—–]| -)(?: but\b)?`;
const REQUEST_VERB =
  'tell|explain|write|help|give|show|list|name|make|create|find|fix|calculate|compute|work|solve|convert|translate|summari[sz]e|rewrite|draft|describe|prove|suggest|check|provide|generate|implement|count|let|do';
const POLITE_FRAME = [
  String.raw`(?:(?:pretty )?please|pls|plz|kindly)\b[,:]?`,
  String.raw`do me a favou?r(?: and|,|:) |(?:can|could|may|might) i (?:(?:trouble|ask|get) you to |ask[,:]? )`,
  String.raw`(?:can|could|would|will) you (?:(?:please|kindly|possibly|maybe|just|quickly),? )+`,
  String.raw`(?:can|could|would|will) you (?=(?:${REQUEST_VERB})\b)`,
  String.raw`would you (?:mind |be (?:so kind as|kind enough|able) to )`,
  String.raw`i(?: was|'m| am) (?:just )?wondering(?: if you (?:could|can|would|might)|,|:)? `,
  String.raw`i(?:'d| would) (?:really |greatly )?(?:appreciate it|be (?:very |so |really )?grateful|love it) if you (?:could|would) `,
  String.raw`i(?:'d| would) (?:like|love) (?:you to|to know) `,
  String.raw`(?:tell(?:ing)? me|let me know|do you (?:happen to )?know)[,:]? (?=(?:what|who|when|where|which|why|how)\b)`,
].join('|');
const CLOSING = String.raw`(?:(?:many |and )?thanks|thank you|thx|cheers|(?:much )?appreciated? it|much appreciated|(?:kind|best) regards|i(?:'d| would) be (?:\w+ ){0,2}(?:grateful|thankful)|i(?:'d| would)? (?:really |greatly )?appreciate)[^.!?\n"“”]{0,40}|(?:please|pls|plz)(?: and thank(?:s| you))?|if you (?:don't mind|can|would|could)|no rush|have a (?:nice|great|good) day`;

const OPENING_PATTERN = new RegExp(`^(?:${GREETING}|${LEAD_IN}|${POLITE_FRAME})\\s*`, 'i');
const CLOSING_PATTERN = new RegExp(
  `(?:(?<=[.!?\\n])\\s*|,\\s*| (?=please|pls|plz))(?:${CLOSING})[\\s.!?:)]*$`,
  'i',
);

/** Each pattern is tried on this many characters at its end of the text. */
const WINDOW_LENGTH = 160;
const MAX_PHRASE_COUNT = 8;

/** `text` without pleasantries at its start and end. A text that holds nothing else is returned whole. */
export function stripPleasantries(text: string): string {
  let rest = text;
  for (let count = 0; count < MAX_PHRASE_COUNT; count++) {
    const normalizeQuotes = (part: string) => part.replaceAll('’', "'");
    const openingLength =
      OPENING_PATTERN.exec(normalizeQuotes(rest.slice(0, WINDOW_LENGTH)))?.[0].length ?? 0;
    const closingLength = CLOSING_PATTERN.exec(normalizeQuotes(rest.slice(-WINDOW_LENGTH)))?.[0].length ?? 0;
    const next = rest.slice(openingLength, rest.length - closingLength);
    if (next.length === rest.length || !/[\p{L}\p{N}]/u.test(next)) break;
    rest = next;
  }
  return rest;
}

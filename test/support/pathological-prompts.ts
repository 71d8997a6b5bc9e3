import { MAX_PROMPT_LENGTH } from '../../src/engine/features/assess/request.ts';

const UNITS = [
  ...' \t\n\r#*-_=.,:;?!`"\'$\\/<>([{|@&%+^~0aA'.split(''),
  ...[
    '\u0301',
    '\u0301\u0316',
    '\u0f73',
    '\u200d',
    '\u00a0',
    '\u3000',
    '漢',
    '한',
    '\u1100',
    '😀',
    '👩‍👩‍👧',
    '\ufdfa',
    'İ',
    '\ud800',
  ],
  ...[
    'a ',
    '1 ',
    '1.',
    '1,',
    '1+',
    '. ',
    '? ',
    ' \n',
    '\n\n',
    '\r\n',
    '\n# ',
    '\n> ',
    '\n- ',
    'a\n',
    'a\n\n',
    'a.',
    'a-',
    'e\u0301',
    '9f86d081',
  ],
  ...[
    '\nA. x',
    '\nA) x\nB) y',
    '\n(A) ',
    ' (A) x (B) y',
    '\n1. x',
    '\nA. ',
    'A) ',
    '\n```',
    '```\n',
    '<a>',
    '<a ',
    '</a>',
    '"""',
    '\\(',
    '$x',
    'http://',
  ],
  ...[
    '\n\nUser: a',
    '\n\nUser: a\n\nAssistant: b',
    '\nSystem: ',
    '\nQuestion: a\nAnswer: b',
    'please ',
    'Hello, ',
    'thanks ',
    'You are a ',
    'what is ',
  ],
];

/** Prompts of the maximum length that repeat one unit: after a word, and inside a conversation with a preamble. */
export function* generatePathologicalPrompts(): Generator<{ label: string; prompt: string }> {
  for (const unit of UNITS) {
    const body = unit.repeat(Math.floor((MAX_PROMPT_LENGTH - 40) / unit.length));
    yield { label: `${JSON.stringify(unit)} at the end`, prompt: `Why${body}` };
    yield { label: `${JSON.stringify(unit)} inside`, prompt: `User: You are a tutor.\n${body}x\nSay so` };
  }
}

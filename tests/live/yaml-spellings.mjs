// Generates manifests in as many of YAML's spellings as possible, well formed and nearly so.

const WORDS = [
  'a',
  'b',
  'c',
  'key',
  'two words',
  'é',
  '日本',
  '🪁',
  'a:b',
  'a#b',
  '-a',
  '?a',
  ':a',
  'a-',
  'a,b',
  'a]',
  'a?b',
  "it's",
  'a"b',
  'a\\b',
  '=',
  '<<',
  'y',
  'N',
  'yes',
  'No',
  'ON',
  'off',
  'oN',
  'true',
  'False',
  'null',
  'Null',
  'nULL',
  '~',
  '~a',
  '.inf',
  '-.INF',
  '.nan',
  '+.inf',
  'inf',
  '+inf',
  '-nan',
  '0',
  '-0',
  '-0.0',
  '1',
  '+8',
  '08',
  '0644',
  '0o17',
  '0O17',
  '0x1F',
  '-0X1f',
  '0x',
  '0b11',
  '-0b11',
  '0b-1',
  '0b2',
  '1_000',
  '_1',
  '1__0_',
  '0_x1',
  '1.0',
  '1.50',
  '.5',
  '-.5',
  '._5',
  '.5_0',
  '.5_',
  '8.',
  '.',
  '1e3',
  '1E+3',
  '1e',
  '.5e1',
  '1.e1',
  '12e34',
  '12e3456',
  '1e-7',
  '1e-400',
  '0x1p4',
  '1e18',
  '1e21',
  '1000000.0',
  '0.00001',
  '9223372036854775807',
  '9223372036854775808',
  '-9223372036854775809',
  '+9223372036854775808',
  '18446744073709551616',
  '3.14159265358979',
  '7:00',
  '1.10.0',
  '2031-05-06',
  '2031-2-30',
  '2031-05-06T07:08:09Z',
  '2031-05-06 07:08:09.5',
  '2031-5-6t7:8:9+01:00',
  'a2l0ZQ==',
  '/w==',
  '---',
  '...',
];
const ESCAPES = [
  '\\n',
  '\\t',
  '\\ ',
  '\\"',
  "\\'",
  '\\\\',
  '\\/',
  '\\0',
  '\\e',
  '\\N',
  '\\_',
  '\\L',
  '\\x41',
  '\\xe9',
  '\\u00e9',
  '\\U0001FA81',
  '\\ud83e\\ude81',
  '\\ud83e',
  '\\q',
  '\\\n',
];
const TAGS = [
  '!',
  '!a',
  '!!str',
  '!!int',
  '!!float',
  '!!bool',
  '!!null',
  '!!binary',
  '!!timestamp',
  '!!map',
  '!!merge',
  '!<tag:yaml.org,2002:int>',
  '!!i%6Et',
  '!a!b',
  '!!',
];
const NOISE = [
  ' ',
  ' ',
  '  ',
  '\n',
  '\n',
  '\n ',
  '\n  ',
  '\t',
  '\n\t',
  '\r',
  '\r\n',
  ':',
  ': ',
  ' : ',
  '-',
  '- ',
  '? ',
  '?',
  ',',
  '[',
  ']',
  '{',
  '}',
  '"',
  "'",
  '#',
  ' #',
  '|',
  '>',
  '|+\n',
  '>-\n',
  '|2\n',
  '&a ',
  '*a',
  '*a ',
  '!',
  '! ',
  '%',
  '@',
  '`',
  '\\',
  'x',
  '\n---\n',
  '\n--- #\n',
  '\n...\n',
  '\n...',
  '\n%YAML 1.1\n',
  '\u00a0',
  '\u0085',
  '\u2028',
  '\ufeff',
  '\x01',
  '\x7f',
];

class Speller {
  constructor(random) {
    this.random = random;
    this.anchors = [];
  }

  some(low, high, make) {
    return Array.from({ length: this.random.int(low, high) }, (_, index) => make(index));
  }

  word() {
    return this.random.pick(this.random.chance(0.5) ? WORDS.slice(0, 5) : WORDS);
  }

  properties() {
    const { chance, pick } = this.random;
    const parts = [];
    if (chance(0.08)) parts.push(`&${this.anchors[this.anchors.push(pick(['a', 'b', 'c-1'])) - 1]} `);
    if (chance(0.04)) parts[pick(['push', 'unshift'])](`${pick(TAGS)} `);
    return parts.join('');
  }

  /** A line break and the indentation after it. */
  line(indent) {
    const { chance, pick } = this.random;
    return `${chance(0.1) ? pick([' # note', ' ', '\n', '\n   \n', '\n# note', '\t']) : ''}\n${' '.repeat(indent)}`;
  }

  text(indent, extra = []) {
    const { chance, pick, int } = this.random;
    const gap = () =>
      chance(0.5) ? pick([' ', '  ', '\t']) : `${pick(['', ' ', '\n', '\n \n'])}\n${' '.repeat(indent + int(1, 3))}`;
    const part = () => (extra.length > 0 && chance(0.3) ? pick(extra) : this.word());
    return chance(0.75) ? part() : this.some(2, 3, (index) => (index > 0 ? gap() : '') + part()).join('');
  }

  inline(indent) {
    const { chance, pick } = this.random;
    if (this.anchors.length > 0 && chance(0.12)) return `*${pick(this.anchors)} `;
    const properties = this.properties();
    if (chance(0.7)) return properties + this.text(indent);
    if (chance(0.5)) return `${properties}'${this.text(indent, ['', ' ', '#']).replaceAll("'", "''")}'`;
    return `${properties}"${this.text(indent, ESCAPES)}"`;
  }

  key(indent) {
    if (this.random.chance(0.05)) return '<<';
    return this.random.chance(0.75) ? this.random.pick(['a', 'b', 'c', 'd', 'e', 'f']) : this.inline(indent);
  }

  blockScalar(indent) {
    const { pick, int } = this.random;
    const step = int(1, 3);
    const header =
      pick(['|', '>']) + pick(['', '', '-', '+', `${step}`, `${step}-`, `+${step}`]) + pick(['', '', ' # note']);
    const line = () =>
      pick(['', '', '', ' ', '\t']) + pick(['', '# text', this.word(), this.word(), `${this.word()} `]);
    return (
      header + this.some(0, 4, () => `\n${' '.repeat(pick([0, ...Array(9).fill(indent + step)]))}${line()}`).join('')
    );
  }

  flow(indent, depth) {
    const { chance, pick, int } = this.random;
    if (depth <= 0 || chance(0.4)) return this.inline(indent);
    const gap = () => (chance(0.8) ? pick(['', ' ']) : this.line(int(0, indent + 2)));
    const value = () => this.flow(indent, depth - 1);
    const pair = () =>
      (chance(0.05) ? '? ' : '') +
      this.key(indent) +
      (chance(0.9) ? pick([': ', ': ', ': ', ':', ' : ']) + (chance(0.9) ? value() : '') : '');
    const isMap = chance(0.5);
    const properties = this.properties();
    const members =
      this.some(0, 3, () => gap() + (isMap || chance(0.15) ? pair() : value()) + gap()).join(',') +
      (chance(0.1) ? ',' : '');
    return properties + (isMap ? `{${members}}` : `[${members}]`);
  }

  /** What follows the `:` or `-` of a collection at column `indent`. */
  value(indent, depth, isItem) {
    const { chance, int } = this.random;
    if (chance(0.05)) return chance(0.5) ? '' : ` ${this.properties()}`;
    const lead = chance(0.85) ? ' ' : this.line(indent + int(1, 2));
    if (depth <= 0 || chance(0.35))
      return (
        lead + (chance(0.25) ? this.properties() + this.blockScalar(indent) : this.flow(indent, chance(0.3) ? 2 : 0))
      );
    const isList = chance(0.4);
    if (isItem && chance(0.7)) return ` ${this.collection(indent + 2, depth, isList)}`;
    const inner = indent + int(isList && !isItem ? 0 : 1, 3);
    return ` ${this.properties()}${this.line(inner)}${this.collection(inner, depth, isList)}`;
  }

  collection(indent, depth, isList) {
    const { chance } = this.random;
    const member = () => {
      if (isList) return `-${this.value(indent, depth - 1, true)}`;
      if (chance(0.95)) return `${this.key(indent)}${chance(0.05) ? ' ' : ''}:${this.value(indent, depth - 1, false)}`;
      return `? ${this.key(indent)}${chance(0.8) ? `${this.line(indent)}:${this.value(indent, depth - 1, true)}` : ''}`;
    };
    return this.some(1, 3, (index) => (index > 0 ? this.line(indent) : '') + member()).join('');
  }

  json(depth) {
    const { chance, pick } = this.random;
    const string = () =>
      `"${this.some(0, 2, () => pick(['a', 'b', 'é', ' ', '\\n', '\\/', '\\u00e9', '\\ud83e\\ude81', '\\ud83e', '\u2028', '\x7f'])).join('')}"`;
    if (depth <= 0 || chance(0.3))
      return chance(0.5)
        ? string()
        : pick(['0', '-0', '1.0', '1e18', '1E+21', '2.5e-3', '1e999', '9223372036854775808', 'true', 'null']);
    if (chance(0.5)) return `[${this.some(0, 3, () => this.json(depth - 1)).join(pick([',', ', ', ',\n\t']))}]`;
    return `{${this.some(0, 3, () => string() + pick([':', ': ']) + this.json(depth - 1)).join(pick([',', ',\n']))}}`;
  }

  mutate(text) {
    const { chance, pick, int } = this.random;
    const characters = [...text];
    if (chance(0.5))
      this.some(1, 2, () =>
        characters.splice(int(0, characters.length), pick([0, 0, 1, 2]), chance(0.8) ? pick(NOISE) : ''),
      );
    return characters.join('');
  }

  document(kind, isJson) {
    const { chance, pick, int } = this.random;
    this.anchors = [];
    if (isJson) return `{"kind": "${kind}", "apiVersion": "v1", "spec": ${this.mutate(`${this.json(2)}}`)}`;
    if (chance(0.1)) return `{kind: ${kind}, apiVersion: v1, spec: ${this.mutate(`${this.flow(0, 2)}} `)}`;
    const indent = chance(0.1) ? 2 : 0;
    const soup = () => this.some(1, 7, () => (chance(0.6) ? pick(NOISE) : pick(['a', 'b: ', '\n  c: ', '1']))).join('');
    const body = chance(0.15) ? pick([' ', '\n  ']) + soup() : this.mutate(this.value(indent, int(0, 3), false));
    return [`kind: ${kind}`, 'apiVersion: v1', `spec:${body}`].map((line) => ' '.repeat(indent) + line).join('\n');
  }
}

/** The text of a file whose objects are all of this `kind`. */
export function spelling(random, kind) {
  const { chance, pick } = random;
  const speller = new Speller(random);
  const isJson = chance(0.12);
  const markers = [
    '\n---\n',
    '\n---\n',
    '\n--- # note\n',
    '\n---\n---\n',
    '\n---\n---#\n',
    '\n...\n---\n',
    '\n---\n\ufeff',
    '\n---\nnull\n---\n',
  ];
  const documents = speller.some(1, chance(0.15) ? 3 : 1, (index) => {
    const separator = index === 0 ? '' : pick(isJson && chance(0.7) ? ['', '\n', ' '] : markers);
    return separator + speller.document(kind, isJson && chance(0.9));
  });
  const text =
    (chance(0.1) ? pick(['\ufeff', '---\n', '# note\n', '\n', '--- \t\n', '# note\n---\n']) : '') +
    documents.join('') +
    pick(['\n', '\n', '', '\n\n']);
  return chance(0.1) ? text.replaceAll('\n', pick(['\r\n', '\r\n', '\r'])) : text;
}

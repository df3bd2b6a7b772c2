// Values that sit on the edges of the server's rules.

export const NAMES = ['a', 'b', 'c', 'name', 'kind', 'apiVersion', 'metadata', 'x-y', 'x.y', 'status', 'if'];

export const NUMBERS = [
  0,
  1,
  2,
  3,
  5,
  10,
  65,
  -1,
  -3,
  0.5,
  1.5,
  2.5,
  -0.5,
  0.1,
  0.07,
  19.99,
  1.0000000001,
  0.9999999999,
  -1.0000000001,
  1e10 + 0.5,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 53,
  2 ** 53 + 2,
  2 ** 62,
  1e19,
  -1e19,
  1e300,
];

const WORDS = [
  '',
  'a',
  'b',
  'A',
  'ab',
  'abc',
  'a-b',
  'a.b',
  'a_b',
  'a b',
  '1',
  '1a',
  'a/b',
  'a/b/c',
  'é',
  '日本語',
  '😀',
  'a\n',
  '.',
  '..',
  '%',
  'a-',
  '5%',
  'true',
];

export const FORMATS = {
  'date-time': ['2024-02-29T10:00:00Z', '2023-12-31t23:59:59.123+01:00'],
  date: ['2024-02-29', '1900-02-28'],
  duration: ['1h30m', '-1.5s', '3 days', '0'],
  byte: ['aGk=', 'YWJj', 'YQ=='],
  uri: ['https://u:p@example.com:80/a%20b?c#d', '/a', 'a:b', 'http://[::1%25e]:1/'],
  email: ['a@b.c', 'A B <a@b>', '"a b"@c (d)', 'g: a@[1.2.3.4];'],
  hostname: ['a-b', 'a.example.com', 'é+.fr'],
  ipv4: ['10.0.0.1', '::ffff:1.2.3.4'],
  ipv6: ['::1', '1:2:3:4:5:6:7:8', '1::1.2.3.4'],
  cidr: ['10.0.0.0/8', 'fe80::/64'],
  mac: ['00:11:22:33:44:55', '0011.2233.4455', '00-11-22-33-44-55-66-77'],
  uuid: ['f47ac10b-58cc-4372-a567-0e02b2c3d479'],
  uuid3: ['f47ac10b58cc3372a5670e02b2c3d479'],
  uuid4: ['f47ac10b-58cc-4372-A567-0e02b2c3d479'],
  uuid5: ['f47ac10b-58cc-5372-8567-0e02b2c3d479'],
  isbn: ['0-8044-2957-X', '9780306406157'],
  isbn10: ['080442957X'],
  isbn13: ['978 0306406157'],
  creditcard: ['4111-1111-1111-1111', '378282246310005', '30569309025904'],
  ssn: ['123-45-6789'],
  hexcolor: ['#fff', 'a1b2c3'],
  rgbcolor: ['rgb(0, 10,255)'],
  bsonobjectid: ['507f1f77bcf86cd799439011'],
  password: ['x'],
  'k8s-short-name': ['a-b'],
  'k8s-long-name': ['a.b'],
  'unheard-of': ['x'],
};

export const PATTERNS = ['^a', 'b$', '^[a-z]+$', '\\d', '^.{2,3}$', '^\\pL*$', '(?i)^A', '^[\\w-.]*$'];

const EDITS = [...'0019aAfTtZz:.-/@ %[]()<>"\\,;#?=+_\n\té'];

/** A text with up to two characters added, dropped or changed. */
export function nearMiss(random, text) {
  const chars = [...text];
  for (let count = random.int(0, 2); count > 0; count--) {
    chars.splice(random.int(0, chars.length), random.int(0, 1), ...(random.chance(0.7) ? [random.pick(EDITS)] : []));
  }
  return chars.join('');
}

export const word = (random) =>
  random.chance(0.02) ? 'a'.repeat(random.pick([58, 60, 63, 64, 253, 254])) : random.pick(WORDS);
export const number = (random) => (random.chance(0.6) ? random.int(0, 4) : random.pick(NUMBERS));
export const several = (random, low, high, make) =>
  Array.from({ length: random.int(low, high) }, (_, index) => make(index));
export const someNames = (random, low, high, names = NAMES) => [
  ...new Set(several(random, low, high, () => random.pick(names))),
];

export function anyValue(random, depth = 2) {
  switch (random.int(0, depth > 0 ? 6 : 4)) {
    case 0:
      return random.pick([null, true, false]);
    case 1:
    case 2:
      return number(random);
    case 3:
    case 4:
      return word(random);
    case 5:
      return several(random, 0, 2, () => anyValue(random, depth - 1));
    default:
      return Object.fromEntries(someNames(random, 0, 2).map((name) => [name, anyValue(random, depth - 1)]));
  }
}

const TIMES = ['2024-01-01T00:00:00Z', '2024-01-01T1:00:00,5+24:00', '2024-01-01'];

/** Mostly fine; each part is sometimes there and sometimes wrong. */
export function metadata(random, name) {
  const text = () => (random.chance(0.7) ? 'fine' : word(random));
  const key = () => (random.chance(0.3) ? `${random.pick(['example.com', 'Example.com', ''])}/${text()}` : text());
  const pairs = () => Object.fromEntries(several(random, 0, 2, () => [key(), random.chance(0.1) ? null : text()]));
  const owner = () => ({
    apiVersion: random.pick(['v1', 'a/v1', 'a/', text()]),
    kind: random.pick(['Pod', 'Event']),
    name: 'x',
    uid: text(),
    controller: random.chance(0.6),
  });
  const parts = {
    name: text,
    generateName: text,
    labels: pairs,
    annotations: pairs,
    finalizers: () => several(random, 0, 2, () => random.pick(['orphan', 'foregroundDeletion', key()])),
    ownerReferences: () => several(random, 0, 2, owner),
    generation: () => random.int(-1, 1),
    creationTimestamp: () => (random.chance(0.2) ? null : nearMiss(random, random.pick(TIMES))),
    managedFields: () => [
      {
        manager: text(),
        operation: random.pick(['Apply', 'Update', '']),
        fieldsType: random.pick(['FieldsV1', '', 'x']),
      },
    ],
    unheardOf: text,
  };
  const chosen = random.chance(0.25) ? someNames(random, 1, 2, Object.keys(parts)) : [];
  return {
    name,
    ...Object.fromEntries(chosen.map((part) => [part, random.chance(0.05) ? anyValue(random) : parts[part]()])),
  };
}

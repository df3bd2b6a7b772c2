// Random CEL expressions of a wanted type, over the fields of `rule-schemas.mjs`.
//
// In a form, `<type>` is a hole, `<$type>` declares a loop variable for the holes after it, and `@` is `self` or
// `oldSelf`. No form depends on the order of a map's keys, which the server picks at random.
import { TEXTS } from './rule-schemas.mjs';
import { nearMiss, several } from './values.mjs';

const words = (text) => text.trim().split(/\s+/);
const lines = (text) => text.trim().split(/\s*(?:\n| ; )\s*/);
const product = (make, first, second = '_') =>
  words(first).flatMap((one) => words(second).map((other) => make(one, other)));

const ORDERED = 'int uint double string bytes duration timestamp';
const FORMATS =
  'dns1123Label dns1123Subdomain dns1035Label dns1123LabelPrefix dns1123SubdomainPrefix dns1035LabelPrefix qualifiedName labelValue uri uuid byte date datetime';

const LEAVES = {
  bool: words('true false @.flag has(@.name) has(@.item.name) has(@.labels.a) has(@.items) has(@.item.inner.tags)'),
  int: words('0 1 2 3 -1 10 0x7fffffffffffffff -9223372036854775808 @.count @.count @.item.size @.x__dash__y'),
  uint: words('0u 1u 7u 18446744073709551615u uint(@.count)'),
  double: words('0.0 -0.0 1.0 0.5 2.5 -1.5 1e21 1e-7 1234567.891 9.223372036854775807e18 @.ratio @.ratio'),
  string: words(
    `'' 'a' 'b' 'ab' ',' 'é' "A\\tb" r'\\d' '''1''' '\\u65e5本' @.name @.name @.text @.mode @.namespace @.item.name`,
  ),
  bytes: words("b'' b'a' b'\\xff' b'é' @.data"),
  duration: words("duration('0s') duration('1h30m') duration('-1.5s') duration('2562047h') @.wait"),
  timestamp: words(
    "timestamp(0) timestamp('2024-02-29T23:30:00.5-02:00') timestamp('9999-12-31T23:59:59Z') @.time @.day",
  ),
  dyn: words('@.port @.port dyn(null)'),
  ints: words('[] [1] [1,2,3] [3,1,1] @.numbers @.numbers'),
  doubles: words('[0.5,2.0] @.ratios'),
  strings: words("[] ['a'] ['b','a'] @.tags @.tags @.item.inner.tags"),
  item: words('@.item'),
  items: words('@.items'),
  labels: words("{} {'a':'b'} @.labels @.labels"),
  groups: words("{'a':['b']} @.groups"),
  maybeInt: words('optional.none() @.?count @.?item.size @.item.?size'),
  maybeString: words("optional.none() @.?name @.labels.?a @.?labels['b']"),
  pattern: words("'^a' 'b$' '[a-z]+' '' '.' 'a*' '(a|b)(.)' '(?i)A' r'\\w\\b' r'^\\pL{2}' @.name"),
  zone: words("'UTC' '+05:30' '-08:00' '02:00' 'Europe/Paris' 'America/St_Johns' 'Nowhere' ''"),
  format: product((name) => `format.${name}()`, FORMATS),
  quantity: ['quantity(<amount>)'],
  ip: ['ip(<address>)'],
  cidr: ['cidr(<range>)'],
  url: ['url(<link>)'],
  semver: ['semver(<version>)', 'semver(<version>, true)'],
};

/** The forms that give any type. */
const generic = (type) =>
  lines(
    `(<bool> ? <#> : <#>) ; [<#>][0] ; dyn(<#>) ; dyn(<#>) ; optional.of(<#>).value() ; {'k': <#>}.k ; ([] + [<#>])[0]
  optional.none().orValue(<#>) ; [<#>].map(<$#>, <#>)[0] ; optional.of(<#>).optMap(<$#>, <#>).value()`.replaceAll(
      '#',
      type,
    ),
  );

const FORMS = {
  bool: [
    ...product((type, op) => `(<${type}> ${op} <${type}>)`, ORDERED, '== != < >='),
    ...product(
      (type, op) => `(<${type}> ${op} <${type}>)`,
      'bool dyn ints strings doubles item items labels groups maybeInt maybeString quantity ip cidr url semver format',
      '== !=',
    ),
    ...product((left, right) => `(<${left}> <= <${right}>)`, 'int uint double dyn', 'int uint double'),
    ...product(
      (macro, loop) => loop.replace('#', macro),
      'all exists exists_one',
      '<ints>.#(<$int>,<bool>) <strings>.#(<$string>,<bool>) <items>.#(<$item>,<bool>) <labels>.#(<$string>,<bool>)',
    ),
    ...product(
      (macro, loop) => loop.replace('#', macro),
      'all exists existsOne',
      '<items>.#(<$int>,<$item>,<bool>) <labels>.#(<$string>,<$string>,<bool>) <groups>.#(<$string>,<$strings>,<bool>)',
    ),
    ...product((name) => `<string>.${name}(<string>)`, 'contains startsWith endsWith'),
    ...product(
      (name, type) => `sets.${name}(<${type}>, <${type}>)`,
      'contains intersects equivalent',
      'ints strings items',
    ),
    ...product(
      (name) => `<ip>.${name}()`,
      'isUnspecified isLoopback isLinkLocalMulticast isLinkLocalUnicast isGlobalUnicast',
    ),
    ...product((name, type) => `<${type}>.${name}(<${type}>)`, 'isGreaterThan isLessThan', 'quantity semver'),
    ...lines(`!<bool> ; (<bool> && <bool>) ; (<bool> || <bool>) ; (<bool> && <bool> || <bool>) ; (<bool> || <bool> && <bool>)
      (<int> in <ints>) ; (<string> in <strings>) ; (<string> in <labels>) ; (<item> in <items>) ; (<dyn> in <ints>) ; (<double> in <doubles>)
      <string>.matches(<pattern>) ; matches(<string>, <pattern>) ; bool(<string>) ; has(<item>.name) ; has(<labels>.b) ; (<item> == null)
      <ints>.isSorted() ; <strings>.isSorted() ; <maybeInt>.hasValue() ; <maybeString>.hasValue() ; (type(<dyn>) == string) ; (type(<dyn>) == int)
      (<dyn> == <int>) ; (<string> == <dyn>) ; (<dyn> == <double>) ; isURL(<link>) ; isIP(<address>) ; isCIDR(<range>) ; ip.isCanonical(<address>)
      isQuantity(<amount>) ; isSemver(<version>) ; isSemver(<version>, <bool>) ; <quantity>.isInteger() ; <format>.validate(<string>).hasValue()
      <cidr>.containsIP(<ip>) ; <cidr>.containsIP(<address>) ; <cidr>.containsCIDR(<cidr>) ; <cidr>.containsCIDR(<range>) ; format.named(<string>).hasValue()`),
  ],
  int: [
    ...product((op) => `(<int> ${op} <int>)`, '+ - * / %'),
    ...product(
      (type, form) => form.replace('#', `<${type}>`),
      'string bytes ints strings items labels dyn',
      'size(#) #.size()',
    ),
    ...product((type) => `int(<${type}>)`, 'uint double string duration timestamp dyn'),
    ...product(
      (part, zone) => `<timestamp>.get${part}${zone}`,
      'FullYear Month Date DayOfMonth DayOfWeek DayOfYear Hours Minutes Milliseconds',
      '() (<zone>)',
    ),
    ...product((part) => `<duration>.get${part}()`, 'Hours Minutes Seconds Milliseconds'),
    ...product(
      (name, form) => form.replace('#', name),
      'indexOf lastIndexOf',
      '<string>.#(<string>) <string>.#(<string>,<int>) <strings>.#(<string>) <items>.#(<item>)',
    ),
    ...lines(`-(<int>) ; <ints>[<int>] ; <ints>.sum() ; <ints>.min() ; <ints>.max() ; <item>.size ; <maybeInt>.orValue(<int>) ; <maybeInt>.value()
      sign(<quantity>) ; <quantity>.asInteger() ; <quantity>.compareTo(<quantity>) ; <semver>.compareTo(<semver>) ; <semver>.major() ; <semver>.patch()
      <ip>.family() ; <cidr>.prefixLength() ; <labels>.filter(<$string>, <bool>).size()`),
  ],
  uint: [
    ...product((op) => `(<uint> ${op} <uint>)`, '+ - * / %'),
    ...product((type) => `uint(<${type}>)`, 'int double string'),
  ],
  double: [
    ...product((op) => `(<double> ${op} <double>)`, '+ - * /'),
    ...lines(
      '-(<double>) ; double(<int>) ; double(<uint>) ; double(<string>) ; <doubles>.sum() ; <doubles>.max() ; <quantity>.asApproximateFloat()',
    ),
  ],
  string: [
    ...product((type) => `string(<${type}>)`, 'bool int uint double bytes duration timestamp dyn ip cidr'),
    ...product((name) => `<string>.${name}()`, 'lowerAscii upperAscii trim'),
    ...product((part) => `<url>.get${part}()`, 'Scheme Host Hostname Port EscapedPath'),
    ...product((verb, type) => `'${verb}'.format([<${type}>])`, '%d %.2f %e %x %b', 'int double string'),
    ...lines(`(<string> + <string>) ; (<string> + <string>) ; <string>.charAt(<int>) ; <string>.substring(<int>) ; <string>.substring(<int>, <int>)
      <string>.replace(<string>, <string>) ; <string>.replace(<string>, <string>, <int>) ; <string>.find(<pattern>) ; strings.quote(<string>)
      <strings>.join() ; <strings>.join(<string>) ; <strings>[<int>] ; <strings>.min() ; <labels>[<string>] ; <labels>.a ; <item>.name ; <item>.name
      <maybeString>.orValue(<string>) ; <maybeString>.value() ; '%s and %s'.format([<dyn>, <strings>])`),
  ],
  bytes: lines('(<bytes> + <bytes>) ; bytes(<string>)'),
  duration: lines(
    '(<duration> + <duration>) ; (<duration> - <duration>) ; (<timestamp> - <timestamp>) ; duration(<span>) ; [<duration>, <duration>].sum()',
  ),
  timestamp: lines(
    '(<timestamp> + <duration>) ; (<duration> + <timestamp>) ; (<timestamp> - <duration>) ; timestamp(<int>) ; timestamp(<moment>)',
  ),
  dyn: product((type) => `dyn(<${type}>)`, 'int uint double string ints labels item'),
  ints: lines(`[<int>, <int>] ; (<ints> + <ints>) ; <ints>.filter(<$int>, <bool>) ; <strings>.map(<$string>, <int>) ; <items>.map(<$item>, <bool>, <int>)
    [?<maybeInt>, <int>] ; <ints>.transformList(<$int>, <$int>, <int>) ; optional.unwrap([<maybeInt>]) ; [<maybeInt>, <maybeInt>].unwrapOpt()`),
  doubles: lines('[<double>, <double>] ; (<doubles> + <doubles>) ; <ints>.map(<$int>, <double>)'),
  strings:
    lines(`[<string>, <string>] ; (<strings> + <strings>) ; <strings>.filter(<$string>, <bool>) ; <items>.map(<$item>, <string>) ; <groups>[<string>]
    <string>.split(<string>) ; <string>.split(<string>, <int>) ; <string>.findAll(<pattern>) ; <string>.findAll(<pattern>, <int>) ; <item>.inner.tags
    <strings>.transformList(<$int>, <$string>, <bool>, <string>) ; <item>.?inner.tags.orValue(<strings>)`),
  items: lines('(<items> + <items>) ; <items>.filter(<$item>, <bool>)'),
  item: lines('<items>[<int>] ; <items>[0] ; <items>.first().value()'),
  labels:
    lines(`{<string>: <string>} ; {?'a': <maybeString>, 'b': <string>} ; <labels>.transformMap(<$string>, <$string>, <string>)
    <labels>.transformMap(<$string>, <$string>, <bool>, <string>) ; <strings>.transformMapEntry(<$int>, <$string>, {<string>: <string>})`),
  groups: lines('<url>.getQuery() ; {<string>: <strings>}'),
  maybeInt:
    lines(`optional.of(<int>) ; optional.ofNonZeroValue(<int>) ; <ints>[?<int>] ; <ints>.last() ; <item>.?size ; <maybeInt>.or(<maybeInt>)
    <maybeString>.optMap(<$string>, <int>) ; <maybeInt>.optFlatMap(<$int>, <maybeInt>)`),
  maybeString: lines(
    'optional.ofNonZeroValue(<string>) ; <labels>[?<string>] ; <strings>.first() ; <items>[?0].name ; <maybeInt>.optMap(<$int>, <string>)',
  ),
  quantity: product((name, type) => `<quantity>.${name}(<${type}>)`, 'add sub', 'quantity int'),
  ip: ['<cidr>.ip()'],
  cidr: ['<cidr>.masked()'],
};

const HOLE = /<(\$?)(\w+)>|@/g;

/** `oldSelf` is how often a field is read from the old value, and `wrong` how often a hole gets another type. */
export function expression(random, type, depth, { oldSelf = 0, wrong = 0 } = {}, variables = []) {
  if (random.chance(wrong)) type = random.pick(Object.keys(LEAVES));
  const visible = variables.filter((variable) => variable.type === type);
  if (visible.length > 0 && random.chance(depth > 0 ? 0.3 : 0.8)) return random.pick(visible).name;
  if (TEXTS[type] && random.chance(0.6)) return JSON.stringify(nearMiss(random, random.pick(TEXTS[type])));
  const forms = TEXTS[type]
    ? [`@.${type}`]
    : depth > 0 && FORMS[type]
      ? random.chance(0.12)
        ? generic(type)
        : FORMS[type]
      : LEAVES[type];
  return filled(random, random.pick(forms), depth, { oldSelf, wrong }, variables);
}

function filled(random, form, depth, { oldSelf, wrong }, variables = []) {
  const scope = [...variables];
  return form.replace(HOLE, (_, declares, wanted) => {
    if (!wanted) return random.chance(oldSelf) ? 'oldSelf' : 'self';
    if (!declares) return expression(random, wanted, depth - random.pick([1, 1, 2]), { oldSelf, wrong }, scope);
    scope.push({ name: `v${scope.length}`, type: wanted });
    return scope.at(-1).name;
  });
}

const LIBRARY_CALLS = ['bool', 'int', 'double', 'string']
  .flatMap((type) => FORMS[type])
  .filter((form) =>
    /<(quantity|ip|cidr|url|semver|format|amount|address|range|link|version|timestamp|duration)>/.test(form),
  )
  .concat(
    lines(
      '<url>.getQuery() ; duration(<span>) ; timestamp(<moment>) ; <format>.validate(<link>).hasValue() ; <format>.validate(<moment>).hasValue()',
    ),
  );

/** A `messageExpression` that shows the value of a random expression. */
export function shownValue(random, depth, options) {
  if (random.chance(0.35))
    return `'[%s]'.format([${filled(random, random.pick(LIBRARY_CALLS), random.int(1, 3), options)}])`;
  const type = random.pick(
    words('bool int int uint double string string string duration timestamp dyn ints doubles strings labels'),
  );
  return `'[%s]'.format([${expression(random, type, depth, options)}])`;
}

const STRAYS =
  words(`( ) [ ] { } . .? , : ? ! - == = && & in null self oldSelf has all size type int 1 1u 1. .5 0x 1e '' ' " \\ // \` é if
  sort() reverse() math.abs cel.bind optional google.protobuf.Duration`);

/** The text with one token dropped, added, replaced or misspelt. */
export function mutated(random, text) {
  const tokens = text.match(/\w+|\s+|[^]/gu);
  const at = random.int(0, tokens.length - 1);
  const other = random.pick([...STRAYS, ...tokens]);
  tokens[at] = random.pick([
    '',
    other,
    `${other} ${tokens[at]}`,
    `${tokens[at]}${other}`,
    nearMiss(random, tokens[at]),
  ]);
  return tokens.join('');
}

const SCRAPS = words(
  `0 1 9 0x 0X f e E - + . u U r R b B ' ' " " ''' """ \\ \\x \\u \\U \\0 00 d8 7 a _ ? [ ] ( ) { } , : ! null dyn( .? //`,
);

/** A few scraps of literals and punctuation, which now and then make an expression. */
export const scribble = (random) => several(random, 1, 5, () => random.pick(SCRAPS)).join('');

// Values that try each edge of a JSON Schema, and what a JSON Schema validator says of them.
import Ajv from 'ajv';

const OF_EACH_TYPE = [null, true, false, 0, 1, 65, 1.5, '', 'A', 'ab', '40%', [], {}];
const TYPICAL = { string: 'ab', integer: 2, number: 2.5, boolean: true };
const BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'];

const isMap = (value) => value?.constructor === Object;
const distinct = (values) => [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];

/** ajv knows `nullable` only beside `type`. Elsewhere it stands for a null branch, as generators mean it. */
function withNullBranches(key, value) {
  if (value?.nullable !== true || value.type) return value;
  return { anyOf: [{ type: 'null' }, { ...value, nullable: undefined }] };
}

const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, code: { optimize: false } });
const validators = new WeakMap();

/** ajv's verdict on a value, under a part of the schema `root`. */
export function passes(schema, root, value) {
  if (!validators.has(schema)) {
    const whole = { allOf: [schema], definitions: root.definitions, $defs: root.$defs };
    validators.set(schema, ajv.compile(JSON.parse(JSON.stringify(whole, withNullBranches))));
  }
  return validators.get(schema)(value);
}

/** The schema once for each choice of its branches, with references followed. Only good enough to suggest values. */
function alternatives(schema, root) {
  const { $ref, allOf = [], anyOf, oneOf, ...own } = schema;
  const target = $ref
    ?.split('/')
    .slice(1)
    .reduce((node, step) => node[step], root);
  const choices = [...allOf.map((branch) => [branch]), target && [target], anyOf, oneOf].filter(Boolean);
  const join = (a, b) => {
    const properties = { ...a.properties };
    for (const [name, field] of Object.entries(b.properties ?? {}))
      properties[name] = { allOf: [properties[name] ?? {}, field] };
    return { ...a, ...b, ...((a.properties || b.properties) && { properties }) };
  };
  return choices.reduce(
    (joined, branches) => {
      const options = branches.flatMap((branch) => alternatives(branch, root));
      return joined.flatMap((base) => options.map((option) => join(base, option)));
    },
    [own],
  );
}

function objects(properties, root) {
  const fields = Object.entries(properties).map(([name, field]) => [name, probes(field, root)]);
  const typical = Object.fromEntries(fields.map(([name, [first]]) => [name, first]));
  return [
    typical,
    ...fields.flatMap(([name, values]) => [...values, undefined].map((value) => ({ ...typical, [name]: value }))),
  ];
}

function edges(schema, root) {
  const { properties, items, additionalProperties: values, propertyNames = {} } = schema;
  const bounds = BOUNDS.map((name) => schema[name]).filter(Number.isFinite);
  const lengths = [schema.minLength, schema.maxLength].filter(Number.isFinite);
  const keys = () => probes({ type: 'string', ...propertyNames }, root);
  return [
    ...('const' in schema ? [schema.const] : (schema.enum ?? [])),
    ...bounds.flatMap((bound) => [bound + 1, bound + 0.5, bound, bound - 0.5, bound - 1]),
    ...lengths.flatMap((length) => [length, length + 1, Math.max(length - 1, 0)].map((count) => 'a'.repeat(count))),
    ...(properties ? objects(properties, root) : []),
    ...(items ? probes(items, root).flatMap((item) => [[item], [item, item]]) : []),
    ...(isMap(values) ? probes(values, root).map((value) => ({ ab: value })) : []),
    ...(isMap(values)
      ? keys()
          .filter((key) => typeof key === 'string')
          .map((key) => ({ [key]: probes(values, root)[0] }))
      : []),
    ...[schema.type]
      .flat()
      .filter((type) => type in TYPICAL)
      .map((type) => TYPICAL[type]),
  ];
}

/** The first value is a typical one, and most of the rest differ from it in one place. */
export function probes(schema, root) {
  const each = alternatives(schema, root).map((alternative) => edges(alternative, root));
  const variants = each.map(([first]) => first).filter(isMap);
  const blend = variants.length > 1 ? [Object.assign({}, ...variants)] : [];
  const all = distinct(JSON.parse(JSON.stringify([...each.flat(), ...blend, ...OF_EACH_TYPE])));
  const typical = all.findIndex((value) => value !== null && passes(schema, root, value));
  return typical < 0 ? all : [...all.splice(typical, 1), ...all];
}

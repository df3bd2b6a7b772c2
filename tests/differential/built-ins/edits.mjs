// Small random edits of a built-in object, guided by its schema.
import { resolve } from './schemas.mjs';
import * as words from './words.mjs';

const ODD = 0.3;
/** Fields that the server requires, though the schemas do not say so. */
const NEEDED = ['name', 'image', 'secretName', 'command', 'storage', 'averageValue', 'volumeName', 'labelSelector'];
/** Types whose fields exclude each other. */
const UNIONS = /^(Volume|PersistentVolumeSpec|Probe|LifecycleHandler|EnvVarSource|VolumeProjection|IngressBackend)$/;
const isObject = (value) => value !== null && typeof value === 'object';

/** A value for the field `name` of the Go type `owner`. With the chance `odd`, a scalar is near a limit. */
function valueOf(random, schema, owner, name, odd) {
  const isOdd = random.chance(odd);
  const choose = (list) => random.pick(odd > 0 ? list : list.slice(0, Math.ceil(list.length / 2)));
  if (schema.title === 'Quantity') return choose(words.QUANTITIES);
  if (schema.title === 'IntOrString') return choose(words.COUNTS_OR_NAMES);
  if (schema.title === 'Time') return '2024-01-02T03:04:05Z';
  if (schema.format === 'byte') return random.pick(['e30=', 'YQ==', '']);
  if (schema.type === 'boolean') return random.chance(0.6);
  if (schema.type === 'integer') {
    return isOdd ? random.pick(words.ODD_INTEGERS) : Number(choose(words.INTEGERS.get(name) ?? [1, 2, 3, 5]));
  }
  if (schema.type === 'string') {
    const known = schema.enum ?? words.STRINGS.get(`${owner}.${name}`) ?? words.STRINGS.get(name);
    return isOdd ? random.pick(words.ODD_STRINGS) : choose(known ?? words.PLAIN_STRINGS);
  }
  if (schema.items) {
    const length = isOdd ? random.pick([0, 2, 4]) : 1;
    return Array.from({ length }, () => valueOf(random, resolve(schema.items), owner, name, odd / 2));
  }
  if (schema.additionalProperties) return isOdd ? {} : entryOf(random, schema, name, odd);
  const fields = Object.entries(schema.properties ?? {});
  const isNeeded = ([field]) =>
    schema.required?.includes(field) || (NEEDED.includes(field) && `${schema.title}.${field}` !== 'Volume.image');
  const chosen = isOdd ? [] : fields.filter(isNeeded);
  if (fields.length > 0 && schema.title !== 'ObjectMeta' && random.chance(0.4)) chosen.push(random.pick(fields));
  return Object.fromEntries(
    chosen.map(([field, part]) => [field, valueOf(random, resolve(part), schema.title, field, 0)]),
  );
}

function entryOf(random, map, name, odd) {
  const value = valueOf(random, resolve(map.additionalProperties), '', '', odd);
  if (random.chance(odd / 2)) return { [random.pick(words.ODD_STRINGS)]: value };
  if (name !== 'annotations') return { [random.pick(words.KEYS.get(name) ?? words.PLAIN_KEYS)]: value };
  const [key, values] = random.pick(Object.entries(words.ANNOTATIONS));
  return { [key]: random.chance(odd) ? value : random.pick(values) };
}

/** Edits the field at the end of `way`, and makes whatever is missing on the way there. */
export function edit(random, owner, schema, [name, ...rest]) {
  let field = resolve(schema.properties[name]);
  const fresh = (of, odd) => valueOf(random, of, schema.title, name, odd);
  if (owner[name] === undefined && UNIONS.test(schema.title) && field.properties && random.chance(0.85)) {
    const isRival = (other) => isObject(owner[other]) && !['accessModes', 'capacity'].includes(other);
    if (!['nodeAffinity', 'claimRef'].includes(name))
      Object.keys(owner)
        .filter(isRival)
        .forEach((key) => delete owner[key]);
  }
  if (rest.length > 0) {
    let inner = (owner[name] ??= fresh(field, 0));
    if (field.items) {
      field = resolve(field.items);
      if (inner.length === 0 || random.chance(0.1)) inner.push(fresh(field, 0));
      inner = random.pick(inner);
    }
    return edit(random, inner, field, rest);
  }
  const old = owner[name];
  if (name === 'metadata' && old?.name) return;
  if (old !== undefined && random.chance(0.25)) {
    owner[name] = random.chance(0.2) ? null : undefined;
  } else if (Array.isArray(old) && old.length > 0 && random.chance(0.6)) {
    old.push(random.chance(0.5) ? structuredClone(random.pick(old)) : fresh(resolve(field.items), ODD));
  } else if (isObject(old) && field.additionalProperties && random.chance(0.7)) {
    Object.assign(old, entryOf(random, field, name, ODD));
  } else {
    owner[name] = fresh(field, ODD);
  }
}

/** Whether an object has the field at the end of `way`. */
export function has(value, way) {
  if (Array.isArray(value)) return value.some((item) => has(item, way));
  return way.length === 0 ? value !== undefined : isObject(value) && has(value[way[0]], way.slice(1));
}

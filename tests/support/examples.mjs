import fs from 'node:fs';
import path from 'node:path';
import { root } from './cli.mjs';

/** A file of one of the playground's examples, as in `example('cel-cost/schema.yaml')`. */
export const example = (file) => fs.readFileSync(path.join(root, 'examples/playground', file), 'utf8');

/** Every YAML and JSON file below examples/, as `[path from the checkout, text]`. */
export function allExamples() {
  const files = fs
    .readdirSync(path.join(root, 'examples'), { recursive: true })
    .filter((file) => /\.(ya?ml|json)$/.test(file));
  return files.sort().map((file) => [`examples/${file}`, fs.readFileSync(path.join(root, 'examples', file), 'utf8')]);
}

/** A valid CRD of at least `size` characters, shaped like the large real ones: nested, with long descriptions and rules. */
export function largeCrd(size) {
  const sentence = 'Says how this part behaves when it is reconciled — and what “unset” means for it.';
  const section = (index) => [
    `section${index}:`,
    '  description: |-',
    ...Array(5).fill(`    ${sentence}`),
    '  type: object',
    ...(index % 3 === 0
      ? ['  x-kubernetes-validations:', `    - rule: '!has(self.count) || self.count < ${index + 10}'`]
      : []),
    '  properties:',
    ...['name', 'mode', 'target'].flatMap((name) => [
      `    ${name}:`,
      `      description: ${sentence}`,
      '      type: string',
      '      maxLength: 253',
    ]),
    '    count:',
    '      type: integer',
    '      minimum: 0',
  ];
  let text = example('enum-as-one-of/schema.yaml').replace(/ +required:[^]*/, '              properties:\n');
  for (let index = 0; text.length < size; index++)
    text += section(index)
      .map((line) => `${' '.repeat(16)}${line}\n`)
      .join('');
  return text;
}

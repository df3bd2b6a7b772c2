// Reads and writes the sets of tests/recorded, whose README describes the format.
import fs from 'node:fs';
import path from 'node:path';
import { Failure, root } from '../../scripts/lib/process.mjs';

const folder = path.join(root, 'tests/recorded');

export function allSetFiles() {
  const files = fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.jsonl'));
  return files.sort().map((file) => path.join(folder, file));
}

export function readSet(file) {
  if (!fs.existsSync(file)) throw new Failure(`${file} does not exist`);
  const lines = fs.readFileSync(file, 'utf8').trimEnd().split('\n');
  return lines.map((line, index) => {
    try {
      return JSON.parse(line);
    } catch (error) {
      throw new Failure(`${file}:${index + 1}: ${error.message}`);
    }
  });
}

/** In ASCII, because many cases are about characters that an editor would hide or change. */
export function writeSet(file, cases) {
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const lines = cases.map((one) => `${JSON.stringify(one).replace(/[^ -~]/g, escape)}\n`);
  fs.writeFileSync(file, lines.join(''));
}

/** A case holds its CRD's text, or names a file. */
export function crdText(crd, setFile) {
  if (crd === undefined || crd.includes('\n') || crd.startsWith('{')) return crd;
  return fs.readFileSync(path.resolve(path.dirname(setFile), crd), 'utf8');
}

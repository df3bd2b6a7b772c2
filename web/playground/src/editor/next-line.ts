// Where the next line of YAML starts. It goes by lines, since the text is seldom whole while it is typed.
import type { Line, Text } from '@codemirror/state';

export const STEP = 2;

/** The indentation of a line, and the dashes of the items that start on it. */
const LEAD = /^ *(?:- +)*/;
const KEY = /^(?:"[^"]*"|'[^']*'|[^\s"'[{#].*?):(?: |$)/;
const COMMENT = /(?:^| +)#[^"']*$/;
/** A key whose value starts on the next line. It may have an anchor or a tag. */
const OPEN_KEY = /:(?: +[&!]\S+)*$/;
const BLOCK_STRING = /(?:^|: +)(?:[&!]\S+ +)*[|>][-+\d]*$/;

export const spaces = (count: number) => ' '.repeat(count);

function parts(text: string) {
  const lead = LEAD.exec(text)?.[0] ?? '';
  const content = text.slice(lead.length).replace(COMMENT, '').trimEnd();
  return { lead, content, indent: text.search(/[^ ]|$/), isItem: lead.includes('-') };
}

/** The lines that a line with this indentation is nested in, nearest first. */
function* parents(doc: Text, line: Line, indent: number) {
  for (let number = line.number - 1; number >= 1 && indent > 0; number--) {
    const above = parts(doc.line(number).text);
    if ((above.content === '' && !above.isItem) || above.indent >= indent) continue;
    indent = above.indent;
    yield above;
  }
}

export function isFirstIndented(doc: Text, line: Line): boolean {
  for (let number = line.number - 1; number >= 1; number--) if (doc.line(number).text.startsWith(' ')) return false;
  return true;
}

export function isInBlockString(doc: Text, line: Line): boolean {
  let { indent } = parts(line.text);
  for (const parent of parents(doc, line, indent)) {
    // After `- run: |`, a line under `run` is the item's next field.
    const isInside = indent > parent.lead.length || !KEY.test(parent.content);
    if (isInside && BLOCK_STRING.test(parent.content)) return true;
    indent = parent.indent;
  }
  return false;
}

/** What goes before the cursor when a line is broken at `offset`: spaces, and a dash where a list goes on. */
export function nextLineStart(doc: Text, offset: number): string {
  const line = doc.lineAt(offset);
  const { lead, content, indent, isItem } = parts(line.text.slice(0, offset - line.from));
  if (isInBlockString(doc, line)) return spaces(indent);
  const isKey = KEY.test(content);
  if (isKey && (OPEN_KEY.test(content) || BLOCK_STRING.test(content))) {
    const below = line.number < doc.lines ? parts(doc.line(line.number + 1).text) : undefined;
    return spaces(below?.content && below.indent > lead.length ? below.indent : lead.length + STEP);
  }
  if (/[[{]$/.test(content)) return spaces(indent + STEP);
  const isWholeValue = content !== '' && !isKey && !BLOCK_STRING.test(content) && !/^&\S+$|,$/.test(content);
  if (isItem && isWholeValue && offset === line.to) return `${spaces(lead.lastIndexOf('-'))}- `;
  return spaces(lead.length);
}

/** The column of the list that a dash on this line must be meant for, if the line stands among an item's fields. */
export function enclosingList(doc: Text, line: Line): number | undefined {
  if (line.number === 1 || isInBlockString(doc, line)) return undefined;
  const { indent } = parts(line.text);
  const { lead, content } = parts(doc.line(line.number - 1).text);
  if (lead.length !== indent || !KEY.test(content) || OPEN_KEY.test(content)) return undefined;
  for (const parent of parents(doc, line, indent)) if (parent.isItem) return parent.lead.lastIndexOf('-');
  return undefined;
}

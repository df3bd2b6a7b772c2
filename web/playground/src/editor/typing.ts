// Enter indents and continues a list, and whoever types the same thing again does not get it twice.
import { EditorState, type Extension, StateEffect, StateField, type TransactionSpec } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import { enclosingList, isFirstIndented, isInBlockString, nextLineStart, spaces, STEP } from './next-line.js';

interface Typing {
  /** What Enter put at the start of the cursor's line, while the user has only typed on from there. */
  supplied?: string;
  /** The user types the indentation too, so Enter supplies none until the cursor is moved some other way. */
  isLiteral?: boolean;
}

const setTyping = StateEffect.define<Typing>();

const typingState = StateField.define<Typing>({
  create: () => ({}),
  update(typing, transaction) {
    const effect = transaction.effects.find((effect) => effect.is(setTyping));
    if (effect) return effect.value as Typing;
    if (!transaction.docChanged && transaction.newSelection.eq(transaction.startState.selection)) return typing;
    if (transaction.isUserEvent('input.type')) return typing;
    const isStillTyping = transaction.isUserEvent('delete.backward') || transaction.isUserEvent('input.complete');
    return { isLiteral: isStillTyping && typing.isLiteral === true };
  },
});

/** A key is no item for a list of plain values. Where that list stands at the margin, the key is the document's next. */
const endsList = (supplied: string | undefined, typed: string) => supplied === '- ' && /^\w+: $/.test(typed);

function leaveListForOpenKey({ state, dispatch }: EditorView): void {
  const { supplied = '' } = state.field(typingState);
  const { from, text } = state.doc.lineAt(state.selection.main.head);
  if (text.startsWith(supplied) && endsList(supplied, `${text.slice(supplied.length)} `))
    dispatch({ changes: { from, to: from + supplied.length }, userEvent: 'input' });
}

function breakLine(view: EditorView): boolean {
  leaveListForOpenKey(view);
  const { state, dispatch } = view;
  const { doc, selection } = state;
  const { supplied, isLiteral = false } = state.field(typingState);
  const { from, to } = selection.main;
  const [line, lastLine] = [doc.lineAt(from), doc.lineAt(to)];
  const [before, after] = [doc.sliceString(line.from, from), doc.sliceString(to, lastLine.to)];
  const isBlank = before.trim() === '' || before === supplied;
  // A line that is left blank keeps nothing, and an item that is left blank ends its list.
  const start = isLiteral ? '' : isBlank ? spaces(before.search(/[^ ]|$/)) : nextLineStart(doc, from);
  const changes = isBlank
    ? { from: line.from, to, insert: `\n${start}` }
    : { from, to: to + after.search(/[^ ]|$/), insert: `\n${start}` };
  dispatch({
    changes,
    selection: { anchor: changes.from + changes.insert.length },
    effects: setTyping.of({ supplied: start, isLiteral }),
    scrollIntoView: true,
    userEvent: 'input',
  });
  return true;
}

function dropSuppliedDash({ state, dispatch }: EditorView): boolean {
  const { supplied } = state.field(typingState);
  const { head, empty } = state.selection.main;
  if (!empty || !supplied?.endsWith('- ') || state.doc.lineAt(head).text !== supplied) return false;
  dispatch({ changes: { from: head - '- '.length, to: head }, userEvent: 'delete.backward' });
  return true;
}

/** What the start of the cursor's line should be, now that `typed` follows what Enter supplied. */
function reconcile({ doc, selection }: EditorState, supplied: string, typed: string): [string, Typing] | undefined {
  const line = doc.lineAt(selection.main.head);
  // Until a line is indented, nothing shows whether the user relies on Enter for that.
  const isUntried = supplied.trim() === '' && isFirstIndented(doc, line);
  // Deeper down, a space more likely adds to the indentation than starts it afresh.
  if (typed === ' ' && (supplied === spaces(STEP) || isUntried)) return [typed, { isLiteral: true }];
  if (isInBlockString(doc, line)) return undefined;
  if (typed === '---' || endsList(supplied, typed)) return [typed, {}];
  // A list means the same at the margin, so it is right there for either kind of user.
  if (typed === '- ' && isUntried && supplied === spaces(STEP)) return [typed, {}];
  if (supplied.endsWith('- ')) {
    if (typed === '- ') return [supplied, {}];
    return typed === '#' ? [supplied.replace('- ', typed), {}] : undefined;
  }
  const list = typed === '- ' ? enclosingList(doc, line) : undefined;
  return list === undefined ? undefined : [spaces(list) + typed, {}];
}

const typeOver = EditorState.transactionFilter.of((transaction) => {
  const { supplied } = transaction.startState.field(typingState);
  if (!supplied || !transaction.isUserEvent('input.type')) return transaction;
  const { head } = transaction.newSelection.main;
  const { from, text } = transaction.newDoc.lineAt(head);
  const typed = text.slice(supplied.length, head - from);
  if (!text.startsWith(supplied) || !/^(?:---|- |#| |\w+: )$/.test(typed)) return transaction;
  const [insert, typing] = reconcile(transaction.state, supplied, typed) ?? [];
  if (insert === undefined || !typing) return transaction;
  const correction: TransactionSpec = {
    changes: { from, to: head, insert },
    selection: { anchor: from + insert.length },
    effects: setTyping.of(typing),
    sequential: true,
  };
  return [transaction, correction];
});

export const typing: Extension = [
  typingState,
  typeOver,
  keymap.of([
    { key: 'Enter', run: breakLine, shift: breakLine },
    { key: 'Backspace', run: dropSuppliedDash },
  ]),
];

// How YAML looks, in the editors and in read-only views. The colours are in styles/editor.css.
import { yaml } from '@codemirror/lang-yaml';
import { syntaxHighlighting } from '@codemirror/language';
import { EditorState, type Extension, RangeSetBuilder } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, highlightSpecialChars } from '@codemirror/view';
import { tagHighlighter, tags } from '@lezer/highlight';

const highlighter = tagHighlighter([
  { tag: tags.propertyName, class: 'yaml-key' },
  { tag: [tags.string, tags.attributeValue], class: 'yaml-string' },
  { tag: tags.comment, class: 'yaml-comment' },
  { tag: [tags.punctuation, tags.meta, tags.special(tags.string)], class: 'yaml-punctuation' },
  { tag: [tags.labelName, tags.typeName, tags.keyword], class: 'yaml-anchor' },
]);

/** A line for each level of indentation: schemas nest ten levels deep and more. */
function guides(view: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (const block of view.viewportLineBlocks) {
    const indent = /^ */.exec(view.state.sliceDoc(block.from, Math.min(block.to, block.from + 200)))?.[0].length ?? 0;
    if (indent > 2)
      builder.add(block.from, block.from, Decoration.line({ attributes: { style: `--indent: ${indent}ch` } }));
  }
  return builder.finish();
}

const named = (label: string) => EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' });

export function appearance(label: string): Extension {
  return [
    yaml(),
    syntaxHighlighting(highlighter),
    highlightSpecialChars({ addSpecialChars: /\u00a0/g }),
    EditorView.decorations.of(guides),
    named(label),
  ];
}

const fixed = [EditorState.readOnly.of(true), EditorView.editable.of(false)];

/** For a text that is not YAML. */
export const plainReadOnly = (label: string): Extension => [named(label), fixed];

export const readOnly = (label: string): Extension => [appearance(label), fixed];

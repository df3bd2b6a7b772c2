//! Two texts as edits of whole lines. Fixes are small and local, so a search for the next common lines will do.

use crdcheck_yaml::{Edit, Span};

/// This many equal lines in a row end a change.
const ANCHOR: usize = 3;
/// Lines of both texts in one change. Past it, all the rest is one edit.
const MAX_CHANGE: usize = 600;

pub fn edits(old: &str, new: &str) -> Vec<Edit> {
    let [old_lines, new_lines] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let common_end = old_lines.iter().rev().zip(new_lines.iter().rev()).take_while(|(a, b)| a == b).count();
    let [mut old_lines, mut new_lines] = [&old_lines, &new_lines].map(|lines| &lines[..lines.len() - common_end]);
    let bytes = |lines: &[&str]| lines.iter().map(|line| line.len() as u32).sum::<u32>();
    let (mut edits, mut offset) = (Vec::new(), 0);
    loop {
        let same = old_lines.iter().zip(new_lines).take_while(|(a, b)| a == b).count();
        offset += bytes(&old_lines[..same]);
        (old_lines, new_lines) = (&old_lines[same..], &new_lines[same..]);
        if old_lines.is_empty() && new_lines.is_empty() {
            return edits;
        }
        let meet = |&(removed, added): &(usize, usize)| {
            old_lines
                .get(removed..removed + ANCHOR)
                .is_some_and(|lines| Some(lines) == new_lines.get(added..added + ANCHOR))
        };
        let mut sizes = (1..MAX_CHANGE).flat_map(|size| (0..=size).map(move |removed| (removed, size - removed)));
        let (removed, added) = sizes.find(meet).unwrap_or((old_lines.len(), new_lines.len()));
        let span = Span::new(offset, offset + bytes(&old_lines[..removed]));
        edits.push(Edit { span, text: new_lines[..added].concat() });
        (offset, old_lines, new_lines) = (span.end, &old_lines[removed..], &new_lines[added..]);
    }
}

#[cfg(test)]
mod tests {
    use crdcheck_core::yaml::edit::apply;

    use super::*;

    #[test]
    fn edits_rebuild_the_new_text_and_leave_common_lines_alone() {
        let old = "a\nb\nc\nd\ne\nf\ng\r\nh";
        for (new, count) in [(old, 0), ("x\nb\nc\nd\ne\ny\nz\ng\r\nh", 2), ("", 1), ("a\nb\nc\nd\ne\nf\ng\r\nh\ni", 1)]
        {
            let edits = edits(old, new);
            assert_eq!((apply(old, &edits).as_str(), edits.len()), (new, count));
        }
    }
}

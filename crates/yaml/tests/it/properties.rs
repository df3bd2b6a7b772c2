//! The invariants, on every prefix and on seeded mutations of a few texts.

use crate::invariants::{check_edits, check_spans};
use crate::parse;
use crate::random::Random;

const TEXTS: [&str; 5] = [
    "a: 1 # one\nb:\n  - c: 'd''e'\n    f: |+\n      g\n\n  # note\n  - - \"h\\n\n      é\"\n    - [i, {j: k}, l: m]\no: >-\n  p\n  q\nr:\n",
    "{\n  \"a\": [1, 2.5, {\"b\": \"\\u00e9\"}],\n  \"c\": {\n    \"d\": null\n  },\n  \"e\": {}\n}\n",
    "a: &x\r\n  b: !!str 1\r\n  ? c\r\n  : d\r\n    e\r\nf:\r\n- g\r\n-\r\n- {h, i: }",
    "---\na: &x {b: 1}\nc:\n  <<: *x\n...\n---\n- *y\n",
    "a: [!b , &c # d\n  , {e: !f # g\n  }, {h:}, !i ]\nj: {? , k: &l }\n",
];
const NOISE: [&str; 24] = [
    " ", "  ", "\n", "\n  ", "\t", "\r", ": ", "- ", "? ", ",", "[", "]", "{", "}", "\"", "'", " #", "|", "&a ", "!",
    "\\", "é", "\u{2028}", "",
];

#[test]
fn every_prefix_is_read() {
    for text in TEXTS {
        text.char_indices().for_each(|(end, _)| check_spans(&parse(&text[..end])));
    }
}

#[test]
fn mutated_texts_keep_the_invariants() {
    Random::for_each_seed().for_each(mutate_texts);
}

fn mutate_texts(mut random: Random) {
    let mut edits = 0;
    for _ in 0..3000 {
        let mut text = random.pick(&TEXTS).to_string();
        for _ in 0..random.below(3) {
            let start = text.floor_char_boundary(random.below(text.len()));
            text.replace_range(start..text.ceil_char_boundary(start + random.below(3)), random.pick::<&str>(&NOISE));
        }
        let tree = parse(&text);
        check_spans(&tree);
        edits += check_edits(&tree, random.below(10_000));
    }
    assert!(edits > 10_000, "only {edits} edits were tried");
}

//! The parts of the cost model that a table cannot show.

use crdcheck_cel::UnknownSize;

use crate::support::{evaluation, program};

#[test]
fn an_estimate_names_the_value_that_has_no_bound() {
    let text = "(string(1) + 'a').size() > 0";
    let Some(UnknownSize::Value(span)) = program(text).unwrap().unknown_size else { panic!("has a bound") };
    assert_eq!(&text[span.range()], "string(1)");
}

#[test]
fn a_call_whose_last_argument_fails_is_charged() {
    let cost = |text: &str| evaluation(&format!("{text}.size() > 0")).cost;
    assert_eq!(cost("'a'.split(',', int(self.text))"), cost("'a'.split(string(int(self.text)), 1)"));
    assert_eq!(cost("['a'].join(string(int(self.text)))"), cost("string(int(self.text))") + 1);
}

#[test]
fn an_optional_is_charged_again_only_if_its_value_is_read() {
    let cost = |body: &str| evaluation(&format!("optional.of(self.text).optMap(text, {body}).hasValue()")).cost;
    assert_eq!(cost("self.text == 'a,b' || text == 'a,b'"), cost("self.text == 'a,b'"));
    assert!(cost("text == 'a,b'") > cost("self.text == 'a,b'"));
}

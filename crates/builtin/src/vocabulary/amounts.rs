//! The rules for ports, quantities and percentages.

use super::field::Field;
use super::grammar::port_name;
use super::outcome::Outcome;

impl<'a> Field<'a> {
    #[inline(never)]
    pub fn port_number(self) -> Outcome<'a> {
        self.between(1, 65_535)
    }

    #[inline(never)]
    pub fn port_number_or_name(self) -> Outcome<'a> {
        let Some(name) = self.node().and_then(|node| node.as_str()) else { return self.port_number() };
        let outcome = self.matches(port_name);
        name.parse::<u16>().map_or(outcome, |number| outcome.offer_number(number.into()))
    }

    /// A quantity, rounded up as the server rounds those of resources.
    #[inline(never)]
    pub fn thousandths(self) -> Option<i128> {
        self.quantity().map(|quantity| quantity.thousandths())
    }

    #[inline(never)]
    pub fn not_negative_quantity(self) -> Outcome<'a> {
        self.when(self.thousandths().is_some_and(|amount| amount < 0)).invalid("must not be negative")
    }

    #[inline(never)]
    pub fn positive_quantity(self) -> Outcome<'a> {
        self.when(self.thousandths().is_some_and(|amount| amount <= 0)).invalid("must be more than 0")
    }

    /// It must be like `2` or `25%`, if it is set. Gives the number.
    #[inline(never)]
    pub fn count_or_percentage(self) -> Option<i64> {
        let Some(text) = self.node()?.as_str() else {
            self.at_least(0);
            return self.int();
        };
        let digits = text.strip_suffix('%').filter(|digits| !digits.is_empty());
        if let Some(digits) = digits.filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit())) {
            return Some(digits.parse().unwrap_or(i64::MAX));
        }
        let outcome = self.malformed("must be a number without quotes, or a percentage like `25%`");
        let number = text.parse().ok();
        if let Some(number) = number {
            outcome.offer_number(number);
        }
        number.or(Some(0))
    }

    /// The same, and at most `100%`.
    #[inline(never)]
    pub fn share_of_pods(self) -> Option<i64> {
        let number = self.count_or_percentage()?;
        if number > 100 && self.str().ends_with('%') {
            self.invalid("must not be more than 100%");
        }
        Some(number)
    }
}

//! A CronJob's schedule.

use crate::time::go_duration;

const SHORTHANDS: [&str; 7] = ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];

struct Column {
    least: u64,
    most: u64,
    /// The words for `least` and the numbers after it.
    names: &'static str,
    problem: &'static str,
}

const COLUMNS: [Column; 5] = [
    Column { least: 0, most: 59, names: "", problem: "must have minutes from 0 to 59 in its first field" },
    Column { least: 0, most: 23, names: "", problem: "must have hours from 0 to 23 in its second field" },
    Column { least: 1, most: 31, names: "", problem: "must have days from 1 to 31 in its third field" },
    Column {
        least: 1,
        most: 12,
        names: "jan feb mar apr may jun jul aug sep oct nov dec",
        problem: "must have months from 1 to 12 in its fourth field",
    },
    Column {
        least: 0,
        most: 6,
        names: "sun mon tue wed thu fri sat",
        problem: "must have weekdays from 0 (Sunday) to 6 in its fifth field",
    },
];

/// What is wrong with a schedule, as the end of a sentence about it.
pub fn problem(schedule: &str) -> Option<&'static str> {
    if schedule.starts_with('@') {
        let is_known =
            SHORTHANDS.contains(&schedule) || schedule.strip_prefix("@every ").and_then(go_duration).is_some();
        return (!is_known).then_some("must be a shorthand like `@daily` or `@every 90m`");
    }
    if schedule.split_whitespace().count() != COLUMNS.len() {
        return Some("must have five fields: minute, hour, day, month and weekday");
    }
    let mut fields = schedule.split_whitespace().zip(&COLUMNS);
    let faulty =
        fields.find(|(field, column)| !field.split(',').all(|range| range.is_empty() || column.accepts(range)));
    faulty.map(|(_, column)| column.problem)
}

impl Column {
    /// `*`, `5` or `1-5`, each with an optional step, as in `*/2`.
    fn accepts(&self, range: &str) -> bool {
        let (range, step) = range.split_once('/').unwrap_or((range, "1"));
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let is_in_order = || self.number(first).zip(self.number(last)).is_some_and(|(first, last)| first <= last);
        step.parse::<i64>().is_ok_and(|step| step > 0) && (matches!(first, "*" | "?") || is_in_order())
    }

    fn number(&self, text: &str) -> Option<u64> {
        let named = self.names.split_whitespace().zip(self.least..).find(|(name, _)| name.eq_ignore_ascii_case(text));
        let number = named.map(|(_, number)| number).or(text.parse().ok())?;
        (self.least..=self.most).contains(&number).then_some(number)
    }
}

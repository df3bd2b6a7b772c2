mod examples;
mod go_verdicts;
mod limits;
mod seeking;

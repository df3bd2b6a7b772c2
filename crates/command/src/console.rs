//! The two output streams, shared by threads: buffering, messages about the run, and the progress bar.

use std::io::ErrorKind;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::arguments::Color;
use crate::host::{Host, Stream};
use crate::printable;
use crate::status::Attempt;

const BUFFER: usize = 64 << 10;
const FIRST_BAR: Duration = Duration::from_millis(500);
const NEXT_BAR: Duration = Duration::from_millis(100);
const BAR_WIDTH: usize = 24;
const ERASE_LINE: &str = "\r\x1b[K";

pub struct Console<'a> {
    host: &'a dyn Host,
    is_watched: bool,
    has_bar: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    unwritten: Vec<u8>,
    problems: Vec<String>,
    bar_is_shown: bool,
    bar_is_due: Duration,
}

impl<'a> Console<'a> {
    pub fn new(host: &'a dyn Host) -> Console<'a> {
        let state = Mutex::new(State { bar_is_due: host.clock() + FIRST_BAR, ..State::default() });
        Console { host, is_watched: host.is_terminal(Stream::Stdout), has_bar: is_capable(host, Stream::Stderr), state }
    }

    pub fn has_color(&self, stream: Stream, choice: Color) -> bool {
        let is_refused = || self.host.variable("NO_COLOR").is_some_and(|value| !value.is_empty());
        choice == Color::Always || (choice == Color::Auto && is_capable(self.host, stream) && !is_refused())
    }

    pub fn print(&self, stream: Stream, bytes: &[u8]) -> Attempt {
        if bytes.is_empty() {
            return Ok(());
        }
        let mut state = self.state();
        if stream == Stream::Stderr {
            return self.drain(&mut state).and(self.write(stream, bytes));
        }
        state.unwritten.extend(bytes);
        if self.is_watched || state.unwritten.len() >= BUFFER { self.drain(&mut state) } else { Ok(()) }
    }

    /// Prints a text that was made from the user's files. Only a program gets it exactly as it is.
    pub fn print_document(&self, text: &str) -> Attempt {
        if self.is_watched {
            self.print(Stream::Stdout, printable::lines(text).as_bytes())
        } else {
            self.print(Stream::Stdout, text.as_bytes())
        }
    }

    pub fn flush(&self) -> Attempt {
        self.drain(&mut self.state())
    }

    /// Says what part of the job could not be done. The run goes on, and its exit status tells.
    pub fn problem(&self, message: &str) {
        self.state().problems.push(message.to_owned());
        self.note(message);
    }

    pub fn had_problem(&self) -> bool {
        !self.state().problems.is_empty()
    }

    pub fn problems(&self) -> Vec<String> {
        self.state().problems.clone()
    }

    pub fn note(&self, message: &str) {
        self.print_log();
        self.say(message);
    }

    /// Prints what `-v` has logged since the last call.
    pub fn print_log(&self) {
        if log::log_enabled!(log::Level::Info) {
            crdcheck_project::logging::take_lines().iter().for_each(|line| self.say(line));
        }
    }

    fn say(&self, message: &str) {
        if let Err(problem) = self.print(Stream::Stderr, format!("crdcheck: {}\n", printable::line(message)).as_bytes())
        {
            self.state().problems.push(problem);
        }
    }

    /// Draws a bar in a terminal once the run has lasted long enough to be felt.
    pub fn progress(&self, doing: &str, done: usize, total: usize) {
        self.print_log();
        if !self.has_bar {
            return;
        }
        let (mut state, now) = (self.state(), self.host.clock());
        if now >= state.bar_is_due {
            let filled = "=".repeat(BAR_WIDTH * done / total.max(1));
            let bar = format!("{ERASE_LINE}{doing} [{filled:BAR_WIDTH$}] {done}/{total}");
            state.bar_is_shown = self.write(Stream::Stderr, bar.as_bytes()).is_ok();
            state.bar_is_due = now + NEXT_BAR;
        }
    }

    fn drain(&self, state: &mut State) -> Attempt {
        if std::mem::take(&mut state.bar_is_shown) {
            self.write(Stream::Stderr, ERASE_LINE.as_bytes())?;
        }
        let written = if state.unwritten.is_empty() { Ok(()) } else { self.write(Stream::Stdout, &state.unwritten) };
        state.unwritten.clear();
        written
    }

    fn write(&self, stream: Stream, bytes: &[u8]) -> Attempt {
        self.host.print(stream, bytes).map_err(|error| match error.kind() {
            ErrorKind::BrokenPipe => "cannot write the output: the pipe was closed".to_owned(),
            _ => format!("cannot write the output: {error}"),
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_capable(host: &dyn Host, stream: Stream) -> bool {
    host.is_terminal(stream) && host.variable("TERM").as_deref() != Some("dumb")
}

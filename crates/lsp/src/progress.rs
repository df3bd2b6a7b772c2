//! The progress of one piece of background work at a time.

use lsp_types::{
    ProgressNotification, ProgressParams, ProgressToken, WorkDoneProgressBegin, WorkDoneProgressCreateParams,
    WorkDoneProgressCreateRequest, WorkDoneProgressEnd, WorkDoneProgressReport,
};
use serde::Serialize;

use crate::needs::Purpose;
use crate::outbox::{Outbox, untyped};

#[derive(Default)]
pub struct Progress {
    state: State,
    count: u32,
    percentage: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Idle,
    /// A token may be used only once the client has made it.
    Asked(&'static str),
    Shown,
}

impl Progress {
    pub fn begin(&mut self, outbox: &mut Outbox, title: &'static str) {
        if self.state == State::Idle {
            *self = Progress { state: State::Asked(title), count: self.count + 1, percentage: 0 };
            let params = WorkDoneProgressCreateParams { token: self.token() };
            outbox.request::<WorkDoneProgressCreateRequest>(params, Purpose::Progress);
        }
    }

    pub fn granted(&mut self, outbox: &mut Outbox, is_granted: bool) {
        let State::Asked(title) = self.state else { return };
        self.state = if is_granted { State::Shown } else { State::Idle };
        self.send(outbox, WorkDoneProgressBegin { title: title.to_owned(), percentage: Some(0), ..Default::default() });
    }

    pub fn report(&mut self, outbox: &mut Outbox, done: usize, total: usize) {
        let percentage = (done * 100 / total.max(1)) as u32;
        if percentage > self.percentage {
            self.percentage = percentage;
            let message = Some(format!("{done}/{total} files"));
            self.send(outbox, WorkDoneProgressReport { message, percentage: Some(percentage), cancellable: None });
        }
    }

    pub fn end(&mut self, outbox: &mut Outbox) {
        if self.state == State::Shown {
            self.send(outbox, WorkDoneProgressEnd::default());
            self.state = State::Idle;
        }
    }

    fn send(&self, outbox: &mut Outbox, value: impl Serialize) {
        if self.state == State::Shown {
            outbox.notify::<ProgressNotification>(ProgressParams { token: self.token(), value: untyped(value) });
        }
    }

    fn token(&self) -> ProgressToken {
        format!("crdcheck/{}", self.count).into()
    }
}

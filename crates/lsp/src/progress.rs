//! The progress of one piece of background work at a time.

use serde_json::Value;

use crate::Server;
use crate::needs::Purpose;
use crate::rpc::object;

#[derive(Default)]
pub struct Progress {
    state: State,
    count: u32,
    percentage: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Idle,
    /// A token may be used only once the client has made it.
    Asked(&'static str),
    Shown,
}

impl Server {
    pub(crate) fn begin_progress(&mut self, title: &'static str) {
        if self.client.progress && self.progress.state == State::Idle {
            self.progress = Progress { state: State::Asked(title), count: self.progress.count + 1, percentage: 0 };
            self.outbox.request("window/workDoneProgress/create", object! {"token": self.token()}, Purpose::Progress);
        }
    }

    pub(crate) fn progress_granted(&mut self, granted: bool) {
        let State::Asked(title) = self.progress.state else { return };
        self.progress.state = if granted { State::Shown } else { State::Idle };
        self.send_progress(object! {"kind": "begin", "title": title, "percentage": 0});
    }

    pub(crate) fn report_progress(&mut self, done: usize, total: usize) {
        let percentage = done * 100 / total.max(1);
        if percentage > self.progress.percentage {
            self.progress.percentage = percentage;
            self.send_progress(
                object! {"kind": "report", "message": format!("{done}/{total} files"), "percentage": percentage},
            );
        }
    }

    pub(crate) fn end_progress(&mut self) {
        if self.progress.state == State::Shown {
            self.send_progress(object! {"kind": "end"});
            self.progress.state = State::Idle;
        }
    }

    fn send_progress(&mut self, value: Value) {
        if self.progress.state == State::Shown {
            self.outbox.notify("$/progress", object! {"token": self.token(), "value": value});
        }
    }

    fn token(&self) -> String {
        format!("crdcheck/{}", self.progress.count)
    }
}

//! Job and CronJob.

pub mod cron_job;
pub mod job;
mod policies;
mod spec;

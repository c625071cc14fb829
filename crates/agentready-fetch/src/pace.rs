//! Spaces out the requests to each host, across all the scans of one fetcher.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;
use url::Url;

/// From this many hosts, those that have been quiet for long enough are forgotten.
const SWEEP_FROM: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Pacer(Mutex<HashMap<String, Turn>>);

#[derive(Clone, Copy, Debug)]
struct Turn {
    /// When the pause after the last request ends.
    next: Instant,
    /// When the wait that the host asked for ends.
    held_until: Instant,
}

impl Pacer {
    /// Waits for `host`'s turn. Fails at once with the time left when the host asked for more than `max_wait`.
    pub async fn take_turn(&self, host: &str, pause: Duration, max_wait: Duration) -> Result<(), Duration> {
        loop {
            let now = Instant::now();
            let free_at = self.update(host, now, |turn| {
                let (free_at, held) = (turn.next.max(turn.held_until), turn.held_until - now);
                if free_at <= now {
                    turn.next = now + pause;
                }
                if held > max_wait { Err(held) } else { Ok(free_at) }
            })?;
            if free_at <= now {
                return Ok(());
            }
            tokio::time::sleep_until(free_at).await;
        }
    }

    /// Sends `host` nothing for `wait`, and says by how much that lengthens an earlier hold.
    pub fn hold(&self, host: &str, wait: Duration) -> Duration {
        let now = Instant::now();
        self.update(host, now, |turn| {
            let added = (now + wait) - turn.held_until.max(now);
            turn.held_until = turn.held_until.max(now + wait);
            added
        })
    }

    fn update<T>(&self, host: &str, now: Instant, change: impl FnOnce(&mut Turn) -> T) -> T {
        let mut turns = lock(&self.0);
        if turns.len() >= SWEEP_FROM && turns.len() == turns.capacity() {
            turns.retain(|_, turn| turn.next.max(turn.held_until) > now);
            // Removed entries still take room, which would make the table grow and put off the next sweep.
            let room = 2 * turns.len();
            turns.shrink_to(room);
        }
        change(turns.entry(host.to_owned()).or_insert(Turn { next: now, held_until: now }))
    }
}

/// What shares one pace: a host with its `www`, or on loopback one port, since each is a server of its own.
pub(crate) fn host_key(url: &Url) -> String {
    let host = url.host_str().unwrap_or_default().trim_start_matches("www.");
    match url.port().filter(|_| crate::route::is_loopback(url)) {
        Some(port) => format!("{host}:{port}"),
        None => host.to_owned(),
    }
}

/// The data behind these locks is sound after any panic, since each change is one assignment.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[tokio::test]
    async fn a_host_waits_out_its_pause_and_others_do_not() {
        use futures_util::FutureExt;
        let pacer = Pacer::default();
        let turn = |host| pacer.take_turn(host, MINUTE, MINUTE).now_or_never();
        assert_eq!([turn("a"), turn("a"), turn("b")], [Some(Ok(())), None, Some(Ok(()))]);
        pacer.hold("c", 60 * MINUTE);
        assert!(matches!(turn("c"), Some(Err(_))));
    }

    #[tokio::test]
    async fn quiet_hosts_are_forgotten() {
        let pacer = Pacer::default();
        for host in 0..20_000 {
            pacer.take_turn(&host.to_string(), Duration::ZERO, MINUTE).await.unwrap();
        }
        assert!(lock(&pacer.0).len() <= 2 * SWEEP_FROM);
    }
}

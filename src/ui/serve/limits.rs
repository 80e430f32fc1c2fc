//! How much one client may ask for. `docs/topics/server.md` lists these figures.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::error::{Answer, Failure};
use super::who::Who;
use crate::base::hash::Token;
use crate::games::Name;
use crate::play::Person;

pub const BODY_BYTES: usize = 16 << 10;
pub const BODY_TIME: Duration = Duration::from_secs(20);
/// A file of games, and all that one pupil has added.
pub const UPLOAD_BYTES: usize = 32 << 20;
pub const UPLOAD_TIME: Duration = Duration::from_secs(300);
pub const UPLOADS_BYTES: u64 = 128 << 20;
/// For checking a page's new text, and printing it.
pub const WRITING_TIME: Duration = Duration::from_secs(60);
/// How long a connection may take to send a request's head, or to take any part of an answer.
pub const IDLE_TIME: Duration = Duration::from_secs(10);
pub const CONNECTIONS: usize = 8_000;
/// The games played here that one account or guest may have.
pub const GAMES_EACH: usize = 5_000;
/// And all guests together.
pub const GUESTS_GAMES: usize = 20_000;
/// The unfinished blind games of one account or guest, and of all.
pub const BLIND_GAMES_EACH: usize = 20;
pub const BLIND_GAMES: usize = 2_000;
pub const ASKED_MOVES: usize = 4;
pub const TRIED_PLIES: usize = 600;
pub const EXPLANATIONS_WAITING: usize = 4;

const MINUTE: Duration = Duration::from_secs(60);

/// Anyone can have a new guest's cookie, so guests go by their address.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Client {
    Member(Person),
    Address(IpAddr),
}

impl Client {
    fn of(who: &Who) -> Self {
        match &who.person {
            None | Some(Person::Guest(_)) => Self::Address(who.address),
            Some(member) => Self::Member(member.clone()),
        }
    }
}

/// So many at once, and then one more in each period.
struct Allowance<K: Clone + Eq + Hash>(DefaultKeyedRateLimiter<K>);

impl<K: Clone + Eq + Hash> Allowance<K> {
    fn new(at_once: u32, period: Duration) -> Self {
        let quota = Quota::with_period(period).zip(NonZeroU32::new(at_once));
        let (quota, at_once) = quota.expect("neither constant is zero");
        Self(RateLimiter::keyed(quota.allow_burst(at_once)))
    }

    fn take(&self, key: &K, what: &str) -> Answer<()> {
        self.0.check_key(key).map_err(|refused| {
            let wait = refused.wait_time_from(self.0.clock().now()).as_secs() + 1;
            Failure::too_many(&format!("too many {what}; try again in {wait} s"), wait)
        })
    }
}

pub struct Limits {
    requests: Allowance<Client>,
    /// A script of the owner's may well read every game.
    owners_requests: Allowance<()>,
    new_games: Allowance<Client>,
    analyses: Allowance<Client>,
    explanations: Allowance<Client>,
    verdicts: Allowance<Client>,
    downloads: Allowance<Client>,
    passwords_by_address: Allowance<IpAddr>,
    /// So few, and so by address too, or anyone could lock a member out.
    passwords_by_both: Allowance<(Token, IpAddr, u64)>,
    /// How often each was given rightly. That begins its allowance anew.
    right_passwords: Mutex<HashMap<(Token, IpAddr), u64>>,
    passwords_by_name: Allowance<Token>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            requests: Allowance::new(2_000, Duration::from_millis(5)),
            owners_requests: Allowance::new(20_000, Duration::from_micros(200)),
            new_games: Allowance::new(120, MINUTE / 6),
            analyses: Allowance::new(10, 5 * MINUTE),
            explanations: Allowance::new(30, MINUTE / 2),
            verdicts: Allowance::new(200, Duration::from_secs(3)),
            downloads: Allowance::new(10, 5 * MINUTE),
            passwords_by_address: Allowance::new(120, MINUTE / 6),
            passwords_by_both: Allowance::new(8, MINUTE),
            right_passwords: Mutex::default(),
            passwords_by_name: Allowance::new(40, MINUTE / 2),
        }
    }
}

impl Limits {
    pub fn request(&self, who: &Who) -> Answer<()> {
        if who.is_owner() {
            return self.owners_requests.take(&(), "requests");
        }
        self.requests.take(&Client::of(who), "requests")
    }

    pub fn new_game(&self, who: &Who) -> Answer<()> {
        if who.is_owner() { Ok(()) } else { self.new_games.take(&Client::of(who), "new games") }
    }

    pub fn analysis(&self, who: &Who) -> Answer<()> {
        if who.is_owner() { Ok(()) } else { self.analyses.take(&Client::of(who), "analyses") }
    }

    pub fn explanation(&self, who: &Who) -> Answer<()> {
        if who.is_owner() { Ok(()) } else { self.explanations.take(&Client::of(who), "questions") }
    }

    pub fn verdict(&self, who: &Who) -> Answer<()> {
        if who.is_owner() { Ok(()) } else { self.verdicts.take(&Client::of(who), "moves") }
    }

    pub fn download(&self, who: &Who) -> Answer<()> {
        if who.is_owner() { Ok(()) } else { self.downloads.take(&Client::of(who), "downloads") }
    }

    pub fn password(&self, who: &Who, name: &Name) -> Answer<()> {
        let name = Token::of(&name.key());
        self.passwords_by_address.take(&who.address, "attempts")?;
        let right = self.right_passwords().get(&(name.clone(), who.address)).copied();
        self.passwords_by_both
            .take(&(name.clone(), who.address, right.unwrap_or(0)), "attempts")?;
        self.passwords_by_name.take(&name, "attempts")
    }

    pub fn right_password(&self, who: &Who, name: &Name) {
        *self.right_passwords().entry((Token::of(&name.key()), who.address)).or_default() += 1;
    }

    fn right_passwords(&self) -> MutexGuard<'_, HashMap<(Token, IpAddr), u64>> {
        self.right_passwords.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets the clients whose allowance is whole again.
    pub fn tidy(&self) {
        [&self.requests, &self.new_games, &self.analyses, &self.explanations, &self.verdicts]
            .iter()
            .for_each(|it| it.0.retain_recent());
        self.downloads.0.retain_recent();
        self.passwords_by_address.0.retain_recent();
        self.passwords_by_both.0.retain_recent();
        self.passwords_by_name.0.retain_recent();
    }
}

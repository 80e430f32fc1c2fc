//! One player's tutor, and their sittings with it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::base::hash::Token;
use crate::tutor::TutorContext;
use crate::tutor::conversation::Conversation;

/// An engine takes memory even while it waits, and a club has many tutors.
const IDLE: Duration = Duration::from_secs(300);

/// It is opened at the first request.
#[derive(Default)]
pub struct Tutoring(Arc<Mutex<Option<Room>>>);

pub struct Room {
    pub tutor: TutorContext,
    /// Newest first.
    pub conversations: VecDeque<(Token, Conversation)>,
    pub used: Instant,
}

impl Tutoring {
    pub async fn enter(&self) -> OwnedMutexGuard<Option<Room>> {
        self.0.clone().lock_owned().await
    }

    pub fn rest_if_idle(&self) {
        if let Ok(mut room) = self.0.try_lock() {
            room.iter_mut().filter(|it| it.used.elapsed() > IDLE).for_each(|it| it.tutor.rest());
        }
    }
}
